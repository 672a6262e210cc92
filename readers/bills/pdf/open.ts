// The one way to open a PDF, for reading and for showing alike.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { PDFParse } from 'pdf-parse';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { Unreadable } from '../../reader.ts';

/** Two views of one parsed file. */
export interface Pdf {
  /** Plain text, page sizes and pictures of pages. */
  parser: PDFParse;
  /** What pdf-parse does not pass on: the positions of words, drawing steps and attachments. */
  document: PDFDocumentProxy;
}

// pdf.js puts a slower `push` of its own on every array, for a corner of the standard that nothing here needs.
const nativePush = Array.prototype.push;

const PDFJS = join(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'), '..');
const OPTIONS = {
  isEvalSupported: false,
  stopAtErrors: true,
  verbosity: 0,
  cMapUrl: `${PDFJS}/cmaps/`,
  // The decoder for JPEG 2000, which many scanners write.
  wasmUrl: `${PDFJS}/wasm/`,
};

/** The shapes of the letters of fonts that a PDF does not hold. Loading them is a tenth of the cost of reading a bill. */
const FONTS = { draws: { standardFontDataUrl: `${PDFJS}/standard_fonts/` }, reads: { useSystemFonts: true } };

/** Turns a fault of the PDF libraries into one that names the cause. */
export function explain(error: Error): never {
  if (error instanceof Unreadable) throw error;
  if (error.name === 'PasswordException')
    throw new Unreadable('The PDF is protected by a password. Save a copy without one.');
  throw new Unreadable(`The PDF is damaged or cut short (${error.message})`);
}

export async function withPdf<T>(
  bytes: Buffer,
  use: (pdf: Pdf) => Promise<T>,
  purpose: keyof typeof FONTS = 'reads',
): Promise<T> {
  // Loaded on first use, as it takes longer than all the other readers together.
  const { PDFParse } = await import('pdf-parse');
  const parser = new PDFParse({ ...OPTIONS, ...FONTS[purpose], data: new Uint8Array(bytes) });
  try {
    // biome-ignore lint/complexity/useLiteralKeys: pdf-parse keeps its pdf.js document private, and a second would parse the file twice.
    const document: PDFDocumentProxy = await parser['load']().catch(explain);
    Array.prototype.push = nativePush;
    return await use({ parser, document });
  } finally {
    await parser.destroy();
  }
}

/** A page as a PNG picture whose longer side has this many pixels. */
export async function pagePicture({ parser }: Pdf, page: number, longerSide: number): Promise<Buffer | undefined> {
  const [size] = (await parser.getInfo({ parsePageInfo: true, partial: [page] }).catch(explain)).pages;
  if (!size) return undefined;
  const scale = longerSide / Math.max(size.width, size.height);
  const [picture] = (await parser.getScreenshot({ partial: [page], scale, imageDataUrl: false }).catch(explain)).pages;
  return picture && Buffer.from(picture.data);
}

/** The text of these pages, or of all, with no positions. */
export const plainText = async ({ parser }: Pdf, pages?: number[]): Promise<string[]> =>
  (await parser.getText({ partial: pages }).catch(explain)).pages.map(({ text }) => text);
