import { describe, expect, onTestFinished, test } from 'vitest';
import { findDocuments } from '../../db/documents.ts';
import { diffOf, exportReportOf } from '../../queries/export-files.ts';
import { contractFrom } from '../../readers/tables/contracts/yaml.ts';
import { Book } from '../support/book.ts';
import { monthOf } from '../support/tables.ts';
import { feed, hourly, WH } from '../unit/tables/feed.ts';
import { count, lines, said } from '../unit/tables/read.ts';

const SITES = ['Northgate', 'Southbank', 'Eastfield', 'Westport', 'Harbour'];
const HEADER = 'Site,From,To,Usage kWh,Cost';
const rowsOf = (period, sites = SITES) =>
  sites.map((site, n) => `${site},${monthOf(period).start},${monthOf(period).end},${100 * (n + 1)},${n + 1}0.25`);
const fileOf = (period, sites = SITES) => lines(HEADER, rowsOf(period, sites));

const CONTRACT = {
  id: 'landlord',
  title: 'Landlord recharges',
  columns: { Site: 'text', From: 'date', To: 'date', 'Usage kWh': 'number', Cost: 'number' },
  grain: 'bill',
  key: ['Site', 'From'],
  endDates: 'inclusive',
  expect: { rows: { min: 4, max: 7 }, covers: 'calendar-month' },
  records: { meter: 'Site', start: 'From', end: 'To', quantity: 'Usage kWh', unit: { value: 'kWh' } },
};

async function open(contract = undefined, meters = SITES.map((meter) => ({ meter }))) {
  const book = await Book.open(...meters);
  onTestFinished(() => book.dispose());
  if (contract) await book.ask('add-contract', { contract: contractFrom(contract) });
  return book;
}

const totalOf = async (book, period) => (await book.report(period)).totals[0]?.quantity ?? null;
const about = (book, { sha256 }, report) =>
  book.read(async (tx) => report(tx, (await findDocuments(tx, [sha256])).get(sha256), { offset: 0, limit: 50 }));
const submit = (book, period) => book.ask('submit', { period });

test('one contract over four months: a normal file, a truncated one, one appended twice, and a renamed site', async () => {
  const book = await open(CONTRACT);
  const normal = await book.upload(fileOf('2026-06'));
  expect([normal.outcome, said(normal), await totalOf(book, '2026-06')]).toEqual(['parsed', '', '1500']);

  const truncated = await book.upload(fileOf('2026-07', SITES.slice(0, 2)));
  expect([truncated.outcome, said(truncated)]).toEqual([
    'needs-review',
    expect.stringContaining('2 rows, and 4 to 7 are usual. It may be cut off'),
  ]);
  expect([await totalOf(book, '2026-07'), await book.standing('2026-07', 'Northgate')]).toEqual([null, 'missing null']);
  await book.decide('skip');

  const doubled = await book.upload(fileOf('2026-08').repeat(2));
  expect([doubled.outcome, said(doubled), await totalOf(book, '2026-08')]).toEqual([
    'parsed',
    expect.stringContaining('5 rows said again'),
    '1500',
  ]);
  expect(await book.items()).toEqual([]);

  const renamed = await book.upload(fileOf('2026-09').replace('Westport', 'West Port DC'));
  expect([renamed.outcome, said(renamed)]).toEqual([
    'parsed',
    expect.stringContaining('"West Port DC" (perhaps "Westport" renamed)'),
  ]);
  expect([await book.kinds(), await totalOf(book, '2026-09')]).toEqual([['unknown-meter'], '1100']);
  await book.decide('map-to', { value: 'Westport' });
  expect(await totalOf(book, '2026-09')).toBe('1500');

  expect(await about(book, renamed, exportReportOf)).toMatchObject({
    checks: { rows: 5, firstDay: '2026-09-01', lastDay: '2026-09-30', daysPresent: 30 },
    previous: {
      sha256: doubled.sha256,
      checks: { rows: 11, daysPresent: 31, fates: { counted: 5, repeated: 5, excluded: 1 } },
    },
    controls: [{ period: '2026-09', status: 'not-checked' }],
    categories: [{ column: 'Site', vanished: ['Westport'] }],
  });
});

describe('a proposal', () => {
  test('is confirmed once for all the files of its layout, lasts, and can be undone', async () => {
    const book = await open();
    for (const period of ['2026-06', '2026-07']) await book.upload(fileOf(period));
    expect(await book.kinds()).toEqual(['new-layout']);
    const item = await book.decide('confirm');
    expect((await book.upload(fileOf('2026-08'))).outcome).toBe('parsed');
    for (const period of ['2026-06', '2026-07', '2026-08']) expect(await totalOf(book, period)).toBe('1500');
    await book.ask('undo', { item, reason: 'Wrong column' });
    expect([await book.kinds(), await totalOf(book, '2026-08')]).toEqual([['new-layout'], null]);
  });

  test('cannot be confirmed with a question open, or by a reviewer of some sites', async () => {
    const book = await open();
    await book.upload(lines('From,To,kWh', '2026-09-01,2026-09-30,70'));
    await expect(book.decide('confirm')).rejects.toThrow('meter: The file names no meter');
    await book.addUser('local', 'reviewer', ['Harbour']);
    const [{ id }] = await book.items();
    await expect(
      book.ask('decide', { items: [id], choice: 'confirm', value: 'Harbour', reason: 'Mine' }, 'local'),
    ).rejects.toMatchObject({ code: 'forbidden' });
    await book.decide('confirm', { value: 'Harbour' });
    expect(await book.standing('2026-09', 'Harbour')).toBe('actual 70');
  });
});

describe('a held file', () => {
  test('is accepted on its own: the next one like it is held again', async () => {
    const book = await open(CONTRACT);
    await book.upload(fileOf('2026-06').replace(',500,', ',n.a.,'));
    const item = await book.decide('confirm');
    expect([await totalOf(book, '2026-06'), await book.standing('2026-06', 'Harbour')]).toEqual([
      '1000',
      'missing null',
    ]);
    expect((await book.upload(fileOf('2026-07').replace(',500,', ',n.a.,'))).outcome).toBe('needs-review');
    await book.ask('undo', { item, reason: 'Ask again' });
    expect(await totalOf(book, '2026-06')).toBe(null);
  });

  test('with a new date order makes a new version, which leaves earlier files alone unless told', async () => {
    const contract = { ...CONTRACT, load: { dateOrder: 'day-first' }, expect: {} };
    const book = await open(contract);
    await book.upload(lines(HEADER, 'Harbour,02/03/2026,02/03/2026,7,1'));
    await book.upload(lines(HEADER, 'Harbour,09/01/2026,09/30/2026,8,1'));
    await book.decide('confirm');
    expect([await totalOf(book, '2026-03'), await totalOf(book, '2026-09')]).toEqual(['7', '8']);
    await book.ask('add-contract', {
      contract: contractFrom({ ...contract, load: { dateOrder: 'month-first' } }),
      reread: true,
    });
    expect([await totalOf(book, '2026-03'), await totalOf(book, '2026-02')]).toEqual([null, '7']);
  });

  test('that names no meter is asked about each time, where its contract says so', async () => {
    const book = await open({
      ...CONTRACT,
      meterPerFile: true,
      expect: {},
      records: { ...CONTRACT.records, meter: undefined },
    });
    for (const [meter, usage] of [
      ['Harbour', 5],
      ['Westport', 6],
    ]) {
      await book.upload(lines(HEADER, `-,2026-09-01,2026-09-30,${usage},1`));
      await book.decide('confirm', { value: meter });
      expect(await book.standing('2026-09', meter)).toBe(`actual ${usage}`);
    }
  });

  test('that two contracts fit waits until one is retired', async () => {
    const book = await open(CONTRACT);
    await book.ask('add-contract', { contract: contractFrom({ ...CONTRACT, id: 'twin' }) });
    expect(said(await book.upload(fileOf('2026-09')))).toContain('fit this file equally well');
    await expect(book.decide('confirm')).rejects.toThrow('Change the contract');
    await book.ask('retire-contract', { id: 'twin' });
    expect(await totalOf(book, '2026-09')).toBe('1500');
  });
});

describe('a control total', () => {
  const give = (book, total, unit = undefined) =>
    book.ask('set-control-total', { contract: 'landlord', period: '2026-09', total, unit, source: 'Finance' });

  test('stops the close until it agrees, and counts a file that was sent again once', async () => {
    const book = await open(CONTRACT);
    await book.upload(fileOf('2026-09'));
    await book.upload(lines(HEADER, rowsOf('2026-09').reverse()));
    await give(book, '1.6', 'MWh');
    await expect(submit(book, '2026-09')).rejects.toMatchObject({
      code: 'control-total',
      message: expect.stringContaining('is 1.6 MWh (Finance), but its files add up to 1.5 MWh'),
    });
    await give(book, '1500', 'kWh');
    expect((await submit(book, '2026-09')).status).toBe('in-review');
  });

  test('can be of money, to the cent', async () => {
    const book = await open({ ...CONTRACT, controlTotal: { column: 'Cost' } });
    await book.upload(fileOf('2026-09'));
    await give(book, '151.20');
    await expect(submit(book, '2026-09')).rejects.toThrow('add up to 151.25');
    await give(book, '151.25');
    expect((await submit(book, '2026-09')).status).toBe('in-review');
  });
});

test('the diff shows what a second file changed, by key', async () => {
  const book = await open(CONTRACT);
  await book.upload(fileOf('2026-09'));
  const again = await book.upload(fileOf('2026-09', SITES.slice(0, 4)).replace(',200,', ',250,'));
  expect(await about(book, again, diffOf)).toMatchObject({
    counts: { added: 0, removed: 1, changed: 1, unchanged: 3 },
    differences: [
      { change: 'changed', key: 'Southbank, 1 to 30 September 2026', before: '200 kWh', after: '250 kWh' },
      { change: 'removed' },
    ],
  });
});

describe('downloads of interval data', () => {
  const METER = { meter: '4001', from: '2026-09-14', to: '2026-09-16', timeZone: 'UTC' };
  const download = (from, hours, value = 1000, updated = undefined) =>
    feed([{ type: WH, readings: hourly(from, hours, value) }], { updated });

  test.each([
    ['meet in the middle of a day', [download('2026-09-14T00:00Z', 36), download('2026-09-15T12:00Z', 36)]],
    ['share some hours of a day', [download('2026-09-14T00:00Z', 40), download('2026-09-15T06:00Z', 42)]],
    ['give a day in part and in whole', [download('2026-09-14T00:00Z', 30), download('2026-09-15T00:00Z', 48)]],
    [
      'give a day in three parts',
      [download('2026-09-14T00:00Z', 30), download('2026-09-15T04:00Z', 4), download('2026-09-15T07:00Z', 41)],
    ],
  ])('that %s count each hour once, in either order', async (_, files) => {
    const digests = [];
    for (const order of [files, files.toReversed()]) {
      const book = await open(undefined, [METER]);
      for (const file of order) await book.upload(file);
      expect([await book.standing('2026-09', '4001'), await book.items()]).toEqual(['actual 72', []]);
      digests.push((await book.report('2026-09')).digest);
    }
    expect(digests[0]).toBe(digests[1]);
  });

  test('that disagree about an hour of a part day are a conflict', async () => {
    const book = await open(undefined, [METER]);
    for (const file of [download('2026-09-14T00:00Z', 12), download('2026-09-14T11:00Z', 13, 2000)])
      await book.upload(file);
    expect(await book.kinds()).toEqual(['conflict']);
  });

  test('that correct a day long past move the latest view and not the approved one', async () => {
    const book = await open(undefined, [METER]);
    await book.upload(download('2026-09-14T00:00Z', 72));
    await book.close('2026-09');
    await book.upload(download('2026-09-15T00:00Z', 24, 500, '2027-03-01T00:00:00Z'));
    expect([(await book.report('2026-09', 1)).totals[0].quantity, await totalOf(book, '2026-09')]).toEqual([
      '72',
      '60',
    ]);
    expect(await book.changes('2026-09')).toMatchObject([{ cause: 'correction', quantity: '-12' }]);
  });

  test("are read again once their meter's time zone is known", async () => {
    const book = await open(undefined, [{ meter: '4001' }]);
    await book.upload(download('2026-09-30T00:00Z', 24));
    await book.scope({ meter: '4001', timeZone: 'Europe/Paris' });
    expect([await totalOf(book, '2026-09'), await totalOf(book, '2026-10'), await book.items()]).toEqual([
      '22',
      '2',
      [],
    ]);
  });
});

test('a fuel card file that overlaps the last counts each purchase once', async () => {
  const book = await open(undefined, [{ meter: 'Fleet', activity: 'diesel', account: '7700' }]);
  const purchases = (from) =>
    lines(
      'Transaction ID,Transaction Date,Product,Litres',
      count(6, (n) => `T${from + n},2026-09-${10 + from + n},Diesel,50`),
    );
  await book.upload(purchases(0));
  await book.decide('confirm', { correction: { answers: { account: '7700' } } });
  await book.upload(purchases(4));
  expect([await book.standing('2026-09', 'Fleet'), await book.items()]).toEqual(['actual 500', []]);
});
