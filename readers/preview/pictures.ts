// Pages as PNG pictures, drawn on the server so that nothing in an original ever reaches a browser.
import { formatOf } from '../bills/pdf/formats.ts';
import { pagePicture, withPdf } from '../bills/pdf/open.ts';
import { draw, imageOf, wholeOf } from '../bills/pdf/picture.ts';
import type { Content } from '../reader.ts';

const LONGEST_SIDE = 1800;

/** Zero for a document that has no pages. */
export async function pageCountOf(content: Content): Promise<number> {
  const format = formatOf(content);
  return format === 'pdf'
    ? withPdf(content.bytes, async ({ document }) => document.numPages)
    : Number(format === 'picture');
}

export async function pictureOf(content: Content, page: number): Promise<Buffer | undefined> {
  const format = formatOf(content);
  if (format === 'pdf') return withPdf(content.bytes, (pdf) => pagePicture(pdf, page, LONGEST_SIDE), 'draws');
  if (format !== 'picture' || page !== 1) return undefined;
  const image = await imageOf(content.bytes);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  return (await draw(image, { part: wholeOf(image), scale, turn: 0 })).encode('png');
}
