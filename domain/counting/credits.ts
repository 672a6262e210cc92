// Credit notes and debit notes correct the invoice that they name, in that invoice's period.
import { isMetered } from '../meters/activity.ts';
import { areLookalikes } from '../records/spellings.ts';
import { ofType } from '../review/decision.ts';
import { byText, groupBy, groupsOf, isNonEmpty } from '../shared/collections.ts';
import { intersects, sameSpan } from '../shared/days.ts';
import { abs, compare, type Decimal, isNegative, minus, negate, plus, portion, sum } from '../shared/decimal.ts';
import { amount } from '../shared/wording.ts';
import { Calendar } from './calendar.ts';
import {
  byArrival,
  type Candidate,
  type Context,
  hold,
  idsOf,
  inPlay,
  isUse,
  keptBoth,
  leftOf,
  quantityOf,
  setAside,
  totalOf,
} from './candidate.ts';
import { cancels, settleEarlierIssues, settleRebilled } from './earlier-issues.ts';
import { correctedBy, type Invoices, namedBy, type Rebill, rebillsAmong, reopenGivenUp } from './rebills.ts';
import { openingFor } from './summary.ts';

/** Whether a negative line that names no invoice only trims the other lines of its own. */
function isAdjustment(line: Candidate, all: readonly Candidate[]): boolean {
  const { record, claim } = line;
  if (record.corrects || !claim.number) return false;
  const metered = isMetered(claim.meter.activity);
  const beside = (other: Candidate): boolean =>
    other.record.unit === record.unit &&
    other.record.direction === record.direction &&
    (!metered || sameSpan(other.record, record));
  if (isNegative(sum(claim.lines.filter((other) => inPlay(other) && beside(other)).map(quantityOf)))) return false;
  if (!metered) return true;
  // It may undo an earlier bill for these days, which is also about to be displaced, and would be taken away twice.
  const others = all.filter((other) => other.claim !== claim && intersects(other.record, record));
  const estimated = others.filter(({ record: { quality, unit } }) => quality === 'estimated' && unit === record.unit);
  if (totalOf(estimated) === abs(quantityOf(line))) return false;
  return !groupsOf(others, (other) => other.claim).some(
    (bill) =>
      bill.some((other) => other.claim.number && other.record.quality === 'estimated') ||
      sum(bill.filter(beside).map(quantityOf)) === abs(quantityOf(line)),
  );
}

/** How much the credit takes from each line, or null if they have too little left. */
function shares(credit: Candidate, targets: readonly Candidate[]): [Candidate, Decimal][] | null {
  const wanted = abs(quantityOf(credit));
  const total = sum(targets.map(leftOf));
  const adds = !isNegative(quantityOf(credit));
  if (adds ? targets.length === 0 : compare(total, wanted) < 0) return null;
  const latestFirst = targets.toSorted(
    (a, b) => b.record.end.localeCompare(a.record.end) || a.key.localeCompare(b.key),
  );
  if (adds) return [[latestFirst[0] as Candidate, wanted]];
  let reached = '0';
  if (!isMetered(credit.claim.meter.activity)) {
    const large = latestFirst.filter((line) => compare(leftOf(line), wanted) >= 0);
    const single = large.find(({ record }) => record.start <= credit.record.end) ?? large[0];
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

function applyCredit(credit: Candidate, versions: Candidate[], beside: Calendar, context: Context): void {
  const { record, claim } = credit;
  // An invoice that was issued on an estimate and again on a reading is credited as last issued, unless the credit is the estimate.
  const read = (line: Candidate): boolean => line.claim.lines.some((each) => each.record.quality === 'actual');
  const actual = versions.filter(read);
  const guessed = versions.filter((line) => !read(line));
  const named = actual.length === 0 || cancels(credit.claim.lines, guessed) ? guessed : actual;
  const open = named.filter(
    (line) =>
      line.record.unit === record.unit &&
      line.record.direction === record.direction &&
      (!line.channel || !credit.channel || line.channel === credit.channel) &&
      leftOf(line) !== '0',
  );
  // Dates on a metered credit say which lines it means. A delivery's credit is dated by the return.
  const dated = isMetered(claim.meter.activity) ? open.filter((line) => intersects(line.record, record)) : [];
  const taken = (dated.length > 0 ? shares(credit, dated) : null) ?? shares(credit, open);
  if (taken) {
    for (const [line, quantity] of taken)
      if (quantity !== '0')
        line.credits.push({ credit, quantity: isNegative(quantityOf(credit)) ? negate(quantity) : quantity });
    return;
  }
  const left = amount(sum(open.map(leftOf)), record.unit ?? '');
  const absent = record.corrects
    ? `names invoice ${record.corrects}, which does not count for this meter`
    : 'names no invoice';
  const fault = named.length > 0 ? `takes more than the ${left} left on invoice ${record.corrects}` : absent;
  const message = `${openingFor([credit])} ${fault}.`;
  const beneath = isMetered(claim.meter.activity) ? beside.during(record) : named;
  hold(context, 'unmatched-credit', [credit], { message, others: idsOf(beneath) });
}

const byInvoice = (lines: readonly Candidate[]): Invoices => groupBy(lines, ({ claim }) => claim.number);

/** Never by arrival, which would decide what each takes from. Debit notes go first, then credits that name a channel. */
const inTurn = byText<Candidate>(({ record, claim, channel, key }) =>
  [Number(!record.adds), Number(!channel), record.end, claim.number, key].join('|'),
);

const isDebit = ({ record }: Candidate): boolean => record.adds === true && record.quantity !== '0';

/** A credit with no number or a like one, for the amount that another takes from the same invoice, may be that one sent again. */
function holdRepeatedCredits(credits: readonly Candidate[], context: Context): void {
  const byClaim = groupsOf(
    credits.toSorted((a, b) => byArrival(a.claim, b.claim)),
    (line) => `${line.claim.number || line.record.reading}|${correctedBy(line)}`,
  );
  for (const same of groupsOf(byClaim, (own) => `${correctedBy(own[0])}|${totalOf(own)}`)) {
    const counted: Candidate[] = [];
    for (const own of same.toSorted(([a], [b]) => Number(!a.claim.number) - Number(!b.claim.number))) {
      const [{ claim, record }] = own;
      const mayBe = (other: Candidate): boolean =>
        !claim.number || areLookalikes(record.invoice ?? '', other.record.invoice ?? '');
      const twins = counted.filter((other) => mayBe(other) && !keptBoth(own[0], other));
      const message = `${openingFor(own)} has the amount of another credit on invoice ${record.corrects}, and ${claim.number ? 'nearly its number' : 'no number to tell them apart'}.`;
      if (twins.length > 0) hold(context, 'possible-duplicate', own, { message }, twins);
      else counted.push(...own);
    }
  }
}

/** Applies one meter's credits, and returns its rebills. */
export function applyCredits(all: readonly Candidate[], context: Context): Rebill[] {
  if (!all.some(({ record }) => record.corrects || record.quantity?.startsWith('-'))) return [];
  const givenUp = reopenGivenUp(all);
  const lines = all.filter(inPlay);
  const credits = lines
    .filter((line) => (isNegative(quantityOf(line)) ? !isAdjustment(line, lines) : isDebit(line)))
    .sort(inTurn);
  for (const line of credits) line.role = line.decisions.some(ofType('apply-credit')) ? 'standalone' : 'credit';

  const billed = lines.filter((line) => line.role === 'use' && line.claim.number);
  const invoices = byInvoice(billed);
  // The rebill of a duplicate may be a duplicate too, so it must know what it replaces.
  const copies = all.filter(({ decisions }) => decisions.some(({ choice }) => choice === 'duplicate'));
  const rebills = rebillsAmong(lines, byInvoice([...billed, ...copies]), givenUp);
  const naming = credits.filter((line) => line.role === 'credit' && correctedBy(line));
  holdRepeatedCredits(naming, context);
  settleEarlierIssues(naming.filter(inPlay), all, context);
  const onRebills = settleRebilled(naming, rebills, context);
  const beside = new Calendar(lines.filter(isUse));
  for (const credit of credits.filter((line) => line.role === 'credit' && inPlay(line)))
    applyCredit(credit, onRebills.get(credit) ?? namedBy(credit, invoices), beside, context);

  for (const same of groupsOf(billed, (line) => line.claim)) {
    const emptied = same.filter((line) => line.credits.length > 0 && leftOf(line) === '0');
    const by = idsOf(emptied.flatMap((line) => line.credits.map(({ credit }) => credit)));
    // With the whole invoice reversed, its lines of zero cover no days either.
    const gone = isNonEmpty(emptied) && same.every((line) => leftOf(line) === '0') ? same : emptied;
    setAside(gone, { state: 'superseded', reason: 'reversed', by });
  }
  return rebills;
}
