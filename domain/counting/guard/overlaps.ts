// Metered supplies: two sources of equal rank on a day are a question, unless they are known to be separate parts.
import { suppliersAgree } from '../../records/spellings.ts';
import { flatMap, groupsOf, isNonEmpty, type NonEmpty, unique } from '../../shared/collections.ts';
import { hull, intersects, type Span, sameSpan } from '../../shared/days.ts';
import { Calendar } from '../calendar.ts';
import { type Candidate, type Context, hold, isUse, keptBoth, recordsOf, totalOf } from '../candidate.ts';
import { wayOf, waysOtherThan } from '../channels.ts';
import { blocksOf, daysWon, shareOnlyBoundary } from '../displacement.ts';
import { openingFor, summaryOf } from '../summary.ts';
import { isNear } from './sizes.ts';

const rowsOf = ({ record }: Candidate): string => `${record.document}|${record.start}|${record.end}`;

/** Where a file has a day rate, even one that no longer counts. */
const withDayAmong = (lines: readonly Candidate[]): Set<string> =>
  new Set(lines.filter(({ channel }) => channel === 'day').map(rowsOf));

/** Where a line is filed, and where its rivals are. */
function keysOf(line: Candidate, withDay: Set<string>): { own: string[]; rivals: string[] } {
  const { channel } = line;
  if (!channel) return { own: ['*', ''], rivals: ['*'] };
  // A night rate with no day rate beside it is a circuit of its own, such as storage heaters.
  const way = channel === 'night' && !withDay.has(rowsOf(line)) ? undefined : wayOf(channel);
  const others = way ? waysOtherThan(way).map((other) => `*${other}`) : [];
  return { own: ['*', channel, ...(way ? [`*${way}`] : [])], rivals: ['', channel, ...others] };
}

function clash(a: Candidate, b: Candidate): boolean {
  const [one, other] = [a.record, b.record];
  return (
    one.basis === other.basis && one.direction === other.direction && !shareOnlyBoundary(one, other) && !keptBoth(a, b)
  );
}

const areEqual = (a: readonly Candidate[], b: readonly Candidate[]): boolean =>
  sameSpan(hull(recordsOf(a)), hull(recordsOf(b))) &&
  unique([...a, ...b].map(({ record }) => record.unit)).length === 1 &&
  totalOf(a) === totalOf(b);

function ask(held: NonEmpty<Candidate>, others: readonly Candidate[], context: Context): void {
  const equal = areEqual(held, others);
  const relation = equal ? 'has the same days and quantity as' : 'shares days with';
  const message = `${openingFor(held)} ${relation} ${summaryOf(others)}, which already counts.`;
  const rival = others.every(({ claim }) => claim.identity === held[0].claim.identity) ? 'conflict' : 'overlap';
  hold(context, equal ? 'possible-duplicate' : rival, held, { message }, others);
}

/** Lets each claim's lines in, in order of arrival, unless they clash with one that is in already. */
function admit(
  lines: readonly Candidate[],
  daysOf: (line: Candidate) => Span[],
  withDay: Set<string>,
  context: Context,
  already: readonly Candidate[] = [],
): void {
  const calendars = new Map<string, Calendar>();
  const blocks = new Map<Candidate, Candidate[]>();
  const meet = (a: Candidate, b: Candidate): boolean =>
    daysOf(a).some((own) => daysOf(b).some((other) => intersects(own, other)));
  const rivalsOf = (line: Candidate): Candidate[] =>
    flatMap(keysOf(line, withDay).rivals, (key) => calendars.get(key)?.during(line.record) ?? []).filter(
      (other) => other.claim !== line.claim && clash(line, other) && meet(line, other),
    );
  const file = (block: NonEmpty<Candidate>): void => {
    blocks.set(block[0], block);
    for (const key of keysOf(block[0], withDay).own) {
      if (!calendars.has(key)) calendars.set(key, new Calendar());
      calendars.get(key)?.add(block[0]);
    }
  };
  blocksOf(already).forEach(file);
  for (const claim of groupsOf(lines, (line) => line.claim)) {
    const own = blocksOf(claim).map((block) => ({ block, rivals: rivalsOf(block[0]) }));
    const clashing = new Set(flatMap(own, ({ block, rivals }) => (rivals.length > 0 ? block : [])));
    const held = claim.filter((line) => clashing.has(line));
    const others = unique(flatMap(own, ({ rivals }) => rivals));
    if (isNonEmpty(held))
      ask(
        held,
        flatMap(others, (head) => blocks.get(head) ?? []),
        context,
      );
    for (const { block } of own.filter(({ rivals }) => rivals.length === 0)) file(block);
  }
}

/** Two bills for the same days and about the same total are one energy, whatever each calls its channels. */
function holdEqualBills(lines: readonly Candidate[], context: Context): void {
  const billed = lines.filter(
    (line) => isUse(line) && line.record.basis === 'bill' && line.record.direction === 'consumed',
  );
  const billOf = (line: Candidate): unknown => (line.claim.number ? line.claim : rowsOf(line));
  const bills = groupsOf(billed, billOf).filter((own) => totalOf(own) !== '0');
  for (const [first, ...later] of groupsOf(bills, (own) => JSON.stringify(hull(recordsOf(own))))) {
    for (const bill of later.filter(([line]) => !keptBoth(line, first[0]))) {
      const [a, b] = [first[0], bill[0]];
      const isEqual = a.claim.number && b.claim.number && totalOf(first) === totalOf(bill);
      // One supplier may well bill each of two circuits on its own, and they may be much alike.
      const isSecond = (first.length > 1 && bill.length > 1) || !suppliersAgree(a.record.supplier, b.record.supplier);
      if (isEqual || (isSecond && isNear(totalOf(first), totalOf(bill), 10))) ask(bill, first, context);
    }
  }
}

/** These take the lines of one meter in order of arrival. */
export function holdOverlappingActuals(lines: readonly Candidate[], context: Context): void {
  const actuals = lines.filter((line) => isUse(line) && line.record.quality === 'actual');
  admit(actuals, ({ record }) => [record], withDayAmong(lines), context);
  holdEqualBills(actuals, context);
}

/** Estimates clash only on days that no actual has taken from them. */
export function holdOverlappingEstimates(lines: readonly Candidate[], context: Context): void {
  const estimates = lines.filter((line) => isUse(line) && line.record.quality === 'estimated');
  if (estimates.length === 0) return;
  const actuals = lines.filter((line) => isUse(line) && line.record.quality === 'actual');
  const calendar = new Calendar(blocksOf(actuals).map(([head]) => head));
  const left = new Map(blocksOf(estimates).map(([head]) => [head, daysWon(head, calendar).days]));
  // An actual that divides the meter in another way takes no day from an estimate, and yet is the same energy.
  const divided = actuals.filter(({ channel }) => wayOf(channel));
  admit(estimates, (head) => left.get(head) ?? [head.record], withDayAmong(lines), context, divided);
}
