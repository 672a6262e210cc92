import { expect, test } from 'vitest';
import { nthBill } from '../../../bench/bills.ts';
import { readJob } from '../../../readers/bills/pdf/document.ts';
import { draw, imageOf } from '../../../readers/bills/pdf/picture.ts';
import { pictureOf } from '../../../readers/preview/pictures.ts';
import { Content } from '../../../readers/reader.ts';
import { summaries } from './support.ts';

test('a crooked WebP photo is straightened and read, and can be shown', { timeout: 120_000 }, async () => {
  const page = await imageOf(await pictureOf(new Content((await nthBill(0)).bytes), 1));
  const part = { left: 0, top: 0, right: page.width, bottom: page.height * 0.4 };
  const bytes = await (await draw(page, { part, scale: 1, turn: 0.04 })).encode('webp');
  expect(summaries(await readJob({ format: 'picture', bytes, templates: [] }))).toEqual([
    'SP100000 electricity 2700 kWh 2026-01-01 2026-01-31',
  ]);
  expect((await pictureOf(new Content(bytes), 1)).toString('latin1', 1, 4)).toBe('PNG');
});
