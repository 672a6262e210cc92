import { describe, expect, test } from 'vitest';
import { monthsOfMeters, rowOf, writeMonths } from '../../db/figures.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill, estimate } from '../support/tables.ts';

const books = sharedInstallation();
const submit = (period) => books.as('reviewer').post(`/periods/${period}/submit`);

describe('reconciliation stops the close', () => {
  const spoil = (change) => async (tx, where) => {
    const [month] = await monthsOfMeters(tx, [where.meter], [where.period]);
    change(month);
    await writeMonths(tx, [rowOf(month)], []);
  };
  const FAULTS = [
    [
      '2026-01',
      'a wrong line',
      spoil(({ lines }) => Object.assign(lines[0], { quantity: '901' })),
      /gives 1,001 kWh consumed, but the accepted records give 1,000/,
    ],
    [
      '2026-02',
      'a wrong total',
      spoil(({ summary }) => Object.assign(summary, { kgCo2e: '22' })),
      /gives 22 kg CO2e, but the accepted records give 220/,
    ],
    ['2026-03', 'a lost line', spoil(({ lines }) => lines.pop()), /gives 900 kWh consumed/],
    [
      '2026-04',
      'a lost month',
      (tx, where) => tx('meter_months').where(where).delete(),
      /neither counted nor set aside/,
    ],
  ];

  test.each(FAULTS)('%s: on %s, until the figures are rebuilt', async (period, _, damage, message) => {
    const meter = `M${period}`;
    await books.addMeters(period, { meter });
    const imported = await books.import(
      estimate(meter, period, 5000),
      bill(meter, period, 'I', 900),
      bill(meter, period, 'I', 100, { line: 2 }),
    );
    expect(imported.mismatches).toEqual([]);
    await books.inDatabase((tx) => damage(tx, { period, meter }));
    await expect(submit(period)).rejects.toMatchObject({
      code: 'not-reconciled',
      message: expect.stringMatching(message),
    });
    expect((await books.report(period)).mismatches).not.toEqual([]);
    await books.api.post('/rebuild');
    await expect(submit(period)).resolves.toMatchObject({ status: 'in-review' });
  });
});

test('the database refuses to change or delete a fact', async () => {
  const period = '2026-05';
  await books.addMeters(period, { meter: 'Fixed' });
  await books.api.post('/policies', { name: 'allocation', value: 'days', reason: 'Agreed' });
  const factor = {
    id: 'own',
    version: 1,
    activity: 'electricity',
    region: 'AU',
    from: '2026-05-01',
    to: '2026-05-31',
    unit: 'kWh',
    kgCo2e: '1',
    source: 'Test',
    status: 'final',
  };
  await books.api.post('/factors', { factors: [factor] });
  await books.import(bill('Fixed', period, 'F', 1), bill('Fixed', period, 'F', 2));
  await books.decide((await books.items(period))[0], 'use-new');
  await books.close(period);

  const facts = [
    'documents',
    'deliveries',
    'readings',
    'records',
    'decisions',
    'meter_revisions',
    'factors',
    'policies',
    'close_events',
    'snapshots',
    'snapshot_meters',
    'versions',
  ];
  for (const table of facts) {
    const row = await books.inDatabase((tx) => tx(table).first());
    const [column, value] = Object.entries(row).at(-1);
    await expect(books.inDatabase((tx) => tx(table).update({ [column]: value }))).rejects.toThrow(
      `${table} is append-only`,
    );
    await expect(books.inDatabase((tx) => tx(table).delete())).rejects.toThrow(`${table} is append-only`);
  }
});
