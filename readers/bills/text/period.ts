// The days that a metered quantity covers.

import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import {
  addDays,
  addMonths,
  contains,
  intersects,
  lengthOf,
  type Span,
  sameSpan,
  spanOf,
} from '../../../domain/shared/days.ts';
import { spanName } from '../../../domain/shared/wording.ts';
import { LABELS, MONTHS, OTHER_DATES, PERIOD, RANGE_JOINT } from '../../vocabulary/documents.ts';
import { ASIDE, READING, STANDING, USAGE } from '../../vocabulary/metering.ts';
import { followsLabel, headerOf, headingOf, isProse, labelOf, leadWordsOf, rowsBeside } from './bill.ts';
import { layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { issueDateOf } from './fields.ts';
import type { Dated, ValuedBill } from './notation.ts';
import { namesOtherDates, rangeBeside } from './own-dates.ts';
import { isInHistory, isStated } from './quantities.ts';
import { dayCounts, isCounted, type Range, rangeOf, rangesOf, shortRanges } from './ranges.ts';
import type { Advance } from './readings.ts';
import { heightOf, middleOf } from './sheet.ts';
import { sectionAt } from './supplies.ts';
import type { Token } from './tokens.ts';
import { chargeOn, isMoney } from './totals.ts';

/** A quarter, read late. */
const LONGEST_USUAL = 100;

const labelOfDate = ({ token }: Dated): string =>
  `${followsLabel(token) ? labelOf(token) : ''} ${headingOf(token).distance < 4 ? headerOf(token) : ''}`.trim();

/** The dates on which the meter was read, the latest first. */
export const readingDates = (bill: ValuedBill): Dated[] =>
  bill.dates
    .filter(
      (date) =>
        READING.in(labelOfDate(date)) &&
        !OTHER_DATES.in(labelOfDate(date)) &&
        !OTHER_DATES.opening(leadWordsOf(date.token)),
    )
    .sort((a, b) => b.day.localeCompare(a.day));

const monthAt = (token: Token | undefined): number =>
  MONTHS.findIndex((names) => names.includes(token?.folded.split(' ')[0] ?? '')) + 1;

/** The month whose year this token is, or that it names together with its year. */
function monthEnding(token: Token): Range | undefined {
  const [, own, year] = /^(?:([a-z]+) )?(20\d\d)$/.exec(token.folded) ?? [];
  const name = own ? token : token.row.tokens[token.index - 1];
  if (!year || !name || monthAt(name) === 0) return undefined;
  return { ...spanOf(`${year}-${String(monthAt(name)).padStart(2, '0')}`), from: name, to: token };
}

/** "January 2026 – February 2026" and "January – February 2026" are one period. */
function withNeighbour(month: Range): Range {
  const { row, index, cell } = month.to;
  const next = row.tokens
    .slice(index + 1, index + 4)
    .flatMap((token) => (token.cell === cell && monthEnding(token)) || [])[0];
  if (next && next.end > month.end) return { ...month, end: next.end, to: next.to };
  const before = row.tokens[month.from.index - 1];
  const first = before && RANGE_JOINT.in(before.folded) ? row.tokens[before.index - 1] : before;
  if (first?.cell !== cell || first.kind !== 'word' || monthAt(first) === 0) return month;
  const back = (monthAt(month.from) - monthAt(first) + 12) % 12;
  return { ...month, start: `${addMonths(month.start.slice(0, 7), -back)}-01`, from: first };
}

/** "Billing period: September 2026", "Periodo LUG. 2024" */
function namedMonth({ values }: ValuedBill): Range | undefined {
  return values
    .flatMap((token) => monthEnding(token) ?? [])
    .map(withNeighbour)
    .find(({ from }) => {
      const label = `${labelOf(from)} ${headingOf(from).distance < 2.5 ? headerOf(from) : ''}`.trim();
      return (PERIOD.in(label) || USAGE.in(leadWordsOf(from))) && !ASIDE.in(label) && !OTHER_DATES.in(label);
    });
}

/** A period, and what keeps it from being sure. */
export interface Period {
  range?: Range;
  doubt?: PlacedDoubt;
}

const tokensOf = (ranges: readonly Range[]): Token[] => ranges.flatMap(({ from, to }) => [from, to]);
const doubted = (range: Range, id: string, why: string, ...others: Range[]): Period => ({
  range,
  doubt: layoutDoubt(
    id,
    'dates',
    `The period is taken as ${spanName(range)}, but ${why}.`,
    ...tokensOf([range, ...others]),
  ),
});

/** Ways to tell the period of a bill that prints no range. */
function impliedPeriod(bill: ValuedBill, whole: readonly Token[]): Period {
  const [ofRow] = whole
    .map(({ row }) => bill.datesIn(row))
    .filter((dates) => dates.length === 2 && !dates.some((date) => OTHER_DATES.in(labelOfDate(date))))
    .flatMap(([a, b]) => [...rangeOf(a, b), ...rangeOf(b, a)]);
  const read = readingDates(bill);
  const [last] = read;
  const ofReadings = read.flatMap((earlier) => rangeOf(earlier, last));
  // A count beside the date of the reading is the whole period's, where others may be those of a price.
  const counts = dayCounts(bill).filter(({ value, token }) => value > 1 && (value >= 20 || !isProse(token.cell)));
  const beside = counts.filter(({ token, value }) => token.row === last?.token.row && value >= 20);
  const offered = unique((beside.length > 0 ? beside : counts).map(({ value }) => value));
  const days = offered.find((count) => count >= 20);
  const counted = last && days ? rangeOf({ ...last, day: addDays(last.day, -days) }, last)[0] : undefined;
  const month = namedMonth(bill);
  const issued = issueDateOf(bill)?.day;
  // The billing month is the month of supply only if the bill was drawn up at its end.
  const drawnUp = last?.day ?? issued;
  const isMonthOver =
    month &&
    (drawnUp ? [drawnUp] : bill.dates.map(({ day }) => day)).every((day) => day >= addDays(month.end, -1)) &&
    (!last || last.day <= addDays(month.end, 1));
  const sure = [ofRow, ...ofReadings, ...countedPairs(bill)].find((range) => range && isCounted(bill, range)) ?? ofRow;
  if (sure) return { range: sure };
  if (ofReadings[0])
    return new Set(ofReadings.map(({ start }) => start)).size === 1 && lengthOf(ofReadings[0]) <= LONGEST_USUAL
      ? { range: ofReadings[0] }
      : doubted(ofReadings[0], 'reading-dates', 'no count of days confirms those dates of readings', ...ofReadings);
  if (isMonthOver) return { range: month };
  if (counted)
    return offered.length === 1
      ? { range: counted }
      : doubted(counted, 'day-counts', 'the bill prints more than one count of days');
  if (!last && !month) return {};
  if (!last)
    return doubted(month as Range, 'billing-month', 'nothing shows that the bill was issued after that month ended');
  const before = addDays(`${addMonths(last.day.slice(0, 7), -1)}-01`, Number(last.day.slice(8)));
  const range = { start: before, end: last.day, from: last.token, to: last.token };
  return doubted(
    range,
    'month-to-reading',
    'the bill prints only the day of its last reading',
    ...(month ? [month] : []),
  );
}

/** Two dates on one row, with nothing to say that they are a range, that are as far apart as the days billed. */
const countedPairs = (bill: ValuedBill): Range[] =>
  bill.dates
    .flatMap((a, index) => {
      const b = bill.dates[index + 1];
      const isOther = (date: Dated): boolean =>
        [OTHER_DATES, ...LABELS.issued].some((terms) => terms.in(labelOfDate(date)));
      return b?.token.row === a.token.row && !isOther(a) && !isOther(b) ? [...rangeOf(a, b), ...rangeOf(b, a)] : [];
    })
    .filter((range) => isCounted(bill, range));

function hullOf(ranges: readonly Range[]): Range | undefined {
  const first = ranges.toSorted((a, b) => a.start.localeCompare(b.start))[0];
  const last = ranges.toSorted((a, b) => b.end.localeCompare(a.end))[0];
  return first && last && { ...first, end: last.end, to: last.to };
}

/** From the dates that stand with the readings. */
export function readingRange(bill: ValuedBill, advances: readonly Advance[]): Range | undefined {
  const dateOf = (token: Token, other?: Dated): Dated | undefined => {
    const apart = ({ token: date }: Dated): number =>
      8 * Math.abs(middleOf(date) - middleOf(token)) +
      Math.min(Math.abs(date.right - token.left), Math.abs(date.left - token.right));
    // A row that opens with a date and holds one reading may be as wide as it likes.
    const opensRow = ({ token: date }: Dated): boolean =>
      date.row === token.row && date.index === 0 && bill.figuresIn(token.row).length === 1;
    return [token.row, ...rowsBeside(token, -2), ...rowsBeside(token, 2)]
      .flatMap(bill.datesIn)
      .filter((date) => date !== other && (opensRow(date) || apart(date) < 30 * heightOf(token)))
      .sort((a, b) => apart(a) - apart(b))[0];
  };
  return hullOf(
    advances.flatMap(({ from, to }) => {
      const inRow = from.token.row === to.token.row ? bill.datesIn(from.token.row) : [];
      const first = inRow.length === 2 ? inRow[0] : dateOf(from.token);
      const second = inRow.length === 2 ? inRow[1] : dateOf(to.token, first);
      return [...rangeOf(first, second), ...rangeOf(second, first)];
    }),
  );
}

/** On a row of a table whose first column is headed as that of the standing charges. */
function isOfStandingCharge({ row, cell }: Token): boolean {
  const [first] = row.tokens;
  return first !== undefined && first.cell !== cell && headingOf(first).distance < 4 && STANDING.in(headerOf(first));
}

/** Where a price changes, each group of lines may stand under dates of its own, which follow on from each other. */
function splitPeriod(bill: ValuedBill, ranges: readonly Range[], parts: readonly Token[]): Range | undefined {
  const headings = ranges.filter(({ from }) => !bill.figuresIn(from.row).some(isMoney));
  const over = parts.flatMap(({ row }) =>
    headings
      .filter(({ from }) => from.row.page === row.page && from.row.index < row.index && row.index - from.row.index <= 6)
      .sort((a, b) => b.from.row.index - a.from.row.index)
      .slice(0, 1),
  );
  return over.some(({ end }) => over.some(({ start }) => [end, addDays(end, 1)].includes(start)))
    ? hullOf(over)
    : undefined;
}

const rowsApart = ({ from }: Range, token: Token): number =>
  (token.row.index - from.row.index) * (from.row.index <= token.row.index ? 1 : -3);
const agree = (a: Span, b: Span): boolean =>
  [lengthOf({ start: a.start, end: b.start }), lengthOf({ start: a.end, end: b.end })].every(
    (days) => Math.abs(days - 1) <= 3,
  );

/**
 * Dates on the rows that give the whole quantity come first, then the billing period, then the dates of its parts.
 * Standing charges are often billed in advance, so the readings' own dates overrule a period that they contradict.
 */
export function periodOf(
  bill: ValuedBill,
  whole: readonly Token[],
  parts: readonly Token[],
  advances: readonly Advance[],
): Period {
  const onRows = (tokens: readonly Token[]): Range[] => tokens.flatMap((token) => rangeBeside(bill, token) ?? []);
  const near = whole[0] ?? parts[0];
  const plain = [...rangesOf(bill), ...shortRanges(bill)]
    .filter(({ from }) => !namesOtherDates(labelOf(from)))
    .filter(({ from }) => !isOfStandingCharge(from))
    .filter(({ from }) => !isInHistory(from) || whole.some(({ row }) => row === from.row) || PERIOD.in(labelOf(from)))
    .sort((a, b) => (near ? rowsApart(a, near) - rowsApart(b, near) : 0));
  const named = plain.filter(
    ({ from }) =>
      PERIOD.in(leadWordsOf(from)) ||
      USAGE.in(labelOf(from)) ||
      (headingOf(from).distance < 2 && PERIOD.in(headerOf(from))),
  );
  const counted = plain.filter(({ to, ...span }) =>
    bill
      .figuresIn(to.row)
      .some(
        ({ token, value }) =>
          token.index === to.index + 1 && token.unit === 'days' && Math.abs(value - lengthOf(span)) <= 1,
      ),
  );
  const commonest = (ranges: Range[]): Range | undefined =>
    groupsOf(ranges, ({ start, end }) => start + end).sort((a, b) => b.length - a.length)[0]?.[0];
  const ofParts = hullOf(onRows(parts));
  const heading = plain.filter(({ from }) =>
    whole.some(({ row }) => row.index > from.row.index && row.index - from.row.index <= 3),
  );
  const split = splitPeriod(bill, plain, parts);
  // A list of earlier bills may hold the same quantity by chance, on a row that neither prices it nor names it.
  const isTelling = (token: Token): boolean =>
    named.length === 0 ||
    onRows([token]).every((range) => named.some((each) => intersects(each, range))) ||
    isStated(token) ||
    bill.figuresIn(token.row).some((figure) => figure.token === token && chargeOn(bill, figure));
  const offered = [
    commonest(onRows(whole.filter(isTelling))),
    ...(onRows(parts).length > 1 ? [ofParts] : []),
    split,
    ...named,
    ...counted.filter(
      (range) =>
        !counted.some(
          (wider) => wider.from.row.page === range.from.row.page && !sameSpan(wider, range) && contains(wider, range),
        ),
    ),
    ...heading,
    ofParts,
  ].filter((range) => range !== undefined);
  // Days that run long past the bill's date are those of a forecast, if it names any others.
  const issued = issueDateOf(bill)?.day;
  const past = offered.filter(({ end }) => !issued || end <= addDays(issued, LONGEST_USUAL));
  const candidates = past.length > 0 ? past : offered;
  const read = readingRange(bill, advances);
  if (read && split && contains(split, read)) return { range: split };
  if (read) {
    const agreed = [...candidates, ...plain].find((range) => agree(range, read));
    if (agreed ?? (ofParts && contains(ofParts, read))) return { range: agreed ?? ofParts };
    const [printed] = candidates;
    if (!printed || isCounted(bill, read) || intersects(printed, read)) return { range: read };
    return doubted(read, 'other-period', `the bill also names ${spanName(printed)}`, printed);
  }
  const [first] = candidates;
  if (!first) {
    const implied = impliedPeriod(bill, whole);
    const likeliest = plain.find((range) => isCounted(bill, range)) ?? commonest(plain);
    if (
      !likeliest ||
      (implied.range && (!implied.doubt || isProse(likeliest.from.cell)) && !agree(implied.range, likeliest))
    )
      return implied;
    return isCounted(bill, likeliest) ||
      (implied.range && agree(implied.range, likeliest)) ||
      plain.every((other) => contains(likeliest, other) && lengthOf(likeliest) <= LONGEST_USUAL)
      ? { range: likeliest }
      : doubted(
          likeliest,
          'unlabelled-period',
          'no label, count of days or reading confirms that',
          ...plain.slice(0, 4),
        );
  }
  // Prices that change midway split the period, and the rows of one price are not all of it.
  const range =
    [...named, ...counted].find(
      (wider) => !sameSpan(wider, first) && contains(wider, first) && isCounted(bill, wider) && !isCounted(bill, first),
    ) ?? first;
  // Each supply of a bill may have a period of its own.
  const section = near && sectionAt(bill, near);
  const isOfOtherSupply = ({ from }: Range): boolean =>
    section !== undefined && sectionAt(bill, range.from) === section && (sectionAt(bill, from) ?? section) !== section;
  const rivals = [
    ...named.filter(({ from }) => !isProse(from.cell) || isProse(range.from.cell)),
    ...heading.filter((other) => !intersects(other, range)),
  ].filter(
    (other) => !agree(other, range) && !contains(range, other) && !(isOfOtherSupply(other) && intersects(other, range)),
  );
  const isOnRow = onRows([...whole, ...parts]).length > 0;
  return rivals[0] && !isCounted(bill, range) && !isOnRow
    ? doubted(range, 'other-period', `the bill also names ${spanName(rivals[0])}`, ...rivals.slice(0, 3))
    : { range };
}
