// Rows and numbers that may be the same thing written twice.
import { isMetered } from '../meters/activity.ts';
import { contentOf } from '../records/content.ts';
import { invoiceKey, suppliersAgree } from '../records/spellings.ts';
import { CHOICES } from '../review/item.ts';
import { groupsOf } from '../shared/collections.ts';
import { capitalised } from '../shared/wording.ts';
import { type Candidate, type Claim, type Context, hold, inPlay, isUse, keptBoth } from './candidate.ts';
import { summaryOf } from './summary.ts';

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

/** "INV-2026-009" as "INV-2026-9": the zeros after punctuation may be padding, which a key cannot tell. */
const unpadded = ({ record }: Candidate): string => invoiceKey(record.invoice?.replace(/(?<!\d)0+(?=\d)/g, ''));

/** Deliveries of one day whose numbers differ only by a prefix, a suffix or padding: "1042", "INV-1042", "INV-1042R". */
export function holdSimilarNumbers(lines: readonly Candidate[], context: Context): void {
  const numbered = lines.filter((line) => isUse(line) && line.claim.number && line.record.quantity !== '0');
  for (const day of groupsOf(numbered, ({ record }) => record.start)) {
    const invoices = groupsOf(day, ({ claim }) => claim.number);
    if (invoices.length < 2) continue;
    for (const [first, ...later] of groupsOf(invoices, ([line]) => unpadded(line).replace(/\D/g, ''))) {
      for (const own of later) {
        const [a, b] = [unpadded(first[0]), unpadded(own[0])];
        const alike =
          (a.includes(b) || b.includes(a)) && suppliersAgree(first[0].record.supplier, own[0].record.supplier);
        if (!alike || keptBoth(own[0], first[0]) || own[0].record.document === first[0].record.document) continue;
        const message = `${capitalised(summaryOf(own))} for ${own[0].claim.meter.meter} has the date and nearly the number of ${summaryOf(first)}.`;
        hold(
          context,
          'possible-duplicate',
          own,
          { message, choices: [...CHOICES['possible-duplicate'], 'use-new'] },
          first,
        );
      }
    }
  }
}
