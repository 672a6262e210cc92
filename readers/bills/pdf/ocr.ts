import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Page, Worker } from 'tesseract.js';
import { Unreadable } from '../../reader.ts';
import { languageOf } from '../../vocabulary/language.ts';
import type { PageWords } from '../text/sheet.ts';

const MOST_PAGES = 20;
/** About 260 dots an inch on A4. */
const PICTURE_WIDTH = 2200;

// A path on disk, so that the engine never turns to its download address.
const dataOf = (language: string): string =>
  join(dirname(createRequire(import.meta.url).resolve(`@tesseract.js-data/${language}`)), '4.0.0_best_int');

async function engineFor(language: string): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import('tesseract.js');
  const engine = await createWorker(language, OEM.LSTM_ONLY, {
    langPath: dataOf(language),
    cacheMethod: 'none',
    // Without a handler a failure is thrown outside any promise. The job's own promise rejects as well.
    errorHandler: () => {},
  });
  await engine.setParameters({ tessedit_pageseg_mode: PSM.SPARSE_TEXT });
  return engine;
}

interface Picture {
  number: number;
  width: number;
  height: number;
  data: Buffer;
}

/** A word takes the height and the baseline of its line, as its own depend on which letters it has. */
function wordsOn({ number, width, height }: Picture, { blocks }: Page): PageWords {
  const lines = (blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines));
  const words = lines.flatMap(({ words: some, baseline, rowAttributes }) => {
    const [size, base] = [rowAttributes.rowHeight * 1.1, (baseline.y0 + baseline.y1) / 2];
    return some
      .filter(({ text }) => /[\p{L}\d$€£%=@#–—-]/u.test(text))
      .map(({ text, bbox }) => ({
        text,
        left: bbox.x0,
        right: bbox.x1,
        top: base - size * 0.8,
        bottom: base + size * 0.2,
      }));
  });
  return { number, width, height, words, scanned: true };
}

async function recognise(pictures: readonly Picture[]): Promise<PageWords[]> {
  let engine = await engineFor('eng');
  const read = async (picture: Picture): Promise<PageWords> =>
    wordsOn(picture, (await engine.recognize(picture.data, { rotateAuto: true }, { text: false, blocks: true })).data);
  try {
    const pages = [await read(pictures[0] as Picture)];
    const language = languageOf(pages.flatMap(({ words }) => words.map(({ text }) => text)));
    if (language !== 'eng') {
      await engine.terminate();
      engine = await engineFor(language);
      pages.pop();
    }
    for (const picture of pictures.slice(pages.length)) pages.push(await read(picture));
    return pages;
  } finally {
    await engine.terminate();
  }
}

export async function scannedPages(bytes: Buffer, numbers: number[]): Promise<PageWords[]> {
  if (numbers.length > MOST_PAGES)
    throw new Unreadable(
      `The PDF has ${numbers.length} scanned pages, more than the limit of ${MOST_PAGES}. Split it.`,
    );
  const { PDFParse } = await import('pdf-parse');
  const pdf = new PDFParse({ data: new Uint8Array(bytes), isEvalSupported: false, verbosity: 0 });
  try {
    const { pages } = await pdf.getScreenshot({ partial: numbers, desiredWidth: PICTURE_WIDTH, imageDataUrl: false });
    return await recognise(
      pages.map(({ pageNumber, width, height, data }) => ({
        number: pageNumber,
        width,
        height,
        data: Buffer.from(data),
      })),
    );
  } finally {
    await pdf.destroy();
  }
}

export async function photographedPage(bytes: Buffer): Promise<PageWords[]> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(bytes).catch((error: Error) => {
    throw new Unreadable(`The picture is damaged or cut short (${error.message})`);
  });
  const scale = Math.min(PICTURE_WIDTH / image.width, (3 * PICTURE_WIDTH) / image.height, 2);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return recognise([{ number: 1, width, height, data: canvas.toBuffer('image/png') }]);
}
