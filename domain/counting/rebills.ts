// A rebill replaces the invoice that it names, in that invoice's period.
import { isMetered } from '../meters/activity.ts';
import { invoiceKey, partiesAgree } from '../records/spellings.ts';
import { ofType } from '../review/decision.ts';
import { groupsOf, isNonEmpty, type NonEmpty, unique } from '../shared/collections.ts';
import { hull, intersects, union } from '../shared/days.ts';
import { compare, isPositive, times } from '../shared/decimal.ts';
import { capitalised } from '../shared/wording.ts';
import {
  acceptedAs,
  type Candidate,
  type Context,
  hold,
  idsOf,
  inPlay,
  keptBoth,
  quantityOf,
  recordsOf,
  setAside,
  totalOf,
} from './candidate.ts';
import { uncoveredBy } from './coverage.ts';
import { openingFor, summaryOf } from './summary.ts';

export type Invoices = Map<string, Candidate[]>;

/** The invoice that a line corrects. A reissue that names its own number corrects no other. */
export function correctedBy({ record, claim }: Candidate): string {
  const named = invoiceKey(record.corrects);
  return named === claim.number && !record.quantity?.startsWith('-') ? '' : named;
}

/** The lines that a credit or rebill names, on its own meter. */
export const namedBy = (line: Candidate, invoices: Invoices): Candidate[] =>
  (invoices.get(correctedBy(line)) ?? []).filter(
    (other) => other.claim !== line.claim && partiesAgree(other.record, line.record),
  );

export interface Rebill {
  lines: NonEmpty<Candidate>;
  named: Candidate[];
  /** Those of the named lines that it says nothing about, and that nobody has given up. */
  leftOut: Candidate[];
}

/** Lines that a reviewer let a rebill replace go back into play, for credits to find and the rebill to take its days from. */
export function reopenGivenUp(all: readonly Candidate[]): Set<Candidate> {
  const corrects = new Map(all.filter(inPlay).flatMap((line) => line.alike.map((id) => [id, correctedBy(line)])));
  const givenUp = all.filter(
    ({ verdict, claim: { number } }) =>
      number &&
      verdict?.state === 'superseded' &&
      verdict.reason === 'decision' &&
      verdict.by?.some((id) => corrects.get(id) === number),
  );
  for (const line of givenUp) line.verdict = undefined;
  return new Set(givenUp);
}

/** A rebill that carries only its own date takes the days of what it replaces. Returns whether it did. */
function redate({ lines, named }: Rebill): boolean {
  const own = union(recordsOf(lines));
  if (lines.some(({ record }) => record.start < record.end)) return false;
  if (named.some(({ record }) => own.some((span) => intersects(span, record)))) return false;
  const days = hull(recordsOf(named));
  for (const line of lines)
    line.record = {
      ...line.record,
      start: isMetered(line.claim.meter.activity) ? days.start : days.end,
      end: days.end,
    };
  return true;
}

function leftOutBy({ lines, named }: Rebill, redated: boolean): Candidate[] {
  // A whole invoice would have a line 1.
  const numbers = new Set(lines.map(({ record }) => record.line));
  const others = named.filter(({ record }) => record.line && !numbers.has(record.line));
  if (
    !numbers.has('1') &&
    others.length > 0 &&
    others.length + numbers.size === named.length &&
    lines[0].claim.lines.length === lines.length
  )
    return others;
  if (isMetered(lines[0].claim.meter.activity)) return uncoveredBy(lines, named);
  if (lines.length >= named.length) return [];
  if (redated) return named;
  const days = union(recordsOf(lines));
  const untouched = named.filter(({ record }) => !days.some((span) => intersects(span, record)));
  // Fewer deliveries on the same days may be their sum, or only one of them.
  return untouched.length > 0 || days.some(({ start, end }) => start < end) ? untouched : named;
}

/** With their dates settled. */
export function rebillsAmong(lines: readonly Candidate[], invoices: Invoices, givenUp: Set<Candidate>): Rebill[] {
  const rebills = groupsOf(
    lines.filter(correctedBy),
    (line) => `${line.claim.identity}|${line.claim.arrival}|${correctedBy(line)}`,
  )
    .filter((same) => same.every((line) => line.role === 'use') && same.some((line) => isPositive(quantityOf(line))))
    .map((same): Rebill => ({ lines: same, named: namedBy(same[0], invoices), leftOut: [] }));

  // The rebill of a rebill takes its days after that one has.
  const waiting = new Map(rebills.flatMap((rebill) => rebill.lines.map((line) => [line, rebill])));
  const settle = (rebill: Rebill | undefined): void => {
    if (!rebill || rebill.named.length === 0 || !waiting.has(rebill.lines[0])) return;
    for (const line of rebill.lines) waiting.delete(line);
    for (const line of rebill.named) settle(waiting.get(line));
    rebill.leftOut = leftOutBy(rebill, redate(rebill)).filter((line) => !givenUp.has(line) && quantityOf(line) !== '0');
  };
  for (const rebill of rebills) settle(rebill);
  return rebills;
}

function holdOrphan({ lines }: Rebill, context: Context): void {
  if (!lines.some(inPlay) || lines.some(({ decisions }) => decisions.some(ofType('apply-credit')))) return;
  const message = `${openingFor(lines)} replaces invoice ${lines[0].record.corrects}, which was not found. Count it only if that invoice counts under no other number.`;
  hold(context, 'unmatched-credit', lines, { message });
}

/** A small bill that names a large one may only be the difference. Returns whether it replaces the invoice. */
function isReplacement({ lines, named }: Rebill, context: Context): boolean {
  const answer = acceptedAs(lines[0], 'true-up');
  if (answer === 'add') for (const line of lines) line.role = 'standalone';
  const counting = named.filter((line) => inPlay(line) && line.record.unit === lines[0].record.unit);
  // An estimate may be far out, where a bill that was read seldom is.
  const [part, words] = counting.some(({ record }) => record.quality === 'estimated') ? [4, 'a quarter'] : [2, 'half'];
  if (answer || !lines.some(inPlay) || compare(times(totalOf(lines), part), totalOf(counting)) >= 0)
    return answer !== 'add';
  const message = `${openingFor(lines)} is under ${words} of ${summaryOf(counting)}, which it names. It may replace that invoice, or add to it.`;
  hold(context, 'true-up', lines, { message }, counting);
  return false;
}

/**
 * A rebill that is held replaces nothing yet. One that is itself reversed or rebilled still does. `isKnown` says whether
 * the invoice that a line names has arrived, though it does not count here.
 */
export function applyRebills(
  rebills: readonly Rebill[],
  isKnown: (line: Candidate) => boolean,
  context: Context,
): void {
  const kept = new Map(rebills.map((rebill) => [rebill, rebill.leftOut.filter(inPlay)]));
  for (const [rebill, leftOut] of kept) {
    const { lines, named } = rebill;
    if (lines.some((line) => line.verdict?.state === 'held')) continue;
    if (named.length === 0) {
      if (!isKnown(lines[0])) holdOrphan(rebill, context);
      continue;
    }
    const open = leftOut.filter((line) => !keptBoth(lines[0], line));
    if (open.length > 0 && lines.some(inPlay)) {
      const message = `${capitalised(summaryOf(lines))} rebills a part of its invoice for ${lines[0].claim.meter.meter}, and does not cover ${summaryOf(open)}. Use the new if it replaces the whole invoice, or keep both if that stands too.`;
      hold(context, 'conflict', lines, { message }, open);
      continue;
    }
    const stays = new Set(leftOut);
    const replaced = named.filter((line) => !stays.has(line));
    const isChosen = replaced.some(({ decisions }) => decisions.some(({ choice }) => choice === 'use-new'));
    if (!isChosen && !isReplacement({ ...rebill, named: replaced }, context)) continue;
    setAside(replaced, { state: 'superseded', reason: 'rebilled', by: idsOf(lines) });
    lines[0].claim.replaces.push(...unique(replaced.map(({ claim }) => claim)));
  }
}

/** For deliveries. Two metered rebills of one invoice overlap. */
export function holdSecondRebills(lines: readonly Candidate[], context: Context): void {
  for (const same of groupsOf(lines.filter(correctedBy), correctedBy)) {
    const [first = [], ...later] = groupsOf(same, (line) => line.claim);
    for (const rebill of later) {
      if (!isNonEmpty(first) || keptBoth(rebill[0], first[0])) continue;
      const message = `${capitalised(summaryOf(rebill))} and ${summaryOf(first)} both replace invoice ${rebill[0].record.corrects}.`;
      hold(context, 'conflict', rebill, { message }, first);
    }
  }
}
