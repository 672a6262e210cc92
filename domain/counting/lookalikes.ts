// Records with different identities that may still be the same energy.
import { append, groupsOf, isNonEmpty, type NonEmpty, unique } from '../collections.ts';
import { dayNumber, hull } from '../days.ts';
import { sum } from '../decimal.ts';
import { CHOICES } from '../item.ts';
import { accountKey, invoiceKey, nameKey } from '../names.ts';
import { capitalised } from '../wording.ts';
import {
  Calendar,
  type Candidate,
  type Claim,
  type Context,
  hold,
  idsOf,
  inPlay,
  isUse,
  keptBoth,
  quantityOf,
  recordsOf,
  setAside,
} from './candidate.ts';
import { contentOf } from './claims.ts';
import { summaryOf } from './summary.ts';

const SUPPLIER_DAYS_APART = 3;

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

interface Bill {
  lines: NonEmpty<Candidate>;
  supplier: string;
  account: string;
  end: number;
}

function billsOf(claim: Claim): [string, Bill][] {
  const billed = claim.lines.filter(
    (line) => isUse(line) && line.record.supplier && line.record.direction === 'consumed',
  );
  return groupsOf(billed, ({ record }) => record.unit).flatMap((lines): [string, Bill][] => {
    const { supplier = '', account = '', unit } = lines[0].record;
    const quantity = sum(lines.map(quantityOf));
    const end = dayNumber(hull(recordsOf(lines)).end);
    const bill = { lines, supplier: nameKey(supplier), account: `${nameKey(supplier)} / ${accountKey(account)}`, end };
    return quantity === '0' ? [] : [[`${quantity} ${unit}`, bill]];
  });
}

/** Two suppliers bill the same quantity for one site and activity. Claims come in order of arrival. */
export function holdSecondSuppliers(claims: readonly Claim[], context: Context): void {
  const links = context.answers.all('link-accounts');
  const counted = new Map<string, Bill[]>();
  const near = (quantity: string, end: number): Bill[] =>
    Array.from(
      { length: 2 * SUPPLIER_DAYS_APART + 1 },
      (_, i) => counted.get(`${quantity}|${end + i - SUPPLIER_DAYS_APART}`) ?? [],
    ).flat();

  const settle = (bill: Bill, twin: Bill): void => {
    const pair = [bill.account, twin.account];
    const link = links.findLast(({ effect }) => pair.includes(effect.counted) && pair.includes(effect.copy));
    if (link) {
      const [copy, kept] = link.effect.copy === bill.account ? [bill, twin] : [twin, bill];
      for (const line of copy.lines) line.decisions = unique([...line.decisions, link]);
      setAside(copy.lines, { state: 'rejected', reason: 'decision', by: idsOf(kept.lines) });
      return;
    }
    const from = ({ lines }: Bill): string =>
      `${summaryOf(lines)} from ${lines[0].record.supplier} for ${lines[0].claim.meter.meter}`;
    const asked = {
      message: `${capitalised(from(bill))} matches ${from(twin)}. A retailer and a network, or a utility and a broker, may both bill the same energy.`,
      choices: [...CHOICES['possible-duplicate'], 'link-accounts'],
      accounts: { counted: twin.account, copy: bill.account },
    };
    hold(context, 'possible-duplicate', bill.lines, asked, twin.lines);
  };

  const bills = claims.flatMap(billsOf);
  if (bills.every(([, bill]) => bill.supplier === bills[0]?.[1].supplier)) return;
  for (const [quantity, bill] of bills) {
    for (const twin of near(quantity, bill.end)) {
      const open = inPlay(bill.lines[0]) && inPlay(twin.lines[0]) && !keptBoth(bill.lines[0], twin.lines[0]);
      if (open && twin.supplier !== bill.supplier) settle(bill, twin);
    }
    if (inPlay(bill.lines[0])) append(counted, `${quantity}|${bill.end}`, bill);
  }
}

function holdSameDeliveries(lines: readonly Candidate[], context: Context): void {
  const sameness = ({ record }: Candidate): string =>
    [record.direction, record.start, record.end, record.quantity, record.unit].join();
  for (const same of groupsOf(lines, sameness)) {
    // Invoiced deliveries always count, so the one without an invoice is asked about, whichever came first.
    const counted = same.filter(({ record }) => record.invoice);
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
