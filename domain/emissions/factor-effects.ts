// What a change of factors does to each month, and who must settle a provisional one.

import { z } from 'zod';
import { placeInYear } from '../close/range.ts';
import type { Meter } from '../meters/meter.ts';
import { personSchema } from '../shared/access.ts';
import { addMonths, type Day, daySchema, type Period, spanOf } from '../shared/days.ts';
import { type Decimal, sumKnown } from '../shared/decimal.ts';
import { shareByDays } from './allocation.ts';
import { emissionsOf } from './emissions.ts';
import type { FactorBook } from './factor.ts';
import { isConsumed, type Line } from './meter-month.ts';

/** The same quantities at other factors. */
export function reprice(lines: readonly Line[], meter: Meter, book: FactorBook): Line[] {
  return lines.flatMap((line) => {
    if (!isConsumed(line)) return line;
    return book.over(meter, line.unit, line).map(({ factor, ...days }) => {
      const quantity = shareByDays(line.quantity, line, days);
      return { ...line, ...days, quantity, provisional: undefined, ...emissionsOf(quantity, factor) };
    });
  });
}

export const kgCo2eOf = (lines: readonly Line[]): Decimal | null => sumKnown(lines.map((line) => line.kgCo2e));

export const effectSchema = z.object({
  period: z.string(),
  meters: z.number().describe('How many meters take another factor.'),
  before: z.string().nullable().describe('Their Scope 1 plus location-based Scope 2, in kg CO2e.'),
  after: z.string().nullable(),
  kgCo2e: z.string().describe('The signed difference.'),
  marketKgCo2e: z.string().describe('The signed difference in market-based Scope 2.'),
  approvedVersion: z.number().nullable().describe('This version stays as it is. Only the latest view moves.'),
});
export type Effect = z.infer<typeof effectSchema>;

export const factorChangeSchema = z.object({
  at: z.string(),
  by: personSchema.nullable().describe('Null for an upgrade.'),
  factors: z.array(z.string()).describe('The factors that came into use, as id@version.'),
  effects: z.array(effectSchema),
});
export type FactorChange = z.infer<typeof factorChangeSchema>;

export const assignmentSchema = z.object({
  factor: z.string().min(1).max(200),
  owner: z.string().trim().min(1).max(200),
  due: daySchema,
});
export type Assignment = z.infer<typeof assignmentSchema>;

/** A provisional factor should be settled before its year is reported: by the end of the month after that year. */
export const usualDueDay = (firstUse: Period, yearStart: number): Day =>
  spanOf(addMonths(placeInYear(firstUse, yearStart).year.slice(9), 1)).end;
