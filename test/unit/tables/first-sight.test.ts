import { expect, test } from 'vitest';
import { asked, lines, read } from './read.ts';
import { BILLS, REGISTERS } from './samples/bills.ts';
import { DELIVERIES } from './samples/deliveries.ts';
import { INTERVALS } from './samples/intervals.ts';
import { LOGGERS } from './samples/loggers.ts';
import { confirmed } from './samples/outcome.ts';

test.each(Object.entries({ ...BILLS, ...REGISTERS, ...DELIVERIES, ...INTERVALS, ...LOGGERS }))(
  '%s is read under the contract proposed for it',
  async (_, [file, totals, days, answers]) => {
    const { said, ...result } = await confirmed(await file, answers);
    expect(result, said).toMatchObject({ outcome: 'parsed', totals, days });
  },
);

test('a quantity in thousands of a unit is asked about', async () => {
  const reading = await read(lines('Meter,From,To,Usage (thousand kWh)', 'A,2026-07-01,2026-07-31,12'));
  expect(asked(reading)).toEqual(['unit']);
});
