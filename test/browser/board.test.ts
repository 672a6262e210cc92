// A meter's region, own factors, cost and the board's report, as their users reach them.

import { PDFParse } from 'pdf-parse';
import { beforeAll, expect, test } from 'vitest';
import { periodName } from '../../domain/shared/wording.ts';
import { bill } from '../support/tables.ts';
import { checkScreen, fill, go, press, sees, sharedApp } from './support.ts';

const app = sharedApp();
const books = app.installation;
const SEP = '2025-09';
const MONTHS = Array.from({ length: 21 }, (_, i) => new Date(Date.UTC(2024, i)).toISOString().slice(0, 7));
const SITES = [
  ['Adelaide rolling mill and finishing works', 'AU-SA', 'AUD', 410000],
  ['Birmingham distribution centre, north hall', 'GB', 'GBP', 95000],
  ['Christchurch cold store and packing shed', 'NZ', 'NZD', 130000],
  ['Dortmund assembly plant and test track', 'DE', 'EUR', 72000],
  ['Edmonton service depot', 'CA-AB', 'CAD', 38000],
];
let [owner] = [];

beforeAll(async () => {
  await books.addMeters(MONTHS[0], ...SITES.map(([site, region]) => ({ meter: region, site, region, to: null })), {
    meter: 'Boilers',
    site: SITES[0][0],
    region: 'AU-SA',
    activity: 'natural-gas',
    to: null,
  });
  const billsOf = (meter, currency, usual) =>
    MONTHS.map((month, i) => {
      const kWh = Math.round(usual * (1 + Math.sin(i * 0.6 + usual) / 5));
      return bill(meter, month, `${meter}-${month}`, kWh, { cost: (kWh * 0.21).toFixed(2), currency });
    });
  await books.import(
    ...SITES.flatMap(([, region, currency, usual]) => billsOf(region, currency, usual)),
    ...billsOf('Boilers', 'AUD', 600000),
  );
  for (const [name, value] of Object.entries({ 'base-year': 'FY2024', target: '42% by FY2030' }))
    await books.api.post('/policies', { name, value, reason: 'Agreed' });
  for (const [name, unit, value] of [
    ['revenue', 'AUD million', '240'],
    ['output', 'tonne', '51000'],
  ])
    for (const year of ['2024', '2025'])
      await books.api.post('/denominators', { name, unit, value, kind: 'total', from: `${year}-01`, to: `${year}-12` });
  await books.close(SEP);
  owner = await app.signIn('owner');
});

test("a month shows its cost, and leads to the board's report, which at its fullest prints on one sheet", async () => {
  await go(owner, 'Periods', periodName(SEP), 'Version 1');
  await sees(owner, 'stated in full for 6 of 6 meters');
  await fill(owner, { 'Cost by': 'By site' });
  await owner.getByRole('region', { name: 'Cost' }).last().getByText(SITES[1][0]).waitFor();
  await checkScreen(owner, 'cost');

  const [report] = await Promise.all([owner.context().waitForEvent('page'), press(owner, 'Board report')]);
  await sees(report, 'Largest movements since September 2024');
  await checkScreen(report, 'board-report');
  const path = process.env.CLOSEBOOK_SCREENSHOTS && 'test-results/screens/board-report.pdf';
  const data = await report.pdf({ preferCSSPageSize: true, path });
  const { total, text } = await new PDFParse({ data }).getText();
  expect(total).toBe(1);
  for (const words of ['Version 1, approved', 'Cost, GBP', 'of revenue', '42% less']) expect(text).toContain(words);
});

test("a meter's region is chosen by country, state and grid", async () => {
  await go(owner, 'Settings', 'Meters');
  await press(owner, 'Add a meter');
  await fill(owner, {
    Meter: 'Lab',
    Site: 'Pittsburgh',
    Activity: 'Electricity',
    Country: 'United States',
    State: 'Pennsylvania',
    Grid: 'RFCW: the Ohio valley, with Pittsburgh and Chicago',
    'In scope from': '2025-10-01',
  });
  await checkScreen(owner, 'region');
  await press(owner, 'Save the meter');
  await sees(owner, 'US-RFCW-PA');
  await books.import(bill('Lab', '2025-10', 'L-1', 1000));
  const { records } = await books.api.get('/periods/2025-10/trace', { meter: 'Lab' });
  expect(records[0].factor.region).toBe('US-RFCW');
});

test('an own factor is replaced, and then withdrawn', async () => {
  const lab = async () => (await books.report('2025-10')).meters.find(({ meter }) => meter === 'Lab').kgCo2e;
  const published = await lab();
  const days = { from: '2025-01-01', to: '2025-12-31' };
  const state = { id: 'state', version: 1, activity: 'electricity', region: 'US-PA', unit: 'kWh', status: 'final' };
  await books.api.post('/factors', { factors: [{ ...state, ...days, kgCo2e: '0.3', source: 'Test' }] });
  await go(owner, 'Settings', 'Factors');
  await press(owner, 'Replace');
  await fill(owner, { 'kg CO₂e': '0.25', 'First day': '2025-07-01' });
  await checkScreen(owner, 'factor-replace');
  await press(owner, 'Replace the factor');
  await sees(owner, 'no longer serves 1 January 2025 to 30 June 2025');
  expect(await lab()).toBe('250');
  await press(owner, 'Close');
  await press(owner, 'Withdraw');
  await fill(owner, { Reason: 'Not ours to use' });
  await press(owner, 'Withdraw the factor');
  await sees(owner, 'state is withdrawn');
  expect(await lab()).toBe(published);
});
