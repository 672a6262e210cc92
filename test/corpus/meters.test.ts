// Public meter files and exports, imported into a ledger, against the figures that came with them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addDays, daysOf, periodsOf } from '../../domain/shared/days.ts';
import { plus } from '../../domain/shared/decimal.ts';
import { contractFrom } from '../../readers/tables/contracts/yaml.ts';
import { open } from '../ledger/support.ts';
import { read, readUnder } from '../unit/tables/read.ts';
import { shared } from './corpus.ts';

const fileOf = (folder, name) => readFileSync(shared(`corpus/meters/${folder}/${name}`));
const truthOf = (folder) => JSON.parse(fileOf(folder, 'truth.json'));

// In kWh, m3 or L. Written here again, so that the product's own table is not the judge.
const BTU = 1055.05585262 / 3.6e6;
const SIZES = {
  Wh: 0.001,
  kWh: 1,
  'kWh (thousand Watt-hours)': 1,
  m3: 1,
  therm: 1e5 * BTU,
  therms: 1e5 * BTU,
  GA: 3.785411784,
  'kBtu (thousand Btu)': 1e3 * BTU,
};

function monthsOf({ by_month, by_month_prorated, periods }) {
  if (!periods) return Object.entries(by_month ?? by_month_prorated);
  return periods.flatMap(({ start, end_exclusive, quantity }) => {
    const days = daysOf({ start, end: addDays(end_exclusive, -1) });
    return days.map((day) => [day.slice(0, 7), quantity / days.length]);
  });
}

async function expectMonths(book, channels, side = 'totals') {
  const months = new Map();
  for (const channel of channels)
    for (const [period, quantity] of monthsOf(channel))
      months.set(period, (months.get(period) ?? 0) + quantity * SIZES[channel.unit]);
  expect(months.size).toBeGreaterThan(0);
  for (const [period, expected] of months) {
    const found = (await book.report(period))[side].reduce((sum, { quantity }) => sum + Number(quantity), 0);
    expect(found, period).toBeCloseTo(expected, 3);
  }
}

/** A ledger whose scope has the meters that these files name. */
async function bookFor(files, timeZone = null, activity = 'electricity') {
  const meters = new Map();
  for (const file of files)
    for (const record of (await read(file, timeZone ?? undefined)).records) {
      const kind = record.activity ?? activity;
      const meter = record.meter ?? kind;
      meters.set(meter, {
        meter,
        activity: kind,
        account: record.meter ? null : (record.account ?? 'Fleet'),
        from: '2000-01-01',
        timeZone,
      });
    }
  const book = await open(...meters.values());
  await book.allocateByDays();
  return book;
}

const questionsLeft = async (book) => (await book.kinds()).filter((kind) => kind !== 'no-factor');

const FEEDS = truthOf('greenbutton');
const feedCases = [
  ...Object.entries(FEEDS.files).flatMap(([name, truth]) => (truth.expect === 'read' ? [[[name], truth]] : [])),
  ...FEEDS.together.flatMap((truth) => [truth.files, truth.files.toReversed()].map((names) => [names, truth])),
];

test.each(feedCases)('Green Button %j', async (names, { channels }) => {
  const files = names.map((name) => fileOf('greenbutton', name));
  const book = await bookFor(files, FEEDS.files[names[0]].time_zone);
  for (const file of files) await book.upload(file);
  expect(await questionsLeft(book)).toEqual([]);
  const [exported, taken] = [true, false].map((is) =>
    channels.filter(({ flow_direction }) => (flow_direction === 19) === is),
  );
  await expectMonths(book, taken);
  if (exported.length > 0) await expectMonths(book, exported, 'fedIn');
});

const TABLES = truthOf('tables').files;

test.each([
  ['portfolio-manager-two-buildings.xlsx', {}],
  ['portfolio-manager-full-download.xlsx', {}],
  ['national-grid-gas-bills.csv', {}],
  ['eversource-gas-utf16.csv', { unit: 'therms', answers: { meter: 'natural-gas' } }],
  ['enedis-load-curve.csv', { answers: {} }],
  ['fluvius-gas-hourly.csv', { unit: 'kWh', activity: 'natural-gas', answers: {} }],
  ['uk-half-hourly-ten-meters.csv', { answers: {} }],
  ['fuel-card-2017-h2.csv', { unit: 'GA', answers: { account: 'Fleet', 'gallons-ga': 'US gal' } }],
])('%s', async (name, { unit, activity, answers }) => {
  const [file, { channels, time_zone }] = [fileOf('tables', name), TABLES[name]];
  const book = await bookFor([file], time_zone, activity);
  await book.upload(file);
  const accept = answers && (await read(file, time_zone)).toConfirm.draft.findings;
  if (answers) await book.decide('confirm', { correction: { answers, accept } });
  expect(await questionsLeft(book)).toEqual([]);
  await expectMonths(
    book,
    channels.filter((channel) => !unit || channel.unit === unit),
  );
});

test('a NEM12 file and its revision give the same figures in either order', async () => {
  const [{ files: names, total_kwh }] = truthOf('nem').together;
  for (const order of [names, names.toReversed()]) {
    const book = await open({ meter: 'NEM1210185', from: '2005-01-01' });
    for (const name of order) await book.upload(fileOf('nem', name));
    const { totals, fedIn } = await book.report('2005-01');
    expect([totals[0].quantity, fedIn[0].quantity]).toEqual([plus(total_kwh.E1, total_kwh.E2), total_kwh.B2]);
  }
});

test('gas that a utility and a broker both bill is raised, and settled in one decision', async () => {
  const name = 'nycha-heating-gas-bronx.csv';
  const { billed_twice, sum_of_all_rows } = TABLES[name];
  const contract = contractFrom(`
id: housing-gas
title: Heating gas
columns:
  Development_Name: text
  Location: text
  Vendor_Name: text
  Meter_Number: text
  UMIS_BILL_ID: text
  Service_Start_Date: date
  DATE: date
  Consumption_Therms: number
  Estimated: { type: text, optional: true }
grain: bill
endDates: as-shown
map:
  - name: Name each meter by its site, and a damaged number by its vendor
    derive:
      Meter: >-
        "Development_Name" || ' ' || coalesce("Location", '') || ' | ' ||
        CASE WHEN "Meter_Number" LIKE '%E+%' THEN "Vendor_Name" ELSE "Meter_Number" END
  - name: Mark estimates
    lookup: { column: Estimated, into: Quality, values: { N: actual, Y: estimated } }
records:
  meter: Meter
  supplier: Vendor_Name
  invoice: UMIS_BILL_ID
  start: Service_Start_Date
  end: DATE
  quantity: Consumption_Therms
  quality: Quality
  unit: { value: therm }
  activity: { value: natural-gas }
`);
  const file = fileOf('tables', name);
  const reading = await readUnder(contract, file);
  const meters = [...new Set(reading.records.map(({ meter }) => meter))];
  const book = await open(
    ...meters.map((meter) => ({ meter, site: meter.split(' | ')[0], activity: 'natural-gas', from: '2018-01-01' })),
  );
  await book.allocateByDays();
  await book.ask('add-contract', { contract });
  await book.upload(file);
  const twice = (await book.items()).filter(({ choices }) => choices.includes('link-accounts'));
  expect(twice).toHaveLength(billed_twice.pairs);

  await book.ask('decide', {
    items: twice.map(({ id }) => id),
    choice: 'duplicate',
    reason: 'The broker bills the same gas',
  });
  expect((await book.items()).filter(({ choices }) => choices.includes('link-accounts'))).toEqual([]);
  // The other questions are about the broker's several meters under one damaged number. Kept, all the rest counts.
  const others = async () => (await book.items()).filter(({ kind }) => kind !== 'no-factor').map(({ id }) => id);
  for (let items = await others(); items.length > 0; items = await others())
    await book.ask('decide', { items, choice: 'keep-both', reason: 'Separate meters' });
  let kWh = 0;
  for (const period of periodsOf({ start: '2018-01-01', end: '2020-12-31' }))
    kWh += Number((await book.report(period)).totals[0].quantity);
  expect(kWh / SIZES.therm).toBeCloseTo(sum_of_all_rows - billed_twice.therms, 2);
});
