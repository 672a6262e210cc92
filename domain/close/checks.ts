// Warnings about a meter's month. They hold nothing back.

import { z } from 'zod';
import { asCounted, coveringLines, type Entry, lookupIn } from '../emissions/meter-month.ts';
import { dailyUse, type History, lastYear, recentMonths, type Usage, usageOf } from '../emissions/usage.ts';
import { isMetered } from '../meters/activity.ts';
import { expectedDays } from '../meters/meter.ts';
import { type LedgerRecord, recordName } from '../records/record.ts';
import { groupsOf } from '../shared/collections.ts';
import {
  addDays,
  addMonths,
  type Day,
  hull,
  lengthOf,
  type Period,
  type Span,
  spanOf,
  union,
  without,
} from '../shared/days.ts';
import { abs, compare, type Decimal, divide, isNegative, isPositive, minus, sum, times } from '../shared/decimal.ts';
import { CHECK_DEFAULTS, type Policies } from '../shared/policy.ts';
import { CHECK_NAMES } from '../shared/terms.ts';
import { amount, capitalised, dayName, figure, listed, periodName, spanName } from '../shared/wording.ts';
import type { MeterEvidence } from './snapshot.ts';

export type CheckKind = keyof typeof CHECK_NAMES;

export const checkSchema = z.object({
  check: z.enum(Object.keys(CHECK_NAMES) as [CheckKind]),
  meter: z.string(),
  site: z.string(),
  status: z.enum(['passed', 'flagged', 'not-checked']),
  message: z.string(),
});
export type Check = z.infer<typeof checkSchema>;

/** A flagged check, as a submission and a version record it. */
export const warningSchema = checkSchema.omit({ status: true });
export type Warning = z.infer<typeof warningSchema>;

export const warningsAmong = (checks: readonly Check[]): Warning[] =>
  checks.filter(({ status }) => status === 'flagged').map(({ status: _, ...warning }) => warning);

export interface Surroundings {
  period: Period;
  today: Day;
  history: History;
  policies: Policies;
  /** The records of the meter that count in the month before. */
  earlier: readonly LedgerRecord[];
}

interface Subject extends MeterEvidence, Surroundings {
  limits: Record<keyof typeof CHECK_DEFAULTS, Decimal>;
  /** The consumption that counts. */
  counted: { record: LedgerRecord; entry: Entry }[];
}

type Finding = [status: Check['status'], message: string];

const percent = (difference: Decimal, base: Decimal): string =>
  `${figure(divide(times(abs(difference), 100), base), 1)}%`;
const exceeds = (difference: Decimal, base: Decimal, limit: Decimal): boolean =>
  compare(times(abs(difference), 100), times(base, limit)) > 0;

/** Small in its own unit and in kg CO2e alike, since a few kg of refrigerant are tonnes. */
function isSmall(difference: Decimal, { limits, lines }: Subject): boolean {
  const sizes = [difference, ...lines.map(({ rate }) => times(difference, rate ?? '0'))];
  return sizes.every((size) => compare(abs(size), limits['check-quiet']) < 0);
}

function against(subject: Subject, months: readonly Usage[], absent: string): Finding {
  const { meter, period, summary, limits, lines } = subject;
  const usage = usageOf(meter, period, summary);
  if (meter.occasional) return ['not-checked', 'Its deliveries are occasional.'];
  if (!usage || summary.state === 'pending' || lines.some(({ later }) => later))
    return ['not-checked', 'The month has no settled figure.'];
  if (months[0]?.unit !== usage.unit) return ['not-checked', absent];
  const [now, then] = [dailyUse([usage]), dailyUse(months)];
  const difference = minus(now, then);
  const when = listed(months.map((month) => periodName(month.period)));
  const size = isPositive(then)
    ? `${percent(difference, then)} ${isNegative(difference) ? 'below' : 'above'}`
    : 'against';
  const told = `${amount(divide(now, 1, 1), usage.unit)} a day, ${size} the ${figure(then, 1)} of ${when}.`;
  if (!exceeds(difference, then, limits[isNegative(difference) ? 'check-fall' : 'check-rise'])) return ['passed', told];
  return isSmall(times(difference, usage.days), subject)
    ? ['passed', `${told} The amount is small.`]
    : ['flagged', told];
}

/** Stands in for the last bill where whole months have had none since. */
function lastCovered({ period, history }: Subject): Span[] {
  const covered = [...history].filter(([, { consumed }]) => consumed.length > 0).map(([month]) => month);
  const last = covered.sort().at(-1);
  return last && last < addMonths(period, -1) ? [spanOf(last)] : [];
}

function gapBetweenBills(subject: Subject): Finding {
  const { meter, period, counted, earlier } = subject;
  const own = counted.map(({ record }) => record);
  if (!isMetered(meter.activity)) return ['not-checked', 'Deliveries cover no days.'];
  if (own.length === 0) return ['not-checked', 'The month has no bill.'];
  const all = [...(earlier.length > 0 ? earlier : lastCovered(subject)), ...own];
  // A gap belongs to the month in which the next bill starts, and to one that it lies in.
  const gaps = without(hull(all), all).filter(({ end }) => addDays(end, 1) >= spanOf(period).start);
  return gaps.length > 0
    ? ['flagged', `Nothing covers ${listed(gaps.map(spanName))}, between two bills.`]
    : ['passed', 'No days lie between its bills.'];
}

function futureEnd({ counted, today }: Subject): Finding {
  const actual = counted.map(({ record }) => record).filter(({ quality }) => quality === 'actual');
  if (actual.length === 0) return ['not-checked', 'The month has no actual figure.'];
  const ahead = actual.find(({ end }) => end > today);
  return ahead
    ? [
        'flagged',
        `${capitalised(recordName(ahead))} is given as actual, but ends on ${dayName(ahead.end)}, which is still to come.`,
      ]
    : ['passed', 'No actual figure ends in the future.'];
}

function zero(subject: Subject): Finding {
  const { meter, period, summary, history, lines } = subject;
  if (!isMetered(meter.activity)) return ['not-checked', 'A month without deliveries is usual.'];
  if (summary.consumed.length === 0 || lines.some(({ later }) => later))
    return ['not-checked', 'The month has no figure.'];
  if (summary.consumed.some(({ quantity }) => quantity !== '0')) return ['passed', 'Something was used.'];
  const recent = recentMonths(meter, period, history);
  const usual =
    recent.length > 0 ? times(dailyUse(recent), lengthOf(expectedDays(meter, period) ?? spanOf(period))) : null;
  return usual && usual !== '0' && isSmall(usual, subject)
    ? ['passed', 'Nothing was used, but the usual amount is small.']
    : ['flagged', 'Nothing was used, although the meter is in scope. If the site has closed, end the meter.'];
}

function estimatesRunning({ period, summary, history, limits }: Subject): Finding {
  if (summary.consumed.length === 0) return ['not-checked', 'The month has no figure.'];
  const isEstimated = (back: number): boolean =>
    (back === 0 ? summary : history.get(addMonths(period, -back)))?.consumed.some(
      ({ estimated, quantity }) => isPositive(estimated) && compare(times(estimated, 2), quantity) >= 0,
    ) ?? false;
  let months = 0;
  while (isEstimated(months)) months += 1;
  if (months >= Number(limits['check-estimates']))
    return [
      'flagged',
      `It has been mostly estimated since ${periodName(addMonths(period, 1 - months))}. Ask for an actual reading.`,
    ];
  return ['passed', months === 0 ? 'The month is mostly actual.' : `This is estimate ${months} in a row.`];
}

function meterData(subject: Subject): Finding {
  const bills = groupsOf(
    subject.counted.filter(({ record, entry }) => record.quality === 'actual' && entry.metered && !entry.standalone),
    ({ record }) => record.start + record.end,
  );
  const spans = bills.map(([{ record }]) => record);
  const days = (some: readonly Span[]): number => some.reduce((all, span) => all + lengthOf(span), 0);
  if (bills.length === 0) return ['not-checked', 'No bill has meter data for all of its days.'];
  if (days(spans) - days(union(spans)) >= spans.length)
    return ['not-checked', "The bill's lines cover different days."];
  const credits = subject.entries.flatMap(({ takes }) => takes ?? []);
  const findings = bills.map((same): Finding => {
    const { record, entry } = same[0];
    const ids = same.map((each) => each.record.id);
    const billed = sum([
      ...same.map((each) => each.record.quantity as Decimal),
      ...credits.filter((credit) => ids.includes(credit.record)).map(({ quantity }) => quantity),
    ]);
    const metered = entry.metered?.[2] ?? '0';
    const difference = minus(billed, metered);
    const apart = isPositive(metered) ? `, ${percent(difference, metered)} apart` : '';
    const told = `${capitalised(recordName(record))} has ${amount(billed, record.unit ?? '')} and meter data ${figure(metered)}${apart}.`;
    const far = exceeds(difference, metered, subject.limits['check-meter-data']) && !isSmall(difference, subject);
    return [far ? 'flagged' : 'passed', told];
  });
  return findings.find(([status]) => status === 'flagged') ?? (findings[0] as Finding);
}

const RULES: Record<CheckKind, (subject: Subject) => Finding> = {
  'last-year': (each) =>
    against(each, lastYear(each.meter, each.period, each.history), 'This month last year has no actual figure.'),
  'recent-months': (each) =>
    against(each, recentMonths(each.meter, each.period, each.history), 'No earlier month has an actual figure.'),
  'gap-between-bills': gapBetweenBills,
  'future-end': futureEnd,
  zero,
  'estimates-running': estimatesRunning,
  'meter-data': meterData,
};

/** The records whose days count as covered in a month, as they are counted. */
export function countedIn(month: Pick<MeterEvidence, 'lines' | 'entries' | 'records'>): Subject['counted'] {
  const recordOf = lookupIn(month.records);
  const covering = new Set(coveringLines(month).map(({ record }) => record));
  return month.entries
    .filter((entry) => covering.has(entry.record))
    .map((entry) => ({ entry, record: asCounted(recordOf(entry.record), entry) }));
}

export function checkMeter(evidence: MeterEvidence, surroundings: Surroundings): Check[] {
  const subject = {
    ...evidence,
    ...surroundings,
    limits: { ...CHECK_DEFAULTS, ...surroundings.policies },
    counted: countedIn(evidence),
  };
  const { meter, site } = evidence.meter;
  return (Object.keys(RULES) as CheckKind[]).map((check) => {
    const [status, message] = RULES[check](subject);
    return { check, meter, site, status, message };
  });
}
