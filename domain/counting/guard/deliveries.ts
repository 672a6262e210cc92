// Delivered supplies: nothing displaces a delivery, so two that may be one are a question.
import { accountsAgree, suppliersAgree } from '../../records/spellings.ts';
import { EITHER } from '../../review/item.ts';
import { append, flatMap, groupBy, groupsOf, type NonEmpty, unique } from '../../shared/collections.ts';
import {
  addDays,
  contains,
  hull,
  intersects,
  lengthOf,
  periodOf,
  periodsOfAll,
  type Span,
  sameSpan,
  spanOf,
} from '../../shared/days.ts';
import { counted } from '../../shared/wording.ts';
import { Calendar } from '../calendar.ts';
import {
  type Candidate,
  type Context,
  earlierVersions,
  hold,
  isUse,
  keptBoth,
  quantityOf,
  recordsOf,
} from '../candidate.ts';
import { shareOnlyBoundary } from '../displacement.ts';
import { openingFor, summaryOf } from '../summary.ts';
import { DAYS_APART } from '../window.ts';
import { hasDecimals, isNear, isRound } from './sizes.ts';
import { holdListedAgain, holdMonthTotals } from './statements.ts';

const sameness = ({ record }: Candidate): string =>
  `${record.direction}|${record.start}|${record.end}|${record.quantity}|${record.unit}`;
const isGuess = ({ record, claim }: Candidate): boolean => record.quality === 'estimated' && !claim.number;

/** Whether a line's document also gives another line, which it then knows to be a separate delivery. */
type AlsoGives = (line: Candidate, other: Candidate) => boolean;

function documentsOf(all: readonly Candidate[]): AlsoGives {
  const said = (line: Candidate): string[] => [sameness(line), sameness({ ...line, record: line.source })];
  const given = new Set(
    flatMap(all, (line) =>
      flatMap(line.claim.copies, ({ document }) => said(line).map((facts) => `${document}|${facts}`)),
    ),
  );
  return ({ record }, other) => said(other).some((facts) => given.has(`${record.document}|${facts}`));
}

/** Each delivery with no number that has the date and quantity of one that counts, with those. */
function twinsAmong(lines: readonly Candidate[]): Map<Candidate, Candidate[]> {
  // A docket is still that of an invoice when the invoice has since been corrected.
  const corrected = new Map<string, Candidate[]>();
  for (const own of groupsOf(lines, ({ claim }) => claim)) {
    const earlier = flatMap(earlierVersions(own[0].claim), (claim) => claim.lines);
    const byDay = groupBy(earlier.length > 0 ? own : [], ({ record }) => record.start);
    for (const old of earlier) append(corrected, sameness(old), byDay.get(old.record.start)?.[0] ?? own[0]);
  }
  const found = new Map<Candidate, Candidate[]>();
  for (const same of groupsOf(lines, sameness)) {
    // Invoiced deliveries always count, so the one without an invoice is asked about, whichever came first.
    const standing = unique([...same, ...(corrected.get(sameness(same[0])) ?? [])].filter(({ claim }) => claim.number));
    for (const line of same.filter(({ claim }) => !claim.number)) {
      const twins = standing.filter((other) => !keptBoth(line, other));
      if (twins.length === 0) standing.push(line);
      else found.set(line, twins);
    }
  }
  return found;
}

/** The unchanged rows of a file are one question. `dropped` gives the rows that it no longer has. */
function holdTwins(
  found: Map<Candidate, Candidate[]>,
  dropped: (rows: NonEmpty<Candidate>, twins: Candidate[]) => Candidate[],
  context: Context,
): void {
  const foreign = (line: Candidate): Candidate[] =>
    (found.get(line) ?? []).filter(({ record }) => record.document !== line.record.document);
  for (const rows of groupsOf(found.keys(), ({ record }) => record.document)) {
    // A file may have one more of a delivery than counts so far, and that one is a question of its own.
    const resent = new Set(flatMap(groupsOf(rows, sameness), (same) => same.slice(0, foreign(same[0]).length)));
    for (const lines of groupsOf(rows, (line) => resent.has(line) || line)) {
      const twins = unique(flatMap(lines, (line) => found.get(line) ?? []));
      const gone = resent.has(lines[0]) ? dropped(lines, twins) : [];
      const what =
        lines.length > 1
          ? `${counted(lines.length, 'row')} with the dates and quantities of deliveries that already count`
          : 'the date and quantity of a delivery that already counts';
      const also =
        gone.length > 0 ? ` The file no longer has ${summaryOf(gone)}: use the new if that no longer counts.` : '';
      const message = `${openingFor(lines)} has ${what}, and no invoice number to tell them apart.${also}`;
      hold(context, 'possible-duplicate', lines, { message, ...(gone.length > 0 && { choices: EITHER }) }, [
        ...twins,
        ...gone,
      ]);
    }
  }
}

/** Each delivery with no number that is on the day of another, or has its quantity a few days from it. */
function editsAmong(lines: readonly Candidate[], alsoGives: AlsoGives): Map<Candidate, Candidate[]> {
  const numbered = lines.filter(({ claim }) => claim.number);
  const [standing, invoices] = [new Calendar(numbered), new Calendar(numbered)];
  const telling = groupBy(numbered, ({ record }) => `${record.start}|${record.quantity}`);
  const found = new Map<Candidate, Candidate[]>();
  for (const rows of groupsOf(
    lines.filter(({ claim }) => !claim.number),
    ({ record }) => record.document,
  )) {
    for (const line of standing.isEmpty ? [] : rows) {
      const { start, quantity, direction } = line.record;
      const days = Array.from({ length: 2 * DAYS_APART + 1 }, (_, i) => addDays(start, i - DAYS_APART));
      // People round what they write down, and may write it a day out.
      const rounded = flatMap([-1, 1], (apart) => {
        const day = addDays(start, apart);
        return invoices.during({ start: day, end: day });
      }).filter((other) => isRound(line) && isNear(quantityOf(line), quantityOf(other)));
      const near = [
        ...standing.during(line.record),
        ...flatMap(days, (day) => telling.get(`${day}|${quantity}`) ?? []),
        ...rounded,
      ];
      const rivals = unique(near).filter(
        (other) => other.record.direction === direction && !alsoGives(line, other) && !keptBoth(line, other),
      );
      if (rivals.length > 0) found.set(line, rivals);
    }
    for (const line of rows.filter((each) => !found.has(each))) {
      standing.add(line);
      if (hasDecimals(line)) append(telling, `${line.record.start}|${line.record.quantity}`, line);
    }
  }
  return found;
}

function holdUnnumbered(lines: readonly Candidate[], all: readonly Candidate[], context: Context): void {
  if (lines.every(({ claim }) => claim.number)) return;
  const [twins, alsoGives] = [twinsAmong(lines), documentsOf(all)];
  const days = lines.filter((line) => !twins.has(line) && !isGuess(line) && line.record.start === line.record.end);
  const edits = editsAmong(days, alsoGives);
  const edited = new Set(flatMap(edits.values(), (rivals) => rivals));
  const documentOf = ({ record }: Candidate): string => record.document;
  const [stated, standing] = [
    groupBy(all, documentOf),
    groupBy(
      days.filter(({ claim }) => !claim.number),
      documentOf,
    ),
  ];
  const dropped = ([row]: NonEmpty<Candidate>, own: Candidate[]): Candidate[] => {
    const range = hull(periodsOfAll(recordsOf(stated.get(documentOf(row)) ?? [row])).map(spanOf));
    const earlier = unique(own.filter(({ claim }) => !claim.number).map(documentOf));
    return flatMap(earlier, (document) => standing.get(document) ?? []).filter(
      (other) => contains(range, other.record) && !alsoGives(row, other) && !edited.has(other) && !edits.has(other),
    );
  };
  holdTwins(twins, dropped, context);
  for (const [line, rivals] of edits) {
    const message = `${openingFor([line])} has no invoice number, and may be ${summaryOf(rivals)} from another document.`;
    hold(context, 'possible-duplicate', [line], { message, choices: EITHER }, rivals);
  }
}

function mayInclude(span: Candidate, other: Candidate): boolean {
  const [a, b] = [span.record, other.record];
  if (span.claim === other.claim || a.direction !== b.direction || shareOnlyBoundary(a, b)) return false;
  // Each vehicle or card may have its own row or invoice for the same month.
  if (!span.claim.number || !other.claim.number) return !(sameSpan(a, b) && a.document === b.document);
  const isReissue =
    a.document !== b.document && accountsAgree(a.account, b.account) && isNear(quantityOf(span), quantityOf(other), 2);
  return (
    suppliersAgree(a.supplier, b.supplier) &&
    (contains(a, b) || accountsAgree(a.account, b.account)) &&
    (!sameSpan(a, b) || a.quantity === b.quantity || isReissue)
  );
}

/** A record for a run of days may be the total of the deliveries within it. */
function holdSpans(lines: readonly Candidate[], context: Context): void {
  const isSpan = ({ record }: { record: Span }): boolean => record.start < record.end;
  const spans = lines.filter(isSpan).sort((a, b) => lengthOf(a.record) - lengthOf(b.record));
  if (spans.length === 0) return;
  const standing = new Calendar(lines.filter((line) => !isSpan(line)));
  const byFile = groupsOf(spans, ({ record }) => `${record.document}|${record.start}|${record.end}`);
  for (const rows of byFile) {
    const near = standing.during(rows[0].record);
    const blocks = groupsOf(rows, ({ claim }) => claim);
    for (const block of near.length > 0 ? blocks : []) {
      const within = near.filter((other) => mayInclude(block[0], other) && !keptBoth(block[0], other));
      const message =
        within.length > 0 && `${openingFor(block)} covers the days of ${summaryOf(within)}, and may include it.`;
      if (message) hold(context, 'possible-duplicate', block, { message, choices: EITHER }, within);
    }
    for (const line of rows.filter(isUse)) standing.add(line);
  }
}

/** Deliveries never displace an estimate, as more may follow, so a person says whether they replace it. */
function holdDeliveriesUnderEstimates(lines: readonly Candidate[], context: Context): void {
  const isEstimate = ({ record }: Candidate): boolean => record.quality === 'estimated';
  if (!lines.some(isEstimate)) return;
  const [estimates, standing] = [new Calendar(), new Calendar()];
  // An estimate that is dated on one day may be an accrual for its whole month.
  const daysOf = ({ record }: Candidate): Span => (record.start < record.end ? record : spanOf(periodOf(record.end)));
  const clash = (a: Candidate, b: Candidate): boolean => {
    if (a.claim === b.claim || keptBoth(a, b)) return false;
    if ((isGuess(a) || isGuess(b)) && intersects(a.record, b.record)) return true;
    const [estimate, actual] = isEstimate(a) ? [a, b] : [b, a];
    const isApart = isEstimate(actual) || a.record.document === b.record.document;
    return !isApart && intersects(daysOf(estimate), actual.record);
  };
  for (const line of lines) {
    const months = hull(periodsOfAll([line.record]).map(spanOf));
    const rivals = (isEstimate(line) ? standing : estimates).during(months).filter((other) => clash(line, other));
    if (rivals.length > 0) {
      const message = `${openingFor([line])} may be the same fuel as ${summaryOf(rivals)}, since one is an estimate.`;
      hold(context, 'overlap', [line], { message }, rivals);
      continue;
    }
    standing.add(line);
    if (isEstimate(line)) estimates.add(line);
  }
}

/** For the lines of one meter, in order of arrival. */
export function holdDeliveries(all: readonly Candidate[], context: Context): void {
  const counting = (): Candidate[] => all.filter((line) => isUse(line) && line.record.quantity !== '0');
  holdUnnumbered(counting(), all, context);
  holdListedAgain(counting(), context);
  holdMonthTotals(counting(), context);
  holdSpans(
    counting().filter((line) => !isGuess(line)),
    context,
  );
  holdDeliveriesUnderEstimates(counting(), context);
}
