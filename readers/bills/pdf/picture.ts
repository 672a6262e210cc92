// Getting a scan or a photo ready for OCR: cut out, enlarged, turned upright and evenly lit.
import type { Canvas, Image } from '@napi-rs/canvas';
import { Unreadable } from '../../reader.ts';
import type { Extent } from '../text/sheet.ts';

const library = () => import('@napi-rs/canvas');

export async function imageOf(bytes: Buffer): Promise<Image> {
  return (await library()).loadImage(bytes).catch((error: Error) => {
    throw new Unreadable(`The picture is damaged or cut short (${error.message})`);
  });
}

/** Which part of a picture is drawn, and how. */
export interface View {
  part: Extent;
  scale: number;
  /** Clockwise, in radians. */
  turn: number;
}

export const wholeOf = ({ width, height }: Image): Extent => ({ left: 0, top: 0, right: width, bottom: height });

export async function draw(image: Image, { part, scale, turn }: View): Promise<Canvas> {
  const [across, down] = [(part.right - part.left) * scale, (part.bottom - part.top) * scale];
  const [cos, sin] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
  const canvas = (await library()).createCanvas(
    Math.max(1, Math.round(across * cos + down * sin)),
    Math.max(1, Math.round(across * sin + down * cos)),
  );
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = 'high';
  pen.save();
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate(turn);
  pen.scale(scale, scale);
  pen.drawImage(image, -(part.left + part.right) / 2, -(part.top + part.bottom) / 2);
  pen.restore();
  return canvas;
}

/** Where a box on the drawn canvas lies in the picture. */
export function undrawn(box: Extent, { width, height }: Canvas, { part, scale, turn }: View): Extent {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const corners = [box.left, box.right].flatMap((x) =>
    [box.top, box.bottom].map((y) => [(x - width / 2) / scale, (y - height / 2) / scale] as const),
  );
  const xs = corners.map(([x, y]) => x * cos + y * sin + (part.left + part.right) / 2);
  const ys = corners.map(([x, y]) => y * cos - x * sin + (part.top + part.bottom) / 2);
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

const brightness = (all: Uint8ClampedArray, at: number): number =>
  (all[at] as number) + (all[at + 1] as number) + (all[at + 2] as number);

/** Wider than a stroke of type, and narrower than a shadow. */
const PAPER_BLUR = 30;

/**
 * Divides each pixel by the brightness of the paper around it, so that shadows, tinted panels and the table under a
 * receipt turn white. OCR draws one line between ink and paper for the whole page.
 */
export async function evenlyLit(canvas: Canvas): Promise<Canvas> {
  const { width, height } = canvas;
  const blurred = (await library()).createCanvas(width, height).getContext('2d');
  blurred.filter = `blur(${PAPER_BLUR}px)`;
  blurred.drawImage(canvas, 0, 0);
  const pen = canvas.getContext('2d');
  const [pixels, paper] = [pen.getImageData(0, 0, width, height), blurred.getImageData(0, 0, width, height).data];
  for (let at = 0; at < paper.length; at += 4) {
    const share = brightness(pixels.data, at) / (brightness(paper, at) || 1);
    // From 60% of the paper's brightness down it is ink, and from 95% up it is paper.
    pixels.data.fill((255 * (share - 0.6)) / 0.35, at, at + 3);
  }
  pen.putImageData(pixels, 0, 0);
  return canvas;
}

/** In pixels, at the size that pages are read: a rule is longer than any letter, and thinner than a line of type. */
const [SHORTEST_RULE, THICKEST_RULE] = [70, 6];
/** Of red, green and blue together. Rules are often grey. */
const PALEST_INK = 3 * 200;

/** Paints out the rules of tables. OCR takes letters that touch one for part of a drawing, and drops whole rows. */
export function withoutRules(canvas: Canvas): Canvas {
  const { width, height } = canvas;
  const pen = canvas.getContext('2d');
  const pixels = pen.getImageData(0, 0, width, height);
  const { data } = pixels;
  const ink = new Uint8Array(width * height);
  for (let at = 0; at < ink.length; at += 1) ink[at] = Number(brightness(data, 4 * at) < PALEST_INK);
  const erase = (lines: number, length: number, across: number, along: number): void => {
    const reach = THICKEST_RULE * across;
    for (let line = 0; line < lines; line += 1)
      for (let step = 0, run = 0; step <= length; step += 1) {
        const end = line * across + step * along;
        if (step < length && ink[end]) {
          run += 1;
          continue;
        }
        for (let at = end - run * along; run >= SHORTEST_RULE && at < end; at += along)
          // Ink on both sides is a letter that crosses the rule, or a dark panel.
          if (!ink[at - reach] || !ink[at + reach]) data.fill(255, 4 * at, 4 * at + 3);
        run = 0;
      }
  };
  erase(height, width, width, 1);
  erase(width, height, 1, width);
  pen.putImageData(pixels, 0, 0);
  return canvas;
}
