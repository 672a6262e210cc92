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
  const brightness = (all: Uint8ClampedArray, at: number): number =>
    (all[at] as number) + (all[at + 1] as number) + (all[at + 2] as number);
  for (let at = 0; at < paper.length; at += 4) {
    const share = brightness(pixels.data, at) / (brightness(paper, at) || 1);
    // From 60% of the paper's brightness down it is ink, and from 95% up it is paper.
    pixels.data.fill((255 * (share - 0.6)) / 0.35, at, at + 3);
  }
  pen.putImageData(pixels, 0, 0);
  return canvas;
}
