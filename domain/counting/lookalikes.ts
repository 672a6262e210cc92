// Records with different identities that may still be the same energy.
import { isMetered } from '../meters/activity.ts';
import { append, groupsOf, isNonEmpty, unique } from '../shared/collections.ts';
import { invoiceKey } from '../shared/names.ts';
import { capitalised } from '../shared/wording.ts';
import {
  Calendar,
  type Candidate,
  type Claim,
  type Context,
  earlierVersions,
  hold,
  inPlay,
  isUse,
  keptBoth,
} from './candidate.ts';
import { contentOf } from './claims.ts';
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
  const daysOf = ({ record }: Candidate): string => [record.channel, record.direction, record.start, record.end].join();
  for (const same of groupsOf(claim.lines.filter(inPlay), daysOf)) {
    const [first = [], ...later] = groupsOf(same, ({ record }) => record.revision);
    for (const lines of later.filter(([line]) => !first.some((other) => keptBoth(line, other)))) {
      const message = `${capitalised(summaryOf(lines))} has other rows for these days of ${claim.meter.meter} under another revision, and no line numbers to say whether it replaces them.`;
      hold(context, 'conflict', lines, { message }, first);
    }
  }
}

export function holdSameDeliveries(lines: readonly Candidate[], context: Context): void {
  const sameness = ({ record }: Candidate): string =>
    [record.direction, record.start, record.end, record.quantity, record.unit].join();
  // A docket is still that of an invoice when the invoice has since been corrected.
  const corrected = new Map<string, Candidate[]>();
  for (const own of groupsOf(lines, ({ claim }) => claim))
    for (const old of earlierVersions(own[0].claim).flatMap((claim) => claim.lines))
      append(corrected, sameness(old), own.find(({ record }) => record.start === old.record.start) ?? own[0]);

  for (const same of groupsOf(lines, sameness)) {
    // Invoiced deliveries always count, so the one without an invoice is asked about, whichever came first.
    const counted = unique(
      [...same, ...(corrected.get(sameness(same[0])) ?? [])].filter(({ record }) => record.invoice),
    );
    for (const line of same.filter(({ record }) => !record.invoice && record.quantity !== '0')) {
      const twins = counted.filter((other) => !keptBoth(line, other));
      if (twins.length === 0) counted.push(line);
      else {
        const message = `${capitalised(summaryOf([line]))} for ${line.claim.meter.meter} has the date and quantity of a delivery that already counts, and no invoice number to tell them apart.`;
        hold(context, 'possible-duplicate', [line], { message }, twins);
      }
    }
  }
}

/** Deliveries never displace an estimate, as more may follow, so a person says whether they replace it. */
function holdDeliveriesUnderEstimates(lines: readonly Candidate[], context: Context): void {
  const isGuess = ({ record }: Candidate): boolean => record.quality === 'estimated' && !record.invoice;
  if (!lines.some(isGuess)) return;
  const [guesses, counted] = [new Calendar(), new Calendar()];
  for (const line of lines) {
    const rivals = (isGuess(line) ? counted : guesses).during(line.record).filter((other) => !keptBoth(line, other));
    if (rivals.length > 0) {
      const message = `${capitalised(summaryOf([line]))} for ${line.claim.meter.meter} falls on the days of ${summaryOf(rivals)}.`;
      hold(context, 'overlap', [line], { message }, rivals);
      continue;
    }
    counted.add(line);
    if (isGuess(line)) guesses.add(line);
  }
}

function holdSecondRebills(lines: readonly Candidate[], context: Context): void {
  const rebills = lines.filter(({ record }) => record.corrects);
  for (const same of groupsOf(rebills, ({ record }) => invoiceKey(record.corrects ?? ''))) {
    const [first = [], ...later] = groupsOf(same, (line) => line.claim);
    for (const rebill of later) {
      if (!isNonEmpty(first) || keptBoth(rebill[0], first[0])) continue;
      const message = `${capitalised(summaryOf(rebill))} and ${summaryOf(first)} both replace invoice ${rebill[0].record.corrects}.`;
      hold(context, 'conflict', rebill, { message }, first);
    }
  }
}

/** The lookalikes of one delivered meter. Lines come in order of arrival. */
export function holdDeliveryLookalikes(lines: readonly Candidate[], context: Context): void {
  const counting = (): Candidate[] => lines.filter((line) => isUse(line) && line.record.quantity !== '0');
  holdSecondRebills(counting(), context);
  holdSameDeliveries(counting(), context);
  holdDeliveriesUnderEstimates(counting(), context);
}
