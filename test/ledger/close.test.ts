import { describe, expect, test } from 'vitest';
import { tellMovedPeriods } from '../../activities/close/periods.ts';
import { raisePeriodNotices } from '../../activities/notices/reminders.ts';
import { sendMessages } from '../../activities/notices/send.ts';
import { noteServerAddress } from '../../db/notices.ts';
import { updateUser } from '../../db/users.ts';
import { mark } from '../../db/work.ts';
import { getYearVersion } from '../../db/years.ts';
import { yearDigest } from '../../domain/close/year.ts';
import { monthsTogetherOf } from '../../queries/months-together.ts';
import { timelineOf } from '../../queries/periods.ts';
import { yearCloseOf } from '../../queries/year-close.ts';
import { AUG, agree, billFor, closeYear, monthsFrom, open, SEP } from './accounting.ts';

const [RANGE, MONTHS] = ['2026-07..2026-09', monthsFrom('2026-07', 3)];
const REASON = { reason: 'Because' };

async function withBills(months = MONTHS) {
  const book = await open({ meter: 'WH', from: `${months[0]}-01` });
  await agree(book, 'year-start', '7');
  await book.import(...months.map((month) => billFor('WH', month, 1000, { revision: 1 })));
  return book;
}

describe('a range of months', () => {
  const standing = async (book) =>
    (await book.read((tx) => monthsTogetherOf(tx, RANGE, book.clock()))).months.map(
      ({ status, version }) => `${status} ${version}`,
    );

  test('is submitted, approved and revised in one step each, and each month has its own versions', async () => {
    const book = await withBills();
    for (const version of [1, 2]) {
      if (version > 1) await book.ask('revise-months', { months: RANGE, ...REASON });
      const { digest } = await book.ask('submit-months', { months: RANGE });
      expect((await book.read((tx) => monthsTogetherOf(tx, RANGE, book.clock()))).digest).toBe(digest);
      await book.ask('approve-months', { months: RANGE, digest });
      expect(await standing(book)).toEqual(Array(3).fill(`approved ${version}`));
    }
    expect(await book.report(AUG, 2)).toMatchObject({ approval: { revisionReason: 'Because' } });
  });

  test('is refused whole, naming every month that stands in the way', async () => {
    const book = await withBills(['2026-07']);
    await expect(book.ask('submit-months', { months: RANGE })).rejects.toMatchObject({
      code: 'gaps',
      message: expect.stringMatching(/^No month was submitted. August 2026 has gaps.* September 2026 has gaps/),
    });
    expect(await standing(book)).toEqual(Array(3).fill('collecting null'));

    const { digest } = await book.ask('submit-months', { months: RANGE, acceptGaps: true, ...REASON });
    await book.ask('return', { period: SEP, ...REASON });
    await expect(book.ask('approve-months', { months: RANGE, digest })).rejects.toThrow('September 2026 cannot be');
    expect(await standing(book)).toEqual(['in-review null', 'in-review null', 'collecting null']);
  });

  test('needs a second person, and the figures that they saw', async () => {
    const book = await withBills();
    const { digest } = await book.ask('submit-months', { months: RANGE }, 'owner');
    await expect(book.ask('approve-months', { months: RANGE, digest })).rejects.toMatchObject({ code: 'same-person' });
    await book.import(billFor('WH', AUG, 900, { revision: 2 }));
    await expect(book.ask('approve-months', { months: RANGE, digest })).rejects.toMatchObject({
      code: 'figures-changed',
      message: expect.stringContaining('August electricity fell by 100 kWh'),
    });
  });
});

test('an approver is told how much changed since submission, and can see all of it before a first version', async () => {
  const tanks = ['A', 'B', 'C', 'D'];
  const book = await open(...tanks.map((meter) => ({ meter, activity: 'diesel' })));
  const fill = (meter, day, quantity) => ({ meter, start: `${SEP}-${day}`, quantity, unit: 'L', invoice: meter + day });
  await book.import(...tanks.map((meter) => fill(meter, 10, 100)));
  const { digest } = await book.ask('submit', { period: SEP });
  await book.import(fill('A', 20, 10), fill('B', 20, 20), fill('C', 20, 30), fill('D', 20, 5040));
  await expect(book.ask('approve', { period: SEP, digest })).rejects.toMatchObject({
    message: expect.stringMatching(/4 changes add 13,770 kg CO2e in all[^.]*. The 3 largest: [^.]*5,040 L/),
    details: { total: 4 },
  });
  expect((await book.changes(SEP, 'submitted')).map(({ quantity }) => quantity).sort()).toEqual([
    '10',
    '20',
    '30',
    '5040',
  ]);
  await book.ask('submit', { period: SEP });
  await expect(book.ask('approve', { period: SEP, digest })).rejects.toThrow(`explain ${SEP} --from ${digest}`);
  expect([(await book.changes(SEP, 'submitted')).length, (await book.changes(SEP, digest)).length]).toEqual([0, 4]);
  await expect(book.changes(AUG, 'submitted')).rejects.toThrow('August 2026 has never been submitted');
});

test('a month that has not ended says so when it is submitted and approved', async () => {
  const book = await withBills();
  book.clock = () => '2026-09-20T00:00:00.000Z';
  const { digest, caution } = await book.ask('submit', { period: SEP });
  expect(caution).toContain('September 2026 has not ended yet');
  expect(await book.ask('approve', { period: SEP, digest })).toMatchObject({ caution });
  expect(await book.ask('submit', { period: AUG })).toMatchObject({ caution: null });
});

test.each([{ role: 'viewer' }, { sites: ['WH'] }])('a request is refused once its sender has %o', async (change) => {
  const book = await withBills();
  await book.context.db.write((tx) => updateUser(tx, { ...book.users.reviewer, ...change }));
  await expect(book.ask('submit', { period: SEP }, 'reviewer')).rejects.toMatchObject({ code: 'forbidden' });
});

test.each([
  [undefined, 'http://127.0.0.1:8420'],
  ['https://closebook.example', 'https://closebook.example'],
])('with the public address %s, a notice that is sent links to %s', async (publicUrl, address) => {
  const [book, sent] = [await withBills(), []];
  const post = { publicUrl, gatherSeconds: 0, channels: { webhook: { send: async (each) => void sent.push(each) } } };
  const context = { ...book.context, post, signaller: { wakeNotices: async () => {} } };
  await context.db.write((tx) => noteServerAddress(tx, 'http://127.0.0.1:8420'));
  await book.ask('submit', { period: SEP });
  await raisePeriodNotices(context, SEP);
  await sendMessages(context);
  expect(sent).toMatchObject([{ notices: [{ kind: 'approval', link: `${address}/periods/${SEP}` }] }]);
});

test('a month that moves again while it is being told is told again', async () => {
  const [book, told] = [await withBills(), []];
  await book.close(SEP);
  const move = () => book.context.db.write((tx) => mark(tx, 'moved', [SEP]));
  const figuresMoved = async (period) => told.push(period) === 1 && move();
  await move();
  for (let turn = 0; turn < 3; turn++) await tellMovedPeriods({ ...book.context, signaller: { figuresMoved } });
  expect(told).toEqual([SEP, SEP]);
});

describe('what is made of months', () => {
  const closeOf = (book, subject) => book.read((tx) => yearCloseOf(tx, subject, book.users.owner, book.clock()));
  async function rebill(book, quantity, revision) {
    await book.import(billFor('WH', AUG, quantity, { revision }));
    await book.close(AUG);
  }

  test('keeps an edited note through a return, and never seals it against other figures', async () => {
    const book = await withBills();
    for (const month of MONTHS) await book.close(month);
    await closeYear(book, RANGE);
    await rebill(book, 900, 2);
    const { digest } = await book.ask('submit', { period: RANGE, note: 'It fell.' });
    await book.ask('return', { period: RANGE, reason: 'Say why' });
    expect((await closeOf(book, RANGE)).restatement.note).toBe('It fell.');

    await rebill(book, 1100, 3);
    expect(await closeOf(book, RANGE)).toMatchObject({
      restatement: { note: expect.stringContaining('0.05 t CO2e higher') },
      earlierNote: 'It fell.',
      sinceSubmission: [{ period: AUG, from: 2, to: 3 }],
    });
    await expect(book.ask('submit', { period: RANGE, note: 'It fell.', digest })).rejects.toThrow('no longer the ones');
    await expect(book.ask('approve', { period: RANGE, digest })).rejects.toThrow('rose by 200 kWh');

    await book.ask('keep', { period: RANGE, ...REASON });
    expect(await closeOf(book, RANGE)).toMatchObject({ status: 'approved', version: 1, moved: true, kept: REASON });
    const { events } = await book.read((tx) => timelineOf(tx, RANGE, book.users.owner));
    expect(events.map(({ type }) => type).join(' ')).toBe('submitted approved revising submitted returned kept');
  });

  test('a saved draft is refused once its figures have changed, also without a digest', async () => {
    const book = await withBills();
    for (const month of MONTHS) await book.close(month);
    await closeYear(book, RANGE);
    await rebill(book, 900, 2);
    const { note } = (await closeOf(book, RANGE)).restatement;
    await rebill(book, 1200, 3);
    await expect(book.ask('submit', { period: RANGE, note: `Our words. ${note}` })).rejects.toMatchObject({
      code: 'figures-changed',
      message: expect.stringMatching(/is now 1.45 t CO2e: 0.05 t CO2e lower.*In fact.*is now 1.6 t CO2e/),
    });
    const rounded = 'Scope 2, location-based was 1.5 t CO2e and is now 2 t CO2e. Mill was 1 kWh and is now 2 kWh.';
    expect((await closeYear(book, RANGE, { note: rounded })).version).toBe(2);
  });

  test('waits while a bill for one of its months is held, even one that moves no meter', async () => {
    const book = await withBills();
    for (const month of MONTHS) await book.close(month);
    const { digest } = await book.ask('submit', { period: RANGE });
    await book.import(billFor('UNKNOWN', AUG, 700));
    await expect(book.ask('approve', { period: RANGE, digest })).rejects.toThrow('August 2026 has 1 open item');
  });

  test('a disclosure is sealed with its tables, apart from its year, and is restated in its own figures', async () => {
    const book = await withBills(monthsFrom('2026-07', 12));
    const [year, subject] = ['2026-07..2027-06', '2026-07..2027-06@nger'];
    await expect(closeYear(book, 'FY2027@nger')).rejects.toThrow('July 2026 is not approved');
    await expect(closeYear(book, 'FY2027@none')).rejects.toThrow(/profile/);
    const { digest } = await book.ask('submit-months', { months: year });
    await book.ask('approve-months', { months: year, digest });
    expect(await closeYear(book, 'FY2027@nger')).toMatchObject({ period: subject, version: 1 });
    expect((await closeOf(book, year)).status).toBe('collecting');

    await rebill(book, 9000, 2);
    expect((await closeYear(book, subject)).version).toBe(2);
    const sealed = await book.read((tx) => getYearVersion(tx, subject, 2));
    expect(sealed.digest).toBe(yearDigest(subject, sealed.months, sealed.disclosure));
    const scope2 = sealed.restatement.figures.find(({ name }) => name === 'Scope 2, location-based');
    expect(scope2.new).toBe(sealed.disclosure.document.exact.emissions.scope2Location);
    expect(Number(scope2.difference)).toBeGreaterThan(0);
  });
});
