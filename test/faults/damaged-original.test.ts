import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { inspect } from '../../exports/inspection.ts';
import { loadPack, zipPack } from '../../exports/pack.ts';
import { verifyPack } from '../../runtime/verify.ts';
import { Book } from '../support/book.ts';
import { bill, csv } from '../support/tables.ts';
import { feed, hourly, WH } from '../unit/tables/feed.ts';
import { runs, SEED, seeded } from './random.ts';

const SEP = '2026-09';

const DAMAGES = {
  'with one bit changed': (bytes, { below }) => {
    bytes[below(bytes.length)] ^= 1 << below(8);
    return bytes;
  },
  'cut short': (bytes, { below }) => bytes.subarray(0, below(bytes.length)),
  deleted: () => undefined,
};

async function open(meter) {
  const book = await Book.open(meter);
  onTestFinished(() => book.dispose());
  return book;
}

function damage(book, sha256, how, seed) {
  const path = join(book.folder, sha256.slice(0, 2), sha256);
  const damaged = DAMAGES[how](readFileSync(path), seeded(seed));
  chmodSync(path, 0o600);
  damaged ? writeFileSync(path, damaged) : rmSync(path);
}

const CASES = Array.from({ length: runs(3) }, (_, run) => [Object.keys(DAMAGES)[(SEED + run) % 3], SEED + run]);

test.each(CASES)('an original %s moves no figure, enters no pack, and a copy mends it (seed %i)', async (how, seed) => {
  const book = await open({ meter: 'WH', from: '2026-09-01' });
  const { db, originals } = book.context;
  const file = csv([bill('WH', SEP, 'INV-9', 11900)]);
  const { sha256 } = await book.upload(file);
  await book.close(SEP);
  const before = await book.report(SEP);
  const pack = async () => zipPack(await loadPack(db, SEP), originals);
  const faults = async () => (await inspect(db, originals)).faults.map(({ message }) => message);

  damage(book, sha256, how, seed);
  await book.ask('rebuild', {});
  expect(await book.report(SEP)).toEqual(before);
  await expect(originals.read(sha256)).rejects.toThrow(/is (damaged|missing)\. Import the file again/);
  await expect(pack()).rejects.toThrow(sha256);
  expect(await faults()).toEqual([expect.stringMatching(/damaged|missing/)]);

  expect((await book.upload(file)).outcome).toBe('repeat');
  expect([await faults(), (await verifyPack(await pack())).faults]).toEqual([[], []]);
  expect(await book.report(SEP)).toEqual(before);
});

test('a damaged original that must be read again shows as failed, never as low use, until a copy comes', async () => {
  const meter = { meter: '4001', timeZone: 'UTC' };
  const book = await open(meter);
  const file = feed([{ type: WH, readings: hourly('2026-08-30T00:00Z', 34 * 24) }]);
  const { sha256 } = await book.upload(file, 'meter.xml');
  await book.close(SEP);
  const approved = await book.report(SEP, 1);

  damage(book, sha256, 'cut short', SEED);
  await book.scope({ ...meter, timeZone: 'Australia/Perth' });
  expect(await book.standing(SEP, '4001')).toMatch(/^(failed|missing) null$/);
  await book.ask('revise', { period: SEP, reason: 'Another zone' }, 'owner');
  await expect(book.ask('submit', { period: SEP })).rejects.toThrow('meter.xml');
  expect((await book.report(SEP, 1)).meters).toEqual(approved.meters);

  await book.upload(file, 'meter.xml');
  expect(await book.standing(SEP, '4001')).toBe('actual 720');
});
