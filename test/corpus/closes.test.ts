// Real bills and meter files, through the real server, to approved months.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { round } from '../../domain/shared/decimal.ts';
import { sharedInstallation } from '../support/installation.ts';
import { shared } from './corpus.ts';

const books = sharedInstallation();
const send = async (folder, ...names) =>
  (
    await books.upload(
      Object.fromEntries(names.map((name) => [name, readFileSync(shared(`corpus/${folder}/${name}`))])),
    )
  ).documents.map(({ outcome }) => outcome);
const questions = async (period) => (await books.items(period)).map(({ kind }) => kind);

beforeAll(async () => {
  await books.api.post('/policies', { name: 'allocation', value: 'days', reason: 'Agreed' });
  const factor = { id: 'own', version: 1, activity: 'electricity', region: 'AU', unit: 'kWh', kgCo2e: '0.5' };
  await books.api.post('/factors', {
    factors: [{ ...factor, from: '2010-01-01', to: '2024-12-31', source: 'Test', status: 'final' }],
  });
});

test('a month of solar meter data closes with what was fed in kept apart', async () => {
  await books.addMeters('2023-03', { meter: 'NMI1234567' });
  await send('meters/nem', 'nem12-solar-month.csv');
  expect(await books.report('2023-03', { version: await books.close('2023-03') })).toMatchObject({
    totals: [{ quantity: '270.738' }],
    fedIn: [{ quantity: '589.172' }],
  });
});

test('one confirmed bill teaches the next two, and their months trace back to the pages', async () => {
  await books.addMeters('2023-11', { meter: '301108936', to: '2024-02-29' });
  expect(await send('invoices', 'ppl-1.pdf')).toEqual(['needs-review']);
  await books.decide((await books.items())[0], 'confirm');
  expect(await send('invoices', 'ppl-2.pdf', 'ppl-3.pdf')).toEqual(['parsed', 'parsed']);

  for (const [period, kWh, sources] of [
    ['2023-12', '4976.19', ['ppl-1.pdf 5500', 'ppl-2.pdf 5500']],
    ['2024-01', '4642.857', ['ppl-2.pdf 5500', 'ppl-3.pdf 4000']],
  ]) {
    const version = await books.close(period);
    expect(round((await books.report(period, { version })).totals[0].quantity, 3)).toBe(kWh);
    const { records } = await books.api.get(`/periods/${period}/trace`, { meter: '301108936', version });
    expect(records.map(({ document, quantity }) => `${document.name} ${quantity}`)).toEqual(sources);
    expect(records.map(({ place }) => place.box.length)).toEqual([4, 4]);
  }
});

test("a network's invoice and a retailer's count their energy once", async () => {
  await books.addMeters('2018-02', { meter: '112233' });
  await send('invoices', 'elnat.xml', 'el-handlarn.xml');
  expect(await books.standing('2018-02', '112233')).toBe('pending 1701');
  await books.decide((await books.items('2018-02'))[0], 'link-accounts');
  expect([await books.standing('2018-02', '112233'), await questions('2018-02')]).toEqual(['actual 1701', []]);
});

test('one invoice in two syntaxes counts once', async () => {
  await books.addMeters('2014-08', { meter: '871694831000290806' });
  await send('invoices', 'enexis-1.xml', 'enexis-2.xml');
  expect([await books.standing('2014-08', '871694831000290806'), await questions('2014-08')]).toEqual([
    'actual 16000',
    [],
  ]);
});

test('of two reversals of one invoice, only one applies', async () => {
  await books.addMeters('2022-06', { meter: '9000074677', to: '2022-07-31' });
  await send('invoices', 'grey-roo-1.xml', 'grey-roo-3.xml', 'grey-roo-4.xml');
  expect(await questions('2022-06')).toEqual(['unmatched-credit']);
  await books.decide((await books.items('2022-06'))[0], 'reject');
  expect(await books.standing('2022-06', '9000074677')).toBe('missing null');
});
