import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import type { PageWords, Word } from '../text/sheet.ts';

export interface PdfPage extends PageWords {
  /** Whether it has to be read by OCR: it has next to no text, garbled text, or a scanner's guess hidden behind a picture. */
  isPicture(): Promise<boolean>;
}

export interface Pdf {
  pages: PdfPage[];
  attachments: Buffer[];
}

// Loaded on first use, as it takes longer than all the other readers together.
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

const FEW_WORDS = 10;
/** Letters drawn as outlines take many more steps than the rules of an empty form. */
const MANY_STEPS = 500;
const INVISIBLE = 3;

async function isPicture(page: PDFPageProxy, words: readonly Word[]): Promise<boolean> {
  const { OPS } = await library();
  const { fnArray, argsArray } = await page.getOperatorList();
  const hasImage = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject].some((step) =>
    fnArray.includes(step),
  );
  const readable = words.filter(({ text }) => /^[\p{L}\p{N}\p{P}\p{S}]+$/u.test(text));
  const isHidden = fnArray.some(
    (step, index) => step === OPS.setTextRenderingMode && argsArray[index][0] === INVISIBLE,
  );
  page.cleanup();
  if (readable.length < words.length / 2) return true;
  return words.length < FEW_WORDS ? hasImage || fnArray.length > MANY_STEPS : hasImage && isHidden;
}

async function contentOf(pdf: PDFDocumentProxy): Promise<Pdf> {
  if (pdf.numPages > LIMITS.pages)
    throw new Unreadable(`The PDF has ${pdf.numPages} pages, more than the limit of ${LIMITS.pages}. Split it.`);
  const pages: PdfPage[] = [];
  for (let number = 1; number <= pdf.numPages; number += 1) {
    const page = await pdf.getPage(number);
    const content = await wordsOf(page);
    pages.push({ number, scanned: false, ...content, isPicture: () => isPicture(page, content.words).catch(explain) });
  }
  const attached: Record<string, { content: Uint8Array }> = (await pdf.getAttachments()) ?? {};
  return { pages, attachments: Object.values(attached).map(({ content }) => Buffer.from(content)) };
}

export async function withPdf<T>(bytes: Buffer, use: (pdf: Pdf) => Promise<T>): Promise<T> {
  const { getDocument } = await library();
  const task = getDocument({ data: new Uint8Array(bytes), isEvalSupported: false, stopAtErrors: true, verbosity: 0 });
  try {
    return await use(await task.promise.then(contentOf).catch(explain));
  } finally {
    await task.destroy();
  }
}

function explain(error: Error): never {
  if (error instanceof Unreadable) throw error;
  if (error.name === 'PasswordException')
    throw new Unreadable('The PDF is protected by a password. Save a copy without one.');
  throw new Unreadable(`The PDF is damaged or cut short (${error.message})`);
}
