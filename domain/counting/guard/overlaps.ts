// Metered supplies: two sources of equal rank on a day are a question, unless they are known to be separate parts.
import { flatMap, groupsOf, isNonEmpty, type NonEmpty, unique } from '../../shared/collections.ts';
import { hull, intersects, type Span, sameSpan } from '../../shared/days.ts';
import { capitalised } from '../../shared/wording.ts';
import { Calendar } from '../calendar.ts';
import { type Candidate, type Context, hold, isUse, keptBoth, recordsOf, totalOf } from '../candidate.ts';
import { blocksOf, daysWon, shareOnlyBoundary } from '../displacement.ts';
import { summaryOf } from '../summary.ts';

const ALL_DAY =
  /^(anytime|allday|allusage|general(usage|supply)?|(single|flat|standard)(rate)?|usage|consumption|energy)$/;
const TIME_OF_USE = /^((on|off|mid)?peak|shoulder|day|night)(usage|rate|energy)?$/;

/** Where a line is filed, and where its rivals are. An all-day rate and a time-of-use rate measure the same energy. */
function keysOf({ channel }: Candidate): { own: string[]; rivals: string[] } {
  if (!channel) return { own: ['*', ''], rivals: ['*'] };
  const [kind, other] = ALL_DAY.test(channel) ? ['*all', '*part'] : TIME_OF_USE.test(channel) ? ['*part', '*all'] : [];
  return { own: ['*', channel, ...(kind ? [kind] : [])], rivals: ['', channel, ...(other ? [other] : [])] };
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
  const message = `${capitalised(summaryOf(held))} for ${held[0].claim.meter.meter} ${relation} ${summaryOf(others)}, which already counts.`;
  const rival = others.every(({ claim }) => claim.identity === held[0].claim.identity) ? 'conflict' : 'overlap';
  hold(context, equal ? 'possible-duplicate' : rival, held, { message }, others);
}

/** Lets each claim's lines in, in order of arrival, unless they clash with one that is in already. */
function admit(lines: readonly Candidate[], daysOf: (line: Candidate) => Span[], context: Context): void {
  const calendars = new Map<string, Calendar>();
  const blocks = new Map<Candidate, Candidate[]>();
  const meet = (a: Candidate, b: Candidate): boolean =>
    daysOf(a).some((own) => daysOf(b).some((other) => intersects(own, other)));
  const rivalsOf = (line: Candidate): Candidate[] =>
    flatMap(keysOf(line).rivals, (key) => calendars.get(key)?.during(line.record) ?? []).filter(
      (other) => clash(line, other) && meet(line, other),
    );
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
    for (const { block } of own.filter(({ rivals }) => rivals.length === 0)) {
      blocks.set(block[0], block);
      for (const key of keysOf(block[0]).own) {
        if (!calendars.has(key)) calendars.set(key, new Calendar());
        calendars.get(key)?.add(block[0]);
      }
    }
  }
}

/** Two invoices for the same days and the same total are one energy, whatever each calls its channels. */
function holdEqualBills(lines: readonly Candidate[], context: Context): void {
  const billed = lines.filter((line) => isUse(line) && line.claim.number && line.record.direction === 'consumed');
  const bills = groupsOf(billed, ({ claim }) => claim).filter((own) => totalOf(own) !== '0');
  for (const [first, ...later] of groupsOf(bills, (own) => `${JSON.stringify(hull(recordsOf(own)))}|${totalOf(own)}`))
    for (const bill of later) if (!keptBoth(bill[0], first[0])) ask(bill, first, context);
}

/** These take the lines of one meter in order of arrival. */
export function holdOverlappingActuals(lines: readonly Candidate[], context: Context): void {
  const actuals = lines.filter((line) => isUse(line) && line.record.quality === 'actual');
  admit(actuals, ({ record }) => [record], context);
  holdEqualBills(actuals, context);
}

/** Estimates clash only on days that no actual has taken from them. */
export function holdOverlappingEstimates(lines: readonly Candidate[], context: Context): void {
  const estimates = lines.filter((line) => isUse(line) && line.record.quality === 'estimated');
  if (estimates.length < 2) return;
  const actuals = lines.filter((line) => isUse(line) && line.record.quality === 'actual');
  const calendar = new Calendar(blocksOf(actuals).map(([head]) => head));
  const left = new Map(blocksOf(estimates).map(([head]) => [head, daysWon(head, calendar).days]));
  admit(estimates, (head) => left.get(head) ?? [], context);
}
