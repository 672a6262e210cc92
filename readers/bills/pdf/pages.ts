// The words of a PDF with their positions, and which of its pages are only pictures.
import type { PDFPageProxy } from 'pdfjs-dist';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import type { PageWords, Word } from '../text/sheet.ts';
import { explain, type Pdf, plainText } from './open.ts';

const library = () => import('pdfjs-dist/legacy/build/pdf.mjs');

/** A run of text has one width. Its words share it by the usual widths of their letters. */
function widthOf(text: string): number {
  let width = 0;
  for (const letter of text)
    width += " .,:;'|!/()ijlftI-".includes(letter) ? 0.29 : /[A-Zmw%@]/.test(letter) ? 0.7 : 0.55;
  return width;
}

async function wordsOf(page: PDFPageProxy): Promise<Pick<PageWords, 'width' | 'height' | 'words'>> {
  const { Util } = await library();
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const words: Word[] = [];
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item) || !item.str.trim()) continue;
    const [a = 0, b = 0, , d = 0, x = 0, y = 0] = Util.transform(transform, item.transform) as number[];
    // Text that runs up the margin or across the page as a stamp belongs to no row.
    if (a <= 0 || Math.abs(b) > a * 0.1) continue;
    const [size, scale] = [Math.abs(d), item.width / widthOf(item.str)];
    let left = x;
    for (const part of item.str.split(/([\s\0]+|\.{4,}|_{3,})/)) {
      const right = left + widthOf(part) * scale;
      if (/[^\s\0._]|^\.$/.test(part))
        words.push({ text: part, left, right, top: y - size * 0.8, bottom: y + size * 0.2 });
      left = right;
    }
  }
  return { width, height, words };
}

export async function pagesOf({ document }: Pdf): Promise<PageWords[]> {
  if (document.numPages > LIMITS.pages)
    throw new Unreadable(`The PDF has ${document.numPages} pages, more than the limit of ${LIMITS.pages}. Split it.`);
  const pages: PageWords[] = [];
  for (let number = 1; number <= document.numPages; number += 1)
    pages.push({ number, scanned: false, ...(await document.getPage(number).then(wordsOf).catch(explain)) });
  return pages;
}

export async function attachmentsOf({ document }: Pdf): Promise<Buffer[]> {
  const attached: Record<string, { content: Uint8Array }> = (await document.getAttachments().catch(explain)) ?? {};
  return Object.values(attached).map(({ content }) => Buffer.from(content));
}

const FEW_WORDS = 10;
/** Letters drawn as outlines take many more steps than the rules of an empty form. */
const MANY_STEPS = 500;
const INVISIBLE = 3;

async function isPicture(page: PDFPageProxy, text: string): Promise<boolean> {
  const words = text.split(/\s+/).filter(Boolean);
  if (words.filter((word) => /^[\p{L}\p{N}\p{P}\p{S}]+$/u.test(word)).length < words.length / 2) return true;
  const { OPS } = await library();
  const { fnArray, argsArray } = await page.getOperatorList();
  const hasImage = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject].some((step) =>
    fnArray.includes(step),
  );
  const isHidden = fnArray.some(
    (step, index) => step === OPS.setTextRenderingMode && argsArray[index][0] === INVISIBLE,
  );
  page.cleanup();
  return words.length < FEW_WORDS ? hasImage || fnArray.length > MANY_STEPS : hasImage && isHidden;
}

/** The pages to read by OCR: they have next to no text, garbled text, or a scanner's guess hidden behind a picture. */
export async function picturePages(pdf: Pdf): Promise<number[]> {
  const numbers: number[] = [];
  for (const [index, text] of (await plainText(pdf)).entries())
    if (await isPicture(await pdf.document.getPage(index + 1), text).catch(explain)) numbers.push(index + 1);
  return numbers;
}
