// A rebill replaces the invoice that it names, in that invoice's period.
import { isMetered } from '../meters/activity.ts';
import { groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { hull, intersects } from '../shared/days.ts';
import { isPositive } from '../shared/decimal.ts';
import { accountKey, invoiceKey, nameKey } from '../shared/names.ts';
import { capitalised } from '../shared/wording.ts';
import {
  type Candidate,
  type Context,
  hold,
  idsOf,
  inPlay,
  keptBoth,
  quantityOf,
  recordsOf,
  setAside,
} from './candidate.ts';
import { shareChannel } from './displacement.ts';
import { summaryOf } from './summary.ts';

export type Invoices = Map<string, Candidate[]>;

export const agree = (a: string | undefined, b: string | undefined, key: (text: string) => string): boolean =>
  !a || !b || key(a) === key(b);

/** The lines that a credit or rebill names, on its own meter. */
export function namedBy({ record, claim }: Candidate, invoices: Invoices): Candidate[] {
  if (!record.corrects) return [];
  return (invoices.get(invoiceKey(record.corrects)) ?? []).filter(
    (line) =>
      line.claim.identity !== claim.identity &&
      agree(line.record.supplier, record.supplier, nameKey) &&
      agree(line.record.account, record.account, accountKey),
  );
}

export interface Rebill {
  lines: NonEmpty<Candidate>;
  named: Candidate[];
  /** Those of the named lines that it says nothing about, and that nobody has given up. */
  leftOut: Candidate[];
}

/** Lines that a reviewer let a rebill replace go back into play, for credits to find and the rebill to take its days from. */
export function reopenGivenUp(all: readonly Candidate[]): Set<Candidate> {
  const corrects = new Map(all.filter(inPlay).flatMap(({ alike, record }) => alike.map((id) => [id, record.corrects])));
  const givenUp = all.filter(
    ({ verdict, record: { invoice } }) =>
      invoice &&
      verdict?.state === 'superseded' &&
      verdict.reason === 'decision' &&
      verdict.by?.some((id) => invoiceKey(corrects.get(id) ?? '') === invoiceKey(invoice)),
  );
  for (const line of givenUp) line.verdict = undefined;
  return new Set(givenUp);
}

/** A rebill that carries only its own date takes the days of what it replaces. Returns whether it did. */
function redate({ lines, named }: Rebill): boolean {
  if (lines.some((line) => named.some((old) => intersects(old.record, line.record)))) return false;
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
  const metered = isMetered(lines[0].claim.meter.activity);
  if (!metered && lines.length >= named.length) return [];
  if (!metered && redated) return named;
  return named.filter(
    ({ record: old }) =>
      !lines.some(
        ({ record }) => record.direction === old.direction && intersects(record, old) && shareChannel(record, old),
      ),
  );
}

/** With their dates settled. */
export function rebillsAmong(lines: readonly Candidate[], invoices: Invoices, givenUp: Set<Candidate>): Rebill[] {
  const naming = lines.filter(({ record }) => record.corrects);
  const rebills = groupsOf(
    naming,
    ({ claim, record }) => `${claim.identity}|${claim.arrival}|${invoiceKey(record.corrects ?? '')}`,
  )
    .filter((same) => same.every((line) => line.role === 'use') && same.some((line) => isPositive(quantityOf(line))))
    .map((same): Rebill => ({ lines: same, named: namedBy(same[0], invoices), leftOut: [] }))
    .filter(({ named }) => named.length > 0);

  // The rebill of a rebill takes its days after that one has.
  const waiting = new Map(rebills.flatMap((rebill) => rebill.lines.map((line) => [line, rebill])));
  const settle = (rebill: Rebill | undefined): void => {
    if (!rebill || !waiting.has(rebill.lines[0])) return;
    for (const line of rebill.lines) waiting.delete(line);
    for (const line of rebill.named) settle(waiting.get(line));
    rebill.leftOut = leftOutBy(rebill, redate(rebill)).filter((line) => !givenUp.has(line) && quantityOf(line) !== '0');
  };
  for (const rebill of rebills) settle(rebill);
  return rebills;
}

/** A rebill that is held replaces nothing yet. One that is itself reversed or rebilled still does. */
export function applyRebills(rebills: readonly Rebill[], context: Context): void {
  const kept = new Map(rebills.map((rebill) => [rebill, rebill.leftOut.filter(inPlay)]));
  for (const [{ lines, named }, leftOut] of kept) {
    if (lines.some((line) => line.verdict?.state === 'held')) continue;
    const open = leftOut.filter((line) => !keptBoth(lines[0], line));
    if (open.length > 0 && lines.some(inPlay)) {
      const message = `${capitalised(summaryOf(lines))} rebills a part of its invoice for ${lines[0].claim.meter.meter}, and leaves out ${summaryOf(open)}. Use the new if it replaces the whole invoice, or keep both if the rest stands.`;
      hold(context, 'conflict', lines, { message }, open);
      continue;
    }
    const stays = new Set(leftOut);
    const replaced = named.filter((line) => !stays.has(line));
    setAside(replaced, { state: 'superseded', reason: 'rebilled', by: idsOf(lines) });
    lines[0].claim.replaces.push(...unique(replaced.map(({ claim }) => claim)));
  }
}
