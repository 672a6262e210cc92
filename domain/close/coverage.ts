import { z } from 'zod';
import { type MeterState, meterStateSchema, type Summary } from '../emissions/meter-month.ts';
import { isMetered } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { Scope } from '../meters/scope.ts';
import type { Concern } from '../records/reading.ts';
import { groupsOf } from '../shared/collections.ts';
import { intersects, type Period, spanOf } from '../shared/days.ts';
import { counted } from '../shared/wording.ts';

/** A meter in scope for a period, with its figures. */
export interface MeterFigures {
  meter: Meter;
  summary: Summary;
}

export const unreadSchema = z.object({ sha256: z.string(), name: z.string(), outcome: z.string() });

/** A document that failed or is held, and that nobody has set aside. */
export interface UnreadDocument extends z.infer<typeof unreadSchema> {
  concerns?: Concern[];
}

export const coverageSchema = z.object({
  line: z.string().describe('Such as "9 of 10 sites received, 1 estimated".'),
  sites: z.number(),
  received: z.number(),
  states: z.partialRecord(meterStateSchema, z.number()).describe('How many meters are in each state.'),
});
export type Coverage = z.infer<typeof coverageSchema>;

export const isGap = (state: MeterState): boolean => state === 'missing' || state === 'partial' || state === 'failed';

/** A site is received when every meter there has a figure for all its days and nothing waits. */
export function coverageOf(meters: readonly MeterFigures[]): Coverage {
  const sites = groupsOf(meters, ({ meter }) => meter.site).map((own) => own.map(({ summary }) => summary.state));
  const received = sites.filter((states) => !states.some((state) => isGap(state) || state === 'pending'));
  const estimated = received.filter((states) => states.includes('estimated')).length;
  const pending = sites.filter((states) => states.includes('pending')).length;
  const partly = sites.filter(
    (states) =>
      !states.includes('pending') &&
      states.some(isGap) &&
      states.some((state) => state !== 'missing' && state !== 'failed'),
  ).length;
  const notes = [
    estimated && `${estimated} estimated`,
    partly && `${partly} in part`,
    pending && `${pending} awaiting a decision`,
  ];
  return {
    line: [`${received.length} of ${counted(sites.length, 'site')} received`, ...notes.filter(Boolean)].join(', '),
    sites: sites.length,
    received: received.length,
    states: Object.fromEntries(
      groupsOf(meters, ({ summary }) => summary.state).map((same) => [same[0].summary.state, same.length]),
    ),
  };
}

/** Sorts unread documents into the meters that they leave without data, and those that are gaps for the whole period. */
export function placeUnread(
  unread: readonly UnreadDocument[],
  period: Period,
  scope: Scope,
): { failed: Set<Meter>; unplaced: UnreadDocument[] } {
  const failed = new Set<Meter>();
  const unplaced = unread.filter(({ concerns, outcome }) => {
    const meters = concerns
      ?.filter((concern) => intersects(concern, spanOf(period)))
      .map((concern) => scope.meterOf(concern));
    if (outcome !== 'failed') return meters?.length !== 0;
    for (const meter of meters ?? []) if (meter) failed.add(meter);
    return !meters || meters.includes(undefined);
  });
  return { failed, unplaced };
}

/** Other data that covers every day makes up for a failed file. Nothing shows that a month's deliveries are all in. */
export function withFailure({ meter, summary }: MeterFigures): MeterFigures {
  const madeUp =
    summary.state === 'pending' || (isMetered(meter.activity) && ['actual', 'zero'].includes(summary.state));
  return madeUp ? { meter, summary } : { meter, summary: { ...summary, state: 'failed' } };
}
