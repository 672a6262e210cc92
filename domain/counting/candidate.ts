import { z } from 'zod';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import { type Answers, type Decision, ofType } from '../review/decision.ts';
import { type Item, type ItemKind, item, itemId } from '../review/item.ts';
import { append, type NonEmpty, unique } from '../shared/collections.ts';
import { intersects, periodsOf, periodsOfAll, type Span } from '../shared/days.ts';
import { type Decimal, sum } from '../shared/decimal.ts';
import type { Policies } from '../shared/policy.ts';

export const recordStateSchema = z.enum(['accepted', 'superseded', 'held', 'rejected', 'withdrawn']);
export type RecordState = z.infer<typeof recordStateSchema>;

export type Reason =
  | ItemKind
  | 'decision'
  | 'revision'
  | 'repeat'
  | 'displaced'
  | 'reversed'
  | 'rebilled'
  | 'redated'
  | 'reread'
  | 'document-withdrawn';

/** Why a record does not count. */
export interface Verdict {
  state: Exclude<RecordState, 'accepted'>;
  reason: Reason;
  /** The records that took its place. */
  by?: number[];
}

/** A record on its way through the rules. It counts if it reaches the end with no verdict. */
export interface Candidate {
  /** As stored. */
  source: LedgerRecord;
  /** As it stands after its meter's unit, any decision on it, and any move to the dates that it corrects. */
  record: LedgerRecord;
  claim: Claim;
  /** What it says. Equal lines of one invoice differ in their count. */
  key: string;
  /** Other records that say the same thing and are listed under this one. */
  repeats: number[];
  /** Every record with this identity and key, in any version of the invoice. */
  alike: number[];
  decisions: Decision[];
  verdict?: Verdict;
  /** Credits that take from it. Their quantities are negative. */
  credits: { credit: Candidate; quantity: Decimal }[];
  /** A credit either takes from its invoice's lines or, by decision, stands on its own dates. */
  role: 'use' | 'credit' | 'standalone-credit';
  /** The days on which it counts, and who has the others. */
  days: Span[];
  displacedBy: Candidate[];
}

/** What is compared and replaced as a whole: an invoice's lines for one meter, one row, or one day of a meter file. */
export interface Claim {
  meter: Meter;
  identity: string;
  lines: Candidate[];
  /** The first record to say this. A higher revision inherits the place of the one that it replaces. */
  arrival: number;
  revisions: string[];
  /** The claims that it has replaced, as a higher revision or a rebill. */
  replaces: Claim[];
  /** Whether a source gave each of its lines a number. */
  numbered: boolean;
}

export interface Context {
  answers: Answers;
  policies: Policies;
  items: Item[];
}

export const inPlay = (line: Candidate): boolean => line.verdict === undefined;
export const isUse = (line: Candidate): boolean => inPlay(line) && line.role === 'use';
export const byArrival = (a: Claim, b: Claim): number => a.arrival - b.arrival;
export const idsOf = (lines: readonly Candidate[]): number[] => lines.map((line) => line.record.id);
export const recordsOf = (lines: readonly Candidate[]): LedgerRecord[] => lines.map((line) => line.record);

/** Only for lines whose unit is clear. */
export const quantityOf = (line: Candidate): Decimal => line.record.quantity as Decimal;
export const leftOf = (line: Candidate): Decimal =>
  sum([quantityOf(line), ...line.credits.map(({ quantity }) => quantity)]);

/** Every claim that this one has replaced, directly or through others. */
export function earlierVersions(claim: Claim): Claim[] {
  if (claim.replaces.length === 0) return [];
  const found = new Set([claim]);
  for (const each of found) for (const earlier of each.replaces) found.add(earlier);
  return [...found].slice(1);
}

export function setAside(lines: readonly Candidate[], verdict: Verdict): void {
  for (const line of lines) line.verdict ??= verdict;
}

export function keptBoth(a: Candidate, b: Candidate): boolean {
  const among = (line: Candidate, ids: number[]): boolean => line.alike.some((id) => ids.includes(id));
  return a.decisions
    .filter(ofType('keep-both'))
    .some(
      ({ effect: { records, others } }) =>
        (among(a, records) && among(b, others)) || (among(a, others) && among(b, records)),
    );
}

/** Holds the lines and asks about them. */
export function hold(
  context: Context,
  kind: ItemKind,
  lines: NonEmpty<Candidate>,
  asked: Pick<Item, 'message'> & Partial<Item>,
  others: readonly Candidate[] = [],
): void {
  setAside(lines, { state: 'held', reason: kind });
  const about = [...idsOf(lines), 'against', ...idsOf(others)];
  // An earlier answer can be overtaken, as when the scope narrows again after `extend`.
  while (context.answers.to(itemId(kind, ...about))) about.push('again');
  // What a held revision replaces has stopped counting, so those months wait too.
  const replaced = unique(lines.map(({ claim }) => claim))
    .flatMap(earlierVersions)
    .flatMap((claim) => claim.lines);
  context.items.push(
    item({
      id: itemId(kind, ...about),
      kind,
      meter: lines[0].claim.meter.meter,
      meters: unique([...lines, ...others].map((line) => line.claim.meter.meter)),
      periods: periodsOfAll(recordsOf([...lines, ...others, ...replaced])),
      records: idsOf(lines),
      others: idsOf(others),
      ...asked,
    }),
  );
}

/** Finds lines by their days without comparing every pair. */
export class Calendar {
  readonly #byPeriod = new Map<string, Candidate[]>();

  add(line: Candidate): void {
    for (const period of periodsOf(line.record)) append(this.#byPeriod, period, line);
  }

  during(span: Span): Candidate[] {
    const near = periodsOf(span).flatMap((period) => this.#byPeriod.get(period) ?? []);
    return unique(near.filter((line) => intersects(line.record, span)));
  }
}
