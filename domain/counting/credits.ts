// Credit notes and rebills correct the invoice that they name, in that invoice's period.
import { isMetered } from '../activity.ts';
import { groupBy, groupsOf, isNonEmpty } from '../collections.ts';
import { hull, intersects, sameSpan } from '../days.ts';
import { abs, compare, type Decimal, isNegative, isPositive, minus, negate, plus, portion, sum } from '../decimal.ts';
import { ofType } from '../decision.ts';
import { accountKey, invoiceKey, nameKey } from '../names.ts';
import { amount, capitalised } from '../wording.ts';
import {
  type Candidate,
  type Context,
  hold,
  idsOf,
  inPlay,
  leftOf,
  quantityOf,
  recordsOf,
  setAside,
} from './candidate.ts';
import { summaryOf } from './summary.ts';

type Invoices = Map<string, Candidate[]>;

const agree = (a: string | undefined, b: string | undefined, key: (text: string) => string): boolean =>
  !a || !b || key(a) === key(b);

/** The lines that a credit or rebill names, on its own meter. */
function namedBy({ record, claim }: Candidate, invoices: Invoices): Candidate[] {
  if (!record.corrects) return [];
  return (invoices.get(invoiceKey(record.corrects)) ?? []).filter(
    (line) =>
      line.claim.identity !== claim.identity &&
      agree(line.record.supplier, record.supplier, nameKey) &&
      agree(line.record.account, record.account, accountKey),
  );
}

/** Whether a negative line that names no invoice only trims the other lines of its own. */
function isAdjustment(line: Candidate, all: readonly Candidate[]): boolean {
  const { record, claim } = line;
  if (record.corrects || !record.invoice) return false;
  const metered = isMetered(claim.meter.activity);
  const beside = (other: Candidate): boolean =>
    other.record.unit === record.unit &&
    other.record.direction === record.direction &&
    (!metered || sameSpan(other.record, record));
  if (isNegative(sum(claim.lines.filter((other) => inPlay(other) && beside(other)).map(quantityOf)))) return false;
  // If it undoes another bill to the unit, that bill is also about to be displaced, and would be taken away twice.
  const others = groupsOf(
    all.filter((other) => other.claim !== claim && beside(other)),
    (other) => other.claim,
  );
  return !metered || !others.some((bill) => sum(bill.map(quantityOf)) === abs(quantityOf(line)));
}

/** How much the credit takes from each line, or null if they have too little left. */
function shares(credit: Candidate, targets: readonly Candidate[]): [Candidate, Decimal][] | null {
  const wanted = abs(quantityOf(credit));
  const total = sum(targets.map(leftOf));
  if (compare(total, wanted) < 0) return null;
  const latestFirst = targets.toSorted(
    (a, b) => b.record.end.localeCompare(a.record.end) || a.key.localeCompare(b.key),
  );
  let reached = '0';
  if (!isMetered(credit.claim.meter.activity)) {
    const single = latestFirst.find((line) => compare(leftOf(line), wanted) >= 0);
    return (single ? [single] : latestFirst).map((line) => {
      const take = compare(leftOf(line), minus(wanted, reached)) < 0 ? leftOf(line) : minus(wanted, reached);
      reached = plus(reached, take);
      return [line, take];
    });
  }
  const exact = latestFirst.find((line) => leftOf(line) === wanted);
  if (exact) return [[exact, wanted]];
  if (total === wanted) return latestFirst.map((line) => [line, leftOf(line)]);
  return latestFirst.map((line) => {
    const from = reached;
    reached = plus(reached, leftOf(line));
    return [line, portion(wanted, from, reached, total)];
  });
}

function applyCredit(credit: Candidate, invoices: Invoices, context: Context): void {
  const { record, claim } = credit;
  const named = namedBy(credit, invoices);
  const open = named.filter(
    (line) =>
      line.record.unit === record.unit &&
      line.record.direction === record.direction &&
      agree(line.record.channel, record.channel, nameKey) &&
      leftOf(line) !== '0',
  );
  // Dates on a metered credit say which lines it means. A delivery's credit is dated by the return.
  const dated = isMetered(claim.meter.activity) ? open.filter((line) => intersects(line.record, record)) : [];
  const taken = (dated.length > 0 ? shares(credit, dated) : null) ?? shares(credit, open);
  if (taken) {
    for (const [line, quantity] of taken)
      if (quantity !== '0') line.credits.push({ credit, quantity: negate(quantity) });
    return;
  }
  const left = amount(sum(open.map(leftOf)), record.unit ?? '');
  const absent = record.corrects
    ? `names invoice ${record.corrects}, which does not count for this meter`
    : 'names no invoice';
  const fault = named.length > 0 ? `takes more than the ${left} left on invoice ${record.corrects}` : absent;
  hold(context, 'unmatched-credit', [credit], {
    message: `${capitalised(summaryOf([credit]))} for ${claim.meter.meter} ${fault}.`,
  });
}

export interface Rebill {
  lines: Candidate[];
  replaces: Candidate[];
}

function rebillsAmong(lines: readonly Candidate[], invoices: Invoices): Rebill[] {
  const naming = lines.filter(({ record }) => record.corrects);
  return groupsOf(
    naming,
    ({ claim, record }) => `${claim.identity}|${claim.arrival}|${invoiceKey(record.corrects ?? '')}`,
  )
    .filter((same) => same.every((line) => line.role === 'use') && same.some((line) => isPositive(quantityOf(line))))
    .map((same) => ({ lines: same, replaces: namedBy(same[0], invoices) }))
    .filter(({ replaces }) => replaces.length > 0);
}

/** A rebill that carries only its own date takes the days of what it replaces. */
function redate({ lines, replaces }: Rebill): void {
  if (lines.some((line) => replaces.some((old) => intersects(old.record, line.record)))) return;
  const days = hull(recordsOf(replaces));
  for (const line of lines) {
    line.record = {
      ...line.record,
      start: isMetered(line.claim.meter.activity) ? days.start : days.end,
      end: days.end,
    };
  }
}

/** Applies one meter's credits, in order of arrival, and returns its rebills. */
export function applyCredits(all: readonly Candidate[], context: Context): Rebill[] {
  const lines = all.filter(inPlay);
  const credits = lines.filter((line) => isNegative(quantityOf(line)) && !isAdjustment(line, lines));
  if (credits.length === 0 && !lines.some(({ record }) => record.corrects)) return [];
  for (const line of credits) line.role = line.decisions.some(ofType('apply-credit')) ? 'standalone-credit' : 'credit';

  const billed = lines.filter((line) => line.role === 'use' && line.record.invoice);
  const invoices = groupBy(billed, ({ record }) => invoiceKey(record.invoice ?? ''));
  const rebills = rebillsAmong(lines, invoices);
  for (const rebill of rebills) redate(rebill);
  for (const credit of credits) if (credit.role === 'credit') applyCredit(credit, invoices, context);

  for (const same of groupsOf(billed, (line) => line.claim)) {
    const emptied = same.filter((line) => line.credits.length > 0 && leftOf(line) === '0');
    const by = idsOf(emptied.flatMap((line) => line.credits.map(({ credit }) => credit)));
    // With the whole invoice reversed, its lines of zero cover no days either.
    const gone = isNonEmpty(emptied) && same.every((line) => leftOf(line) === '0') ? same : emptied;
    setAside(gone, { state: 'superseded', reason: 'reversed', by });
  }
  return rebills;
}

/** A rebill that is held replaces nothing yet. One that is itself reversed or rebilled still does. */
export function applyRebills(rebills: readonly Rebill[]): void {
  for (const { lines, replaces } of rebills) {
    if (lines.some((line) => line.verdict?.state === 'held')) continue;
    setAside(replaces, { state: 'superseded', reason: 'rebilled', by: idsOf(lines) });
  }
}
