import { expect, test } from 'vitest';
import { asked, lines, read, said } from './read.ts';
import { BILLS, REGISTERS } from './samples/bills.ts';
import { DELIVERIES } from './samples/deliveries.ts';
import { INTERVALS } from './samples/intervals.ts';
import { DOUBTFUL, SURE } from './samples/kept.ts';
import { LOGGERS } from './samples/loggers.ts';
import { confirmed, totalsOf } from './samples/outcome.ts';

test.each(Object.entries({ ...BILLS, ...REGISTERS, ...DELIVERIES, ...INTERVALS, ...LOGGERS }))(
  '%s is read under the contract proposed for it',
  async (_, [file, totals, days, answers]) => {
    const { said, ...result } = await confirmed(await file, answers);
    expect(result, said).toMatchObject({ outcome: 'parsed', totals, days });
  },
);

test('a quantity in thousands of a unit is asked about', async () => {
  const reading = await read(lines('Meter,From,To,Usage (thousand kWh)', 'A,2026-07-01,2026-07-31,12'));
  expect(asked(reading)).toEqual(['scale-1']);
});

test.each(Object.entries(SURE))('%s is read with no doubt about its figures', async (_, [file, totals, days]) => {
  const reading = await read(await file);
  const dates = reading.records.flatMap(({ start, end }) => [start, end]).sort();
  const doubts = reading.doubts?.filter(({ about }) => about !== 'meter');
  expect([totalsOf(reading.records).join(', '), `${dates[0]}..${dates.at(-1)}`, doubts], said(reading)).toEqual([
    totals,
    days,
    [],
  ]);
  for (const reason of Object.values(reading.toConfirm.draft.contract.otherColumns))
    expect(reason).not.toBe('it has no part');
});

test.each(Object.entries(DOUBTFUL))('%s is a doubt', async (_, [file, id]) => {
  const reading = await read(await file);
  expect(asked(reading), said(reading)).toContain(id);
});
