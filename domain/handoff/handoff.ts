// What an approved version sends to a reporting platform, and whether the platform holds just that.

import { z } from 'zod';
import { isGap, type MeterFigures } from '../close/coverage.ts';
import type { Version } from '../close/snapshot.ts';
import { isConsumed, type Line, type MeterState } from '../emissions/meter-month.ts';
import { type Totals, totalsOf } from '../emissions/totals.ts';
import { activityName, traitsOf } from '../meters/activity.ts';
import { firstName } from '../meters/former-names.ts';
import { expectedDays } from '../meters/meter.ts';
import { byText, groupBy, groupsOf } from '../shared/collections.ts';
import { type Period, type Span, spanOf } from '../shared/days.ts';
import { type Decimal, sum, sumKnown } from '../shared/decimal.ts';
import { hashOf } from '../shared/hash.ts';
import { nameKey } from '../shared/names.ts';
import type { Unit } from '../shared/units.ts';
import { amount } from '../shared/wording.ts';

/** One meter's consumption in one unit. A meter with no figure has no row, so it can never arrive as a zero. */
export interface HandoffRow extends Span {
  /** The same in every version of the period, which is how a revision replaces what it corrects. */
  key: string;
  meter: string;
  site: string;
  region: string;
  activity: string;
  use: string;
  scope: 1 | 2;
  state: MeterState;
  quantity: Decimal;
  unit: Unit;
  estimated: Decimal;
  uncalculated: Decimal | null;
  kgCo2e: Decimal | null;
  marketKgCo2e: Decimal | null;
}

export interface Parcel {
  period: Period;
  version: number;
  digest: string;
  seal: string;
  approvedAt: string;
  /** From the seal of the period's first version: the same for all its versions, and for no other ledger's. */
  series: string;
  emissions: Totals['emissions'];
  gaps: { meter: string; site: string; state: MeterState }[];
  /** How many unread documents it was approved with. They may hold more. */
  unreadDocuments: number;
  rows: HandoffRow[];
}

/** `linesOf` is asked only about meters with more than one unit, whose emissions are not summarised by unit. */
export function parcelOf(
  version: Version,
  firstSeal: string,
  meters: readonly MeterFigures[],
  linesOf: (meter: string) => readonly Line[],
): Parcel {
  const { period, digest, seal } = version;
  const rows = meters.flatMap(({ meter: given, summary }) => {
    const { meter, site, region, activity, use } = given;
    const { start, end } = expectedDays(given, period) ?? spanOf(period);
    const emissionsIn = (unit: Unit): Decimal | null =>
      summary.consumed.length === 1
        ? summary.kgCo2e
        : sumKnown(linesOf(meter).flatMap((line) => (isConsumed(line) && line.unit === unit ? [line.kgCo2e] : [])));
    const { scope } = traitsOf(activity);
    const { state, market } = summary;
    return summary.consumed.map(({ quantity, unit, estimated, uncalculated }): HandoffRow => {
      const kgCo2e = emissionsIn(unit);
      // A market-based figure is known for the whole meter only.
      const ownMarket = summary.consumed.length === 1 ? (market?.kgCo2e ?? null) : null;
      return {
        key: hashOf([period, nameKey(firstName(given)), unit]).slice(0, 16),
        meter,
        site,
        region,
        activity,
        use,
        scope,
        start,
        end,
        state,
        quantity,
        unit,
        estimated,
        uncalculated,
        kgCo2e,
        marketKgCo2e: scope === 1 ? null : market ? ownMarket : kgCo2e,
      };
    });
  });
  return {
    period,
    version: version.version,
    digest,
    seal,
    approvedAt: version.approved.at,
    series: firstSeal.slice(0, 12),
    emissions: totalsOf(meters).emissions,
    gaps: meters
      .filter(({ summary }) => isGap(summary.state))
      .map(({ meter: { meter, site }, summary }) => ({ meter, site, state: summary.state })),
    unreadDocuments: version.gaps.documents.length,
    rows,
  };
}

/** A row in the terms in which a destination can be asked about it. */
export interface Holding {
  /** Null for what someone else entered there, and that adds to the same totals. */
  key: string | null;
  label: string;
  activity: string;
  quantity: Decimal;
  unit: string;
  /** Null where it is not known, or the destination works out its own. */
  kgCo2e: Decimal | null;
  /** Whatever else must be equal, such as its days and its site. */
  details: string;
}

export interface HeldRow extends Holding {
  id: string;
  standing: 'counts' | 'pending' | 'disregarded';
}

const differenceSchema = z.object({
  kind: z.enum(['missing', 'doubled', 'different', 'left-over', 'not-counted', 'pending', 'foreign', 'version']),
  message: z.string(),
});
export type Difference = z.infer<typeof differenceSchema>;

const totalSchema = z.object({
  name: z.string(),
  unit: z.string(),
  approved: z.string().nullable(),
  held: z.string().nullable().describe('As read back from the destination.'),
});

export interface Comparison {
  totals: z.infer<typeof totalSchema>[];
  differences: Difference[];
  /** What would put it right: for each key, the ids to take out, and whether to send the row. */
  repairs: { key: string; remove: string[]; add: boolean }[];
}

const isSame = (a: Holding, b: Holding): boolean =>
  a.quantity === b.quantity &&
  a.unit === b.unit &&
  a.activity === b.activity &&
  a.kgCo2e === b.kgCo2e &&
  a.details === b.details;

function totalsIn(expected: readonly Holding[], counting: readonly Holding[]): Comparison['totals'] {
  const groupOf = ({ activity, unit }: Holding): string => `${activity}|${unit}`;
  const [ours, theirs] = [groupBy(expected, groupOf), groupBy(counting, groupOf)];
  const total = (rows: readonly Holding[] | undefined): Decimal | null =>
    rows ? sum(rows.map(({ quantity }) => quantity)) : null;
  const totals = groupsOf([...expected, ...counting], groupOf)
    .map(([row]) => ({
      name: activityName(row.activity),
      unit: row.unit,
      approved: total(ours.get(groupOf(row))),
      held: total(theirs.get(groupOf(row))),
    }))
    .sort(byText(({ name, unit }) => `${name}|${unit}`));
  const [approved = null, held = null] = [expected, counting].map((rows) => sumKnown(rows.map(({ kgCo2e }) => kgCo2e)));
  return (approved ?? held) === null ? totals : [...totals, { name: 'emissions', unit: 'kg CO2e', approved, held }];
}

function differenceOf(row: Holding, copies: readonly HeldRow[], good: HeldRow | undefined): Difference | undefined {
  const [only] = copies;
  const shown = ({ quantity, unit }: Holding): string => amount(quantity, unit);
  if (!only) return { kind: 'missing', message: `${row.label} (${shown(row)}) is not there.` };
  if (copies.length > 1) return { kind: 'doubled', message: `${row.label} is there ${copies.length} times.` };
  if (good?.standing === 'counts') return undefined;
  if (good) return { kind: 'pending', message: `${row.label} is there, but is not counted yet.` };
  if (isSame(row, only)) return { kind: 'not-counted', message: `${row.label} is there, but is not counted.` };
  const how =
    only.quantity === row.quantity && only.unit === row.unit
      ? 'with other details than were approved'
      : `as ${only.quantity} ${only.unit}, not ${row.quantity} ${row.unit}`;
  return { kind: 'different', message: `${row.label} is there ${how}.` };
}

/** Row by row, since a doubled row and a dropped one can leave a total as it should be. */
export function compareHoldings(expected: readonly Holding[], held: readonly HeldRow[]): Comparison {
  const byKey = groupBy(held, ({ key }) => key);
  const counting = held.filter(({ standing }) => standing === 'counts');
  const comparison: Comparison = { totals: totalsIn(expected, counting), differences: [], repairs: [] };
  for (const { label, quantity, unit, standing } of byKey.get(null) ?? []) {
    const message = `${label} (${amount(quantity, unit)}) was entered by someone else, and adds to the same total.`;
    if (standing !== 'disregarded') comparison.differences.push({ kind: 'foreign', message });
  }
  const keys = new Set(expected.map(({ key }) => key));
  for (const [key, copies] of byKey) {
    if (key === null || keys.has(key)) continue;
    const message = `${copies[0].label} (${amount(copies[0].quantity, copies[0].unit)}) is there, but not in this version.`;
    comparison.differences.push({ kind: 'left-over', message });
    comparison.repairs.push({ key, remove: copies.map(({ id }) => id), add: false });
  }
  for (const row of expected) {
    const copies = byKey.get(row.key) ?? [];
    const same = copies.filter((copy) => isSame(row, copy));
    const good =
      same.find(({ standing }) => standing === 'counts') ?? same.find(({ standing }) => standing === 'pending');
    const difference = differenceOf(row, copies, good);
    if (difference) comparison.differences.push(difference);
    const remove = copies.filter((copy) => copy !== good).map(({ id }) => id);
    if (remove.length > 0 || !good) comparison.repairs.push({ key: row.key ?? '', remove, add: !good });
  }
  return comparison;
}

const MOST_ROUNDS = 4;

/** What follows a reading back. Nothing is sent on top of someone else's entry, as it would then count twice. */
export function nextStep(
  { differences }: Comparison,
  rounds: number,
  checkOnly: boolean,
): 'confirmed' | 'mismatch' | 'send' | 'wait' {
  if (differences.length === 0) return 'confirmed';
  if (checkOnly || rounds >= MOST_ROUNDS || differences.some(({ kind }) => kind === 'foreign')) return 'mismatch';
  return differences.every(({ kind }) => kind === 'pending') ? 'wait' : 'send';
}

export const handoffOutcomeSchema = z.object({
  status: z.enum(['confirmed', 'mismatch', 'failed']),
  failure: z.string().nullable(),
  sendings: z.number().describe('How often anything was sent. More than 1 means that something had to be put right.'),
  rows: z.number().nullable(),
  totals: z.array(totalSchema),
  differences: z.array(differenceSchema).describe('The first 100.'),
  differenceCount: z.number(),
  notSent: z
    .array(z.string())
    .describe('Sentences on what the version holds or lacks that the destination is not told.'),
});
export type HandoffOutcome = z.infer<typeof handoffOutcomeSchema>;

/** A handoff's log. `sending` is stored before the first write, so an attempt that dies is known to have begun. */
export type HandoffStep = { at: string } & (
  | { type: 'sending' }
  | { type: 'sent'; lost?: string }
  | { type: 'waiting' }
  | { type: 'finished'; outcome: HandoffOutcome }
);

export const roundsIn = (steps: readonly HandoffStep[]): number =>
  steps.filter(({ type }) => type === 'sending' || type === 'waiting').length;

export const endOf = (steps: readonly HandoffStep[]): Extract<HandoffStep, { type: 'finished' }> | undefined =>
  steps.find((step) => step.type === 'finished');
