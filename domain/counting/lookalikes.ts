// Rows and numbers that may be the same thing written twice.
import { isMetered } from '../meters/activity.ts';
import { contentOf } from '../records/content.ts';
import { looseNumber, stemsOf, suppliersAgree } from '../records/spellings.ts';
import { EITHER } from '../review/item.ts';
import { append, flatMap, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { hull, intersects } from '../shared/days.ts';
import { capitalised } from '../shared/wording.ts';
import {
  type Candidate,
  type Claim,
  type Context,
  hold,
  inPlay,
  isUse,
  keptBoth,
  recordsOf,
  totalOf,
} from './candidate.ts';
import { openingFor, summaryOf } from './summary.ts';
import { withMargin } from './window.ts';

/** Equal rows of one invoice, with no line numbers to tell them apart. */
export function holdEqualRows(claim: Claim, context: Context): void {
  if (claim.numbered || claim.lines.length < 2) return;
  for (const [first, ...again] of groupsOf(claim.lines.filter(inPlay), ({ record }) => contentOf(record))) {
    for (const line of again) {
      if (line.record.quantity === '0' || keptBoth(line, first)) continue;
      const message = `${capitalised(summaryOf([line]))} has this row for ${claim.meter.meter} more than once, with no line number.`;
      hold(context, 'possible-duplicate', [line], { message }, [first]);
    }
  }
}

/** Metered rows of one invoice with no line numbers, for the same days under different stamps: one may correct the other. */
export function holdRestampedRows(claim: Claim, context: Context): void {
  if (claim.numbered || claim.lines.length < 2 || !isMetered(claim.meter.activity)) return;
  const daysOf = ({ record, channel }: Candidate): string =>
    [channel, record.direction, record.start, record.end].join();
  for (const same of groupsOf(claim.lines.filter(inPlay), daysOf)) {
    const [first = [], ...later] = groupsOf(same, ({ record }) => record.revision);
    for (const lines of later.filter(([line]) => !first.some((other) => keptBoth(line, other)))) {
      const message = `${capitalised(summaryOf(lines))} has other rows for these days of ${claim.meter.meter} under another revision, and no line numbers to say whether it replaces them.`;
      hold(context, 'conflict', lines, { message }, first);
    }
  }
}

function mayBeOne(own: NonEmpty<Candidate>, other: NonEmpty<Candidate>): boolean {
  const [[a], [b], days] = [own, other, hull(recordsOf(other))];
  return (
    a.claim.number !== b.claim.number &&
    suppliersAgree(a.record.supplier, b.record.supplier) &&
    intersects(totalOf(own) === totalOf(other) ? withMargin(days) : days, hull(recordsOf(own))) &&
    !keptBoth(a, b)
  );
}

/** Deliveries of one day, or equal ones a few days apart, under numbers such as "1042", "INV-1042" and "INV-1042R". */
export function holdSimilarNumbers(lines: readonly Candidate[], context: Context): void {
  const numbered = lines.filter((line) => isUse(line) && line.claim.number && line.record.quantity !== '0');
  const invoices = groupsOf(numbered, ({ claim }) => claim);
  if (invoices.length < 2) return;
  const [byNumber, byStem] = [new Map<string, NonEmpty<Candidate>[]>(), new Map<string, NonEmpty<Candidate>[]>()];
  for (const own of invoices) {
    const { invoice = '' } = own[0].record;
    const [number, stems] = [looseNumber(invoice), stemsOf(invoice)];
    const alike = unique([...(byStem.get(number) ?? []), ...flatMap(stems, (stem) => byNumber.get(stem) ?? [])]);
    const twin = alike.find((other) => mayBeOne(own, other));
    if (twin) {
      const message = `${openingFor(own)} has nearly the date and the number of ${summaryOf(twin)}.`;
      hold(context, 'possible-duplicate', own, { message, choices: EITHER }, twin);
      continue;
    }
    append(byNumber, number, own);
    for (const stem of stems) append(byStem, stem, own);
  }
}
