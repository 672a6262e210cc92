// Revenue, output, floor area and the like, by which emissions and energy are divided.
import { z } from 'zod';
import { groupsOf } from '../shared/collections.ts';
import { intersects, lengthOf, type Period, periodSchema, type Span, spanOf, without } from '../shared/days.ts';
import { type Decimal, divide, isNegative, sum, times } from '../shared/decimal.ts';
import { quantitySchema } from '../shared/fields.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { periodName } from '../shared/wording.ts';

export const denominatorSchema = z.object({
  name: z.string().trim().min(1).max(100).describe('Such as revenue, output or floor area.'),
  from: periodSchema,
  to: periodSchema,
  value: quantitySchema.nullable().describe('Null takes back the figure for these months.'),
  unit: z.string().trim().min(1).max(40).optional().describe('Such as "AUD million". As before, if left out.'),
  kind: z
    .enum(['total', 'level'])
    .optional()
    .describe('Months of a total, such as revenue, add up. Those of a level, such as area, are averaged.'),
  country: z
    .string()
    .regex(/^[A-Z]{2}$/, 'must be a country such as GB')
    .optional()
    .describe("Present where it is for one country's operations only."),
});
export type DenominatorInput = z.infer<typeof denominatorSchema>;
export type Denominator = DenominatorInput & Required<Pick<DenominatorInput, 'unit' | 'kind'>>;

const daysOf = ({ from, to }: Pick<Denominator, 'from' | 'to'>): Span => ({
  start: spanOf(from).start,
  end: spanOf(to).end,
});
const seriesOf = ({ name, country }: DenominatorInput): string => `${nameKey(name)}|${country ?? ''}`;

/** Of a history, oldest first, the last word on each run of months. */
export const standingOf = <T extends Denominator>(history: readonly T[]): T[] =>
  [...new Map(history.map((each) => [seriesOf(each) + each.from + each.to, each])).values()].filter(
    ({ value }) => value !== null,
  );

const LEVELS = /area|staff|employee|headcount|fte|beds|rooms/i;

/** Completes a figure from its series, and refuses one that could not be added to the others. */
export function denominatorOf(input: DenominatorInput, standing: readonly Denominator[]): Denominator {
  const { from, to, value } = input;
  const series = standing.filter((each) => seriesOf(each) === seriesOf(input));
  const others = series.filter((each) => each.from !== from || each.to !== to);
  const [known, name] = [series[0], series[0]?.name ?? input.name];
  const unit = input.unit ?? known?.unit;
  const kind = input.kind ?? known?.kind ?? (LEVELS.test(name) ? 'level' : 'total');
  const refuse = (message: string): Refusal => new Refusal('invalid', message);
  if (to < from) throw refuse('The last month is before the first.');
  if (value === null && others.length === series.length) throw refuse(`There is no ${name} for just these months.`);
  if (value && isNegative(value)) throw refuse(`${name} cannot be below zero.`);
  if (!unit) throw refuse(`Give the unit of ${name}, such as "AUD million" or "m2".`);
  if (others.some((each) => each.unit !== unit || each.kind !== kind))
    throw refuse(`Other months of ${name} are a ${known?.kind} in ${known?.unit}. Give these the same way.`);
  const clash = others.find((each) => intersects(daysOf(each), daysOf(input)));
  if (clash)
    throw refuse(
      `${name} already has a figure for ${periodName(clash.from)} to ${periodName(clash.to)}. Take it back first.`,
    );
  return { ...input, name, unit, kind };
}

export interface Denominated {
  name: string;
  unit: string;
  value: Decimal;
}

/** Those that are known for exactly these months. A year's total is never spread over its months. */
export function denominatorsOver(
  standing: readonly Denominator[],
  from: Period,
  to: Period,
  country?: string,
): Denominated[] {
  const days = daysOf({ from, to });
  const touching = standing.filter((each) => each.country === country && intersects(daysOf(each), days));
  return groupsOf(touching, seriesOf).flatMap((series) => {
    const { name, unit, kind } = series[0];
    if (without(days, series.map(daysOf)).length > 0) return [];
    if (kind === 'total') {
      const within = series.every((each) => each.from >= from && each.to <= to);
      return within ? { name, unit, value: sum(series.map(({ value }) => value ?? '0')) } : [];
    }
    const weighted = series.map((each) => {
      const common = { from: each.from > from ? each.from : from, to: each.to < to ? each.to : to };
      return times(each.value ?? '0', lengthOf(daysOf(common)));
    });
    return { name, unit, value: divide(sum(weighted), lengthOf(days)) };
  });
}
