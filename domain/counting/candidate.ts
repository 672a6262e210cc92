import { z } from 'zod';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import { type Answers, type Decision, names } from '../review/decision.ts';
import { type Item, type ItemKind, item, itemId } from '../review/item.ts';
import { type NonEmpty, unique } from '../shared/collections.ts';
import { type Period, periodsOfAll, type Span } from '../shared/days.ts';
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
  | 'moved'
  | 'total'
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
  /** Its channel however it is spelled, and empty for the whole meter. */
  channel: string;
  /** The latest revision under which any copy gives it. */
  stamp: string | undefined;
  /** Other records that say the same thing and are listed under this one. */
  repeats: number[];
  /** Every record with this identity and key, in any version of the invoice. */
  alike: number[];
  decisions: Decision[];
  verdict?: Verdict;
  /** Credits that take from it, whose quantities are negative, and debit notes that add to it. */
  credits: { credit: Candidate; quantity: Decimal }[];
  /** A credit takes from its invoice's lines. By decision, a credit or a true-up stands beside all else on its dates. */
  role: 'use' | 'credit' | 'standalone';
  /** The days on which it counts, and who has the others. */
  days: Span[];
  displacedBy: Candidate[];
  /** By decision, it counts only on these of its days. */
  only?: Span;
  /** A bill for a channel that the meter data also names, so it competes for that channel alone. */
  ownChannel?: true;
  /** The months in which it is only a part of the meter, and so leaves the days uncovered. */
  aloneIn?: Period[];
}

/** What is compared and replaced as a whole: an invoice's lines for one meter, one row, or one day of a meter file. */
export interface Claim {
  meter: Meter;
  identity: string;
  /** Its invoice number however it is spelled, and empty if it has none. */
  number: string;
  /** The first record of each copy that has not been withdrawn or read again. */
  copies: LedgerRecord[];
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
  /** Set by a rule that ties records which no invoice or nearness in time does. See `window.ts`. */
  entangled?: true;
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

export const keptBoth = (a: Candidate, b: Candidate): boolean =>
  a.decisions.some(
    ({ effect }) =>
      effect.type === 'keep-both' &&
      ((names(effect.records, a.alike) && names(effect.others, b.alike)) ||
        (names(effect.others, a.alike) && names(effect.records, b.alike))),
  );

/** How a person let the line count despite an item of this kind, if they did. */
export const acceptedAs = (line: Candidate, kind: ItemKind): string | undefined =>
  line.decisions.findLast((decision) => decision.kind === kind && decision.effect.type === 'accept')?.choice;

export const totalOf = (lines: readonly Candidate[]): Decimal => sum(lines.map(quantityOf));

/** An earlier answer can be overtaken, as when the scope narrows again after `extend`, and the question is then new. */
export function questionId(answers: Answers, kind: ItemKind, records: number[], others: number[]): string {
  let about = [...records, 'against', ...others].join('|');
  while (answers.to(itemId(kind, about))) about += '|again';
  return itemId(kind, about);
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
  // What a held revision replaces has stopped counting, so those months wait too.
  const replaced = unique(lines.map(({ claim }) => claim))
    .flatMap(earlierVersions)
    .flatMap((claim) => claim.lines);
  context.items.push(
    item({
      id: questionId(context.answers, kind, idsOf(lines), idsOf(others)),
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
