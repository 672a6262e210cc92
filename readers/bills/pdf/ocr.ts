// Words from pictures. A page that reads poorly as it stands is prepared and read again.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Image } from '@napi-rs/canvas';
import type { Page, Worker } from 'tesseract.js';
import { Unreadable } from '../../reader.ts';
import { languageOf } from '../../vocabulary/language.ts';
import { around, type Extent, heightOf, type PageWords, type Word } from '../text/sheet.ts';
import { type Pdf, pagePicture } from './open.ts';
import { draw, evenlyLit, imageOf, undrawn, type View, wholeOf, withoutRules } from './picture.ts';

const MOST_PAGES = 20;
/** About 260 dots an inch on A4. */
const [PICTURE_WIDTH, PICTURE_HEIGHT] = [2200, 3000];
const MOST_ENLARGED = 5;
/** The height of a line of type, in pixels, that the engine reads best. */
const BEST_TYPE = 32;
/** The engine's confidence in a word, out of 100, from which it is nearly always right. */
const SURE = 80;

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

type Seen = Word & { confidence: number; slope: number };

/** A word takes the height and the baseline of its line, as its own depend on which letters it has. */
function wordsIn({ blocks }: Page): Seen[] {
  const lines = (blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines));
  return lines.flatMap(({ words, baseline: { x0, x1, y0, y1 }, rowAttributes }) => {
    const [size, base] = [rowAttributes.rowHeight * 1.1, (y0 + y1) / 2];
    return words
      .filter(({ text }) => /[\p{L}\d$€£%=@#–—-]/u.test(text))
      .map(({ text, bbox, confidence }) => ({
        // A thin "l" at the end of a word reads as a bracket or a bar.
        text: text.replace(/(?<=^\p{L}\p{Ll}{3,})[\]|]$/u, 'l'),
        confidence,
        slope: Math.atan2(y1 - y0, x1 - x0),
        left: bbox.x0,
        right: bbox.x1,
        top: base - size * 0.8,
        bottom: base + size * 0.2,
      }));
  });
}

interface Pass {
  view: View;
  relit: boolean;
  words: Seen[];
  /** The words that are surely right. Specks read as short ones, and words that run down the page as tall ones. */
  sure: Seen[];
  width: number;
  height: number;
  inPicture(box: Extent): Extent;
}

async function read(engine: Worker, image: Image, view: View, relight: boolean): Promise<Pass> {
  const drawn = await draw(image, view);
  const canvas = withoutRules(relight ? await evenlyLit(drawn) : drawn);
  const words = wordsIn((await engine.recognize(canvas.toBuffer('image/png'), {}, { text: false, blocks: true })).data);
  const sure = words.filter(
    (word) => word.confidence >= SURE && word.text.length > 2 && word.right - word.left > heightOf(word) / 2,
  );
  return {
    view,
    relit: relight,
    words,
    sure,
    width: canvas.width,
    height: canvas.height,
    inPicture: (box) => undrawn(box, canvas, view),
  };
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
const shareSure = ({ words, sure }: Pass): number =>
  sure.length / (words.filter(({ text }) => text.length > 2).length || 1);
const better = (a: Pass, b: Pass): Pass => (b.sure.length > a.sure.length ? b : a);
const slopeOf = ({ sure }: Pass): number => median(sure.map(({ slope }) => slope));

/** The part of the picture that holds words, level and at the best size. */
function closerView(image: Image, pass: Pass): View {
  const type = median(pass.sure.map(heightOf)) / pass.view.scale;
  const { left, right, top, bottom } = around(pass.sure.map(pass.inPicture));
  // Words that were missed the first time stand beside those that were not.
  const margin = 6 * type;
  const part = {
    left: Math.max(0, left - margin),
    right: Math.min(image.width, right + margin),
    top: Math.max(0, top - 2 * margin),
    bottom: Math.min(image.height, bottom + 2 * margin),
  };
  const fits = (1.2 * PICTURE_HEIGHT) / Math.max(part.right - part.left, part.bottom - part.top);
  return { part, scale: Math.min(BEST_TYPE / type, fits), turn: pass.view.turn - slopeOf(pass) };
}

const FEW_WORDS = 8;
const WELL_READ = 0.8;
/** Half a degree, which across a page is about a line of type. */
const LEVEL = 0.008;

/** `isExtra` is a picture among pages of text, which is mostly an advertisement and gets one look. */
async function bestPass(engine: Worker, image: Image, isExtra: boolean): Promise<Pass> {
  const [shorter, longer] = [Math.min(image.width, image.height), Math.max(image.width, image.height)];
  const scale = Math.min(PICTURE_WIDTH / shorter, (3 * PICTURE_WIDTH) / longer, MOST_ENLARGED);
  const whole = (turn: number): View => ({ part: wholeOf(image), scale, turn });
  let best = await read(engine, image, whole(0), false);
  if (isExtra) return best;
  // A page on its side still has a few upright words, such as the labels of a chart.
  const isLost = (): boolean =>
    best.sure.length < FEW_WORDS || shareSure(best) < (best.sure.length < 4 * FEW_WORDS ? 0.6 : 0.25);
  if (shareSure(best) < WELL_READ) best = better(best, await read(engine, image, whole(0), true));
  for (const quarters of [1, 3, 2])
    if (isLost() && best.words.length > FEW_WORDS)
      best = better(best, await read(engine, image, whole((quarters * Math.PI) / 2), true));
  if (best.sure.length === 0) return best;
  const isAskew = Math.abs(slopeOf(best)) > LEVEL;
  if (shareSure(best) >= WELL_READ && !isAskew) return best;
  const closer = await read(engine, image, closerView(image, best), shareSure(best) < WELL_READ);
  // Rows only line up on a level page, which is worth a few words.
  return isAskew && closer.sure.length > 0.9 * best.sure.length ? closer : better(best, closer);
}

function pageOf(number: number, image: Image, { words, width, height, inPicture }: Pass): PageWords {
  return {
    number,
    width,
    height,
    scanned: true,
    words: words.map(({ confidence: _, slope: __, ...word }) => word),
    shown: (box) => {
      const { left, right, top, bottom } = inPicture(box);
      return {
        left: left / image.width,
        right: right / image.width,
        top: top / image.height,
        bottom: bottom / image.height,
      };
    },
  };
}

async function recognise(
  numbers: readonly number[],
  pictureOf: (number: number) => Promise<Buffer>,
  isExtra = false,
): Promise<PageWords[]> {
  let engine = await engineFor('eng');
  const pages: PageWords[] = [];
  try {
    for (const number of numbers) {
      const image = await imageOf(await pictureOf(number));
      let pass = await bestPass(engine, image, isExtra);
      const language = pages.length > 0 ? 'eng' : languageOf(pass.words.map(({ text }) => text));
      if (language !== 'eng') {
        await engine.terminate();
        engine = await engineFor(language);
        pass = await read(engine, image, pass.view, pass.relit);
      }
      pages.push(pageOf(number, image, pass));
    }
    return pages;
  } finally {
    await engine.terminate();
  }
}

export async function scannedPages(pdf: Pdf, numbers: number[]): Promise<PageWords[]> {
  if (numbers.length > MOST_PAGES)
    throw new Unreadable(
      `The PDF has ${numbers.length} scanned pages, more than the limit of ${MOST_PAGES}. Split it.`,
    );
  return recognise(
    numbers,
    (number) => pagePicture(pdf, number, PICTURE_HEIGHT) as Promise<Buffer>,
    numbers.length < pdf.document.numPages / 2,
  );
}

export const photographedPage = (bytes: Buffer): Promise<PageWords[]> => recognise([1], async () => bytes);
