// A figure across the months of a year. Only complete months are averaged, ranked or compared:
// a month that is short of a bill would otherwise pass for the best of the year.
import { z } from 'zod';
import { coverageOf, isGap, type MeterFigures } from '../close/coverage.ts';
import { totalEmissions } from '../emissions/headline.ts';
import { totalsOf } from '../emissions/totals.ts';
import { traitsOf } from '../meters/activity.ts';
import { byText, groupsOf, unique } from '../shared/collections.ts';
import { lengthOf, type Period, spanOf } from '../shared/days.ts';
import { compare, type Decimal, divide, minus, sum, sumKnown, times } from '../shared/decimal.ts';

const pointSchema = z.object({
  value: z.string().nullable(),
  estimated: z.string().nullable().describe('The part of the value that is estimated.'),
  provisional: z.string().nullable().describe('The part that rests on provisional factors.'),
  due: z.boolean().describe('Whether any meter behind it should have a figure by now.'),
  complete: z.boolean().describe('Whether every meter behind it has a figure for all its days, with nothing held.'),
});
type Point = z.infer<typeof pointSchema>;

export const monthFiguresSchema = z.object({ period: z.string(), coverage: z.string(), complete: z.boolean() });
export interface MonthFigures extends z.infer<typeof monthFiguresSchema> {
  heldInPart: string[];
  emissions: Record<'total' | 'scope1' | 'scope2Location' | 'scope2Market', Point>;
  consumption: (Point & { activity: string; unit: string })[];
}

const extremeSchema = z.object({ period: z.string(), value: z.string() }).nullable();
export const trendSchema = z.object({
  months: z.array(pointSchema.extend({ period: z.string(), lastYear: pointSchema })),
  total: z.string().nullable(),
  estimated: z.string().nullable(),
  provisional: z.string().nullable(),
  dailyAverage: z.string().nullable().describe('Of complete months, as are the lowest and the highest.'),
  lowest: extremeSchema,
  highest: extremeSchema,
  againstLastYear: z
    .object({ percent: z.string(), months: z.number() })
    .nullable()
    .describe('Over the months that are complete in both years.'),
});
export type Trend = z.infer<typeof trendSchema>;

const NOTHING: Point = { value: null, estimated: null, provisional: null, due: false, complete: false };

const allIn = (meters: readonly MeterFigures[]): boolean =>
  meters.length > 0 && !meters.some(({ summary }) => isGap(summary.state) || summary.state === 'pending');
const allCalculated = (meters: readonly MeterFigures[]): boolean =>
  allIn(meters) && meters.every(({ summary }) => summary.consumed.every(({ uncalculated }) => uncalculated === null));

export function monthFiguresOf(period: Period, meters: readonly MeterFigures[]): MonthFigures {
  const { emissions, estimated, provisional, totals, scopeCoverage, heldInPart } = totalsOf(meters);
  const point = (value: Decimal | null, guessed: Decimal | null, unsure: Decimal | null, scope?: number): Point => {
    const behind = meters.filter(({ meter }) => !scope || traitsOf(meter.activity).scope === scope);
    return { value, estimated: guessed, provisional: unsure, due: behind.length > 0, complete: allCalculated(behind) };
  };
  return {
    period,
    coverage: coverageOf(meters).line,
    complete: allIn(meters),
    heldInPart,
    emissions: {
      total: point(
        totalEmissions({ emissions, scopeCoverage }),
        sumKnown([estimated.scope1, estimated.scope2Location]),
        sumKnown([provisional.scope1, provisional.scope2Location]),
      ),
      scope1: point(emissions.scope1, estimated.scope1, provisional.scope1, 1),
      scope2Location: point(emissions.scope2Location, estimated.scope2Location, provisional.scope2Location, 2),
      scope2Market: point(emissions.scope2Market, null, provisional.scope2Market, 2),
    },
    consumption: totals.map(({ activity, unit, quantity, estimated }) => ({
      activity,
      unit,
      value: quantity,
      estimated,
      provisional: null,
      due: true,
      complete: allIn(meters.filter(({ meter }) => meter.activity === activity)),
    })),
  };
}

function trendOf(
  thisYear: readonly MonthFigures[],
  lastYear: readonly MonthFigures[],
  pick: (month: MonthFigures) => Point | undefined,
): Trend {
  const pointOf = (month: MonthFigures | undefined): Point => pointSchema.parse((month && pick(month)) ?? NOTHING);
  const months = thisYear.map((month, i) => ({
    period: month.period,
    ...pointOf(month),
    lastYear: pointOf(lastYear[i]),
  }));
  const complete = months.flatMap(({ period, value, complete }) => (complete && value ? { period, value } : []));
  const ranked = complete.toSorted((a, b) => compare(a.value, b.value));
  const days = complete.reduce((count, { period }) => count + lengthOf(spanOf(period)), 0);
  const both = months.filter((month) => month.complete && month.lastYear.complete);
  const [now, then] = [
    sum(both.map(({ value }) => value ?? '0')),
    sum(both.map(({ lastYear }) => lastYear.value ?? '0')),
  ];
  return {
    months,
    total: sumKnown(months.map(({ value }) => value)),
    estimated: sumKnown(months.map(({ estimated }) => estimated)),
    provisional: sumKnown(months.map(({ provisional }) => provisional)),
    dailyAverage: days > 0 ? divide(sum(complete.map(({ value }) => value)), days) : null,
    lowest: ranked[0] ?? null,
    highest: ranked.at(-1) ?? null,
    againstLastYear:
      then === '0' ? null : { percent: divide(times(minus(now, then), 100), then, 1), months: both.length },
  };
}

export function trendsOf(
  thisYear: readonly MonthFigures[],
  lastYear: readonly MonthFigures[],
): {
  heldInPart: string[];
  emissions: Record<keyof MonthFigures['emissions'], Trend>;
  consumption: (Trend & { activity: string; unit: string })[];
} {
  const of = (name: keyof MonthFigures['emissions']): Trend =>
    trendOf(thisYear, lastYear, ({ emissions }) => emissions[name]);
  const keyOf = ({ activity, unit }: { activity: string; unit: string }): string => `${activity} ${unit}`;
  const measured = [...thisYear, ...lastYear]
    .flatMap(({ consumption }) => consumption)
    .filter(({ value }) => value !== null);
  return {
    heldInPart: unique(thisYear.flatMap((month) => month.heldInPart)).sort(),
    emissions: {
      total: of('total'),
      scope1: of('scope1'),
      scope2Location: of('scope2Location'),
      scope2Market: of('scope2Market'),
    },
    consumption: groupsOf(measured.sort(byText(keyOf)), keyOf).map(([first]) => ({
      activity: first.activity,
      unit: first.unit,
      ...trendOf(thisYear, lastYear, ({ consumption }) => consumption.find((each) => keyOf(each) === keyOf(first))),
    })),
  };
}
