import { describe, expect, test, vi } from 'vitest';
import { extractDocuments } from '../../activities/extraction/extract.ts';
import { findDocuments } from '../../db/documents.ts';
import { storeRequest } from '../../db/requests.ts';
import { positionAt, queueExtractions } from '../../db/work.ts';
import { contractFrom } from '../../readers/tables/contracts/yaml.ts';
import { csv } from '../support/tables.ts';
import { lines } from '../unit/tables/read.ts';
import { fill, nem12, open, SEP, wholeSeptember } from './support.ts';

const outcomeOf = (book, { sha256 }) =>
  book.read(async (tx) => (await findDocuments(tx, [sha256])).get(sha256)?.outcome);

const fuelContract = (more) =>
  contractFrom({
    id: 'fuel',
    title: 'Fuel',
    columns: { Tank: 'text', Day: 'date', Ordered: 'number', Litres: 'number' },
    grain: 'delivery',
    records: { meter: 'Tank', start: 'Day', quantity: 'Litres', unit: { value: 'L' }, ...more },
  });
const fuel = (...rows) => lines('Tank,Day,Ordered,Litres', rows);

describe('an incomplete file', () => {
  test('that was cut off closes when the whole arrives, and not when another does', async () => {
    const book = await open();
    const whole = nem12(...wholeSeptember(1));
    const cut = await book.upload(whole.slice(0, 2000));
    await book.upload(nem12(['10-01', 1]));
    expect(await outcomeOf(book, cut)).toBe('failed');
    await book.upload(whole);
    expect([await outcomeOf(book, cut), await book.standing(SEP, 'WH')]).toEqual(['skipped', 'actual 1440']);
  });

  test('that is held is a gap in its own month, until a file has all its rows', async () => {
    const book = await open({ meter: 'TANK', activity: 'diesel' });
    await book.ask('add-contract', { contract: fuelContract() });
    await book.upload(fuel('TANK,2026-08-03,50,40'));
    const held = await book.upload(fuel('TANK,2026-09-01,50,41', 'TANK,2026-09-09,50,4x', 'TANK,2026-09-20,50,43'));
    expect(held.outcome).toBe('needs-review');
    await book.ask('submit', { period: '2026-08' });
    await expect(book.ask('submit', { period: SEP })).rejects.toThrow();

    await book.upload(fuel('TANK,2026-09-02,50,1', 'TANK,2026-09-10,50,2', 'TANK,2026-09-30,50,4'));
    expect(await outcomeOf(book, held)).toBe('needs-review');
    await book.upload(fuel('TANK,2026-09-20,50,43', 'TANK,2026-09-09,50,42', 'TANK,2026-09-01,50,41'));
    expect([await outcomeOf(book, held), await book.kinds()]).toEqual(['skipped', []]);
  });
});

test('a correction stands when a mended contract reads its file again, until it is undone', async () => {
  const book = await open();
  await book.ask('add-contract', { contract: fuelContract({ quantity: 'Ordered' }) });
  await book.upload(fuel('TANK,2026-09-01,50,41', 'TANK,2026-09-09,60,42'));
  const [{ id }] = await book.trace(SEP, 'TANK');
  const { item } = await book.ask('correct-record', { record: id, quantity: '40', reason: 'From the docket' });
  await book.ask('add-contract', { contract: fuelContract(), reread: true });
  expect(await book.standing(SEP, 'TANK')).toBe('actual 82');
  await book.ask('undo', { item, reason: 'The file is right' });
  expect(await book.standing(SEP, 'TANK')).toBe('actual 83');
});

test('a file that keeps killing the worker fails, and the others in its batch are read', async () => {
  const book = await open();
  const { db, originals } = book.context;
  const files = await Promise.all([1, 2, 3].map((litres) => originals.put(Buffer.from(csv([fill(litres)])))));
  const { id } = await db.write(async (tx) => {
    const command = { type: 'import', input: { source: 'upload', files: [] } };
    const request = await storeRequest(tx, { userId: book.users.reviewer.id, key: 'k', command, at: book.clock() });
    const delivered = files.map(({ sha256, size }, n) => ({
      position: positionAt(n),
      sha256,
      delivery: { name: `${n}.csv`, size, source: 'upload' },
    }));
    await queueExtractions(tx, request.id, delivered);
    return request;
  });
  // To the database, a worker that dies is a reading that never ends.
  const read = originals.read.bind(originals);
  let die = () => {};
  vi.spyOn(originals, 'read').mockImplementation((sha256) =>
    sha256 === files[1].sha256 ? new Promise(() => die('died')) : read(sha256),
  );
  const attempts = [];
  while (attempts.at(-1) !== false && attempts.length < 9) {
    const death = new Promise((resolve) => {
      die = resolve;
    });
    attempts.push(await Promise.race([death, extractDocuments(book.context, id)]));
  }
  expect(attempts).toEqual(['died', 'died', 'died', 'died', false]);
  expect(await Promise.all(files.map((file) => outcomeOf(book, file)))).toEqual(['parsed', 'failed', 'parsed']);

  vi.restoreAllMocks();
  expect((await book.upload(csv([fill(2)]))).outcome).toBe('parsed');
});
