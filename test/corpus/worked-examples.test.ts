// The publishers' worked examples for Scope 1 and 2, from their inputs, through import, calculation and approval.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { scope1ByGas } from '../../domain/audit/pack/gases.ts';
import { loadPack } from '../../exports/pack.ts';
import { yearReportOf } from '../../queries/years.ts';
import { agree, billFor, monthsFrom, openWith } from '../ledger/accounting.ts';
import { shared } from './corpus.ts';

const ROWS = parse(readFileSync(shared('factors/worked-examples.csv')), { columns: true });

function example(id) {
  const rows = ROWS.filter(({ example_id }) => example_id === id);
  const kg = (result) => Number(rows.find((row) => row.result === result).recomputed) * 1000;
  return { inputs: JSON.parse(rows[0].inputs), note: rows[0].note, kg };
}

test('NGA example 4: pipeline gas, gas by gas', async () => {
  const { inputs, kg } = example('nga2025-4');
  const book = await openWith({ activity: 'natural-gas' });
  await book.import(billFor('M', '2025-09', inputs.GJ, { unit: 'GJ' }));
  await book.close('2025-09');
  expect(Number((await book.report('2025-09', 1)).emissions.scope1)).toBeCloseTo(kg('scope 1+3') - kg('scope 3'), 6);
  const gases = scope1ByGas((await loadPack(book.context.db, '2025-09')).months);
  expect(gases.map(([gas, kgCo2e]) => [gas, Number(kgCo2e)])).toEqual(
    ['CO2', 'CH4', 'N2O'].map((gas) => [gas, expect.closeTo(kg(`scope 1 ${gas}`), 6)]),
  );
});

test('NGA example 2: market-based Scope 2', async () => {
  const { inputs, note } = example('nga2025-2');
  const book = await openWith();
  await agree(book, 'allocation', 'days');
  await book.import({ meter: 'M', start: '2024-07-01', end: '2025-06-30', quantity: inputs.kWh, unit: 'kWh' });
  const months = monthsFrom('2024-07', 12);
  const claim = { meter: 'M', market: 'AU', vintage: 2025, from: months[0], to: months[11], evidence: 'Example 2' };
  await book.ask('claim-certificates', { ...claim, first: 'A1', last: `A${inputs.certificates_surrendered_MWh}` });
  const created = { kind: 'created', first: 'B1', last: `B${inputs.certificates_created_onsite_MWh}` };
  await book.ask('claim-certificates', { ...claim, ...created });
  const { emissions } = await book.read((tx) => yearReportOf(tx, '2024-07..2025-06', undefined, book.users.owner));
  expect(note).toContain('6839.61165 t');
  expect(emissions.scope2Market).toBe('6839611.65');
});

test('NGA example 7: the CO2 of diesel for transport', async () => {
  const { inputs, kg } = example('nga2025-7');
  const book = await openWith({ activity: 'diesel', use: 'transport' });
  await book.import({ meter: 'M', start: '2025-09-03', quantity: inputs.kL, unit: 'kL' });
  await book.close('2025-09');
  const [[gas, kgCo2e]] = scope1ByGas((await loadPack(book.context.db, '2025-09')).months);
  expect([gas, Number(kgCo2e)]).toEqual(['CO2', expect.closeTo(kg('scope 1 CO2'), 6)]);
});

test("NGA example 8: a split system's leakage of 3.5% a year", async () => {
  const { inputs, kg } = example('nga2025-8');
  const book = await openWith({ activity: `refrigerant-${inputs.refrigerant.toLowerCase()}` });
  await book.import({ meter: 'M', start: '2025-09-03', quantity: inputs.charge_kg * 35, unit: 'g' });
  expect(Number((await book.report('2025-09')).emissions.scope1)).toBeCloseTo(kg('scope 1'), 6);
});
