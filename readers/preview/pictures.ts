// Pages as PNG pictures, drawn on the server so that nothing in an original ever reaches a browser.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { PDFParse } from 'pdf-parse';
import { type Content, Unreadable } from '../reader.ts';

const LONGEST_SIDE = 1800;

const isPdf = (content: Content): boolean => content.bytes.subarray(0, 1024).includes('%PDF-');
const isPhoto = (content: Content): boolean => content.startsWith('\x89PNG') || content.startsWith('\xff\xd8\xff');

async function withPdf<T>(content: Content, work: (pdf: PDFParse) => Promise<T>): Promise<T> {
  const { PDFParse } = await import('pdf-parse');
  const assets = (name: string): string =>
    `${join(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'), '..', name)}/`;
  const pdf = new PDFParse({
    data: new Uint8Array(content.bytes),
    isEvalSupported: false,
    verbosity: 0,
    standardFontDataUrl: assets('standard_fonts'),
    cMapUrl: assets('cmaps'),
    wasmUrl: assets('wasm'),
  });
  try {
    return await work(pdf);
  } catch (error) {
    throw new Unreadable(`The PDF cannot be shown: ${(error as Error).message}`);
  } finally {
    await pdf.destroy();
  }
}

/** Zero for a document that has no pages. */
export async function pageCountOf(content: Content): Promise<number> {
  return isPdf(content) ? withPdf(content, async (pdf) => (await pdf.getInfo()).total) : Number(isPhoto(content));
}

async function pictureOfPhoto(content: Content): Promise<Buffer> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(content.bytes).catch(() => Promise.reject(new Unreadable('The picture is damaged.')));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = createCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.encode('png');
}

export async function pictureOf(content: Content, page: number): Promise<Buffer | undefined> {
  if (!isPdf(content)) return isPhoto(content) && page === 1 ? pictureOfPhoto(content) : undefined;
  return withPdf(content, async (pdf) => {
    const [size] = (await pdf.getInfo({ parsePageInfo: true, partial: [page] })).pages;
    if (!size) return undefined;
    const scale = LONGEST_SIDE / Math.max(size.width, size.height);
    const [picture] = (await pdf.getScreenshot({ partial: [page], scale, imageDataUrl: false })).pages;
    return picture && Buffer.from(picture.data);
  });
}
