// Months, quarters and years: named in a row's cells, or standing as columns.
import { groupsOf } from '../../../domain/shared/collections.ts';
import { monthNumber } from '../../dates.ts';
import { isMonthHeading, patternOf, titleText } from '../contracts/layout.ts';
import { namesTime, type SpanName, spanNameIn, YEAR_PATTERN } from '../contracts/spans.ts';
import { literal, named } from '../contracts/sql.ts';
import { cellOf, type Profiled, shareOf } from './columns.ts';
import { scoreOf, whyNoQuantity } from './figures.ts';
import type { Sketch } from './sketch.ts';
import { underOtherLabels } from './warnings.ts';
import { activityNamedIn, isTotalName, says } from './words.ts';

const MONTH_MINUTES = 43_830;

const depthOf = ({ month, part }: SpanName): number => (month ? 12 : (part?.[1] ?? 0));

/** Totals are left out, so they say nothing of a column. */
const mostly = (column: Profiled, test: (value: string) => unknown): boolean =>
  shareOf(column, (value) => Boolean(test(value))) > 0.8 * (1 - shareOf(column, isTotalName));

function candidates(sketch: Sketch): Profiled[] {
  const given = sketch.given('period');
  return given.length > 0
    ? given
    : sketch.free('month', 'number', 'text').filter(({ name }) => !says(name, 'sideDate') || says(name, 'month'));
}

/** A column that gives the year, alone or with a quarter or month. */
function yearColumn(sketch: Sketch): Profiled | undefined {
  return candidates(sketch).find(
    (column) =>
      (column.kind !== 'number' ||
        column.unnamed ||
        says(column.name, 'year') ||
        says(column.name, 'month') ||
        says(column.name, 'date') ||
        sketch.pins.has(column)) &&
      mostly(column, (value) => spanNameIn(value).year && !spanNameIn(value).rest),
  );
}

/** A column of months or quarters that gives no year, and the SQL that names each. */
function partColumn(sketch: Sketch): { column: Profiled; sql: string; numbered?: boolean } | undefined {
  const within = (column: Profiled, most: number): boolean =>
    mostly(column, (value) => /^\d\d?$/.test(value) && Number(value) <= most);
  const isPart = (value: string): boolean => {
    const name = spanNameIn(value);
    return namesTime(name) && !name.year && !name.rest;
  };
  const found = candidates(sketch).flatMap((column) => {
    const own = named(column.name);
    if (mostly(column, isPart)) return { column, sql: own };
    if (says(column.name, 'quarter') && within(column, 4)) return { column, sql: `'Q' || ${own}` };
    const isMonth = (says(column.name, 'month') || sketch.pins.has(column)) && within(column, 12);
    return isMonth ? { column, sql: `strftime(try_strptime(${own}, '%m'), '%b')`, numbered: true } : [];
  });
  // Period 1 may be any month, where a name leaves no choice.
  const isNumbered = (part: (typeof found)[number]): number => Number('numbered' in part);
  return found.sort((a, b) => b.column.values.size - a.column.values.size || isNumbered(a) - isNumbered(b))[0];
}

/** The SQL for each row's year: from a column, or else from the title or the name of the sheet. */
function yearSql(sketch: Sketch): string | undefined {
  const column = yearColumn(sketch);
  if (column) {
    const own = named(sketch.use(column, 'period'));
    sketch.when.push({
      ...column,
      size: (row) => ((spanNameIn(cellOf(row, column)).year ?? 0) - 1970) * 12 * MONTH_MINUTES,
    });
    return says(column.name, 'financial') && column.kind === 'number' ? `'FY' || ${own}` : own;
  }
  const titles = sketch.titles.filter(
    ({ cells }) => !cells.some((cell) => says(cell, 'sideDate') && /\d[/.-]\d+[/.-]\d/.test(cell)),
  );
  const yearsIn = (text: string): number => new Set(text.match(new RegExp(YEAR_PATTERN, 'gi'))).size;
  const [title, sheet] = [titleText(sketch.titles), sketch.profile.rows[0]?.sheet ?? ''];
  const source =
    yearsIn(title) === 1 && yearsIn(titleText(titles)) === 1 ? 'titleAs' : yearsIn(sheet) === 1 && 'sheetAs';
  if (!source) return undefined;
  sketch.load[source] ??= sketch.fresh(source === 'titleAs' ? 'Title' : 'Sheet');
  return `regexp_extract(${named(sketch.load[source])}, ${literal(`(?i)${YEAR_PATTERN}`)})`;
}

/** Months that run from July to June under one plain year do not all lie in it. */
function doubtWrapping(sketch: Sketch, months: readonly number[], year: string): void {
  const wraps = months[0] !== 1 && months.some((month, at) => month === 1 && months[at - 1] === 12);
  const names = `${titleText(sketch.titles)} ${sketch.profile.rows[0]?.sheet} ${sketch.when.map((column) => [...column.values.keys()][0])}`;
  const isTwoYears = /\d\d[/-]\d\d/.test(names);
  const financial = isTwoYears || /^'FY'/.test(year) || /fy/i.test(names);
  if (wraps && financial && new Set(months.filter(Boolean)).size === 12) {
    sketch.rest.yearStarts = months[0];
    if (!isTwoYears) sketch.doubt('year', 'dates', 'A financial year is taken to end in the year that names it.');
  }
  if (wraps && !financial)
    sketch.doubt(
      'year',
      'dates',
      'The months run past December, and all are taken to lie in the one year that is named.',
    );
}

function sketchSlots(sketch: Sketch, numeric: readonly Profiled[]): boolean {
  const runs = groupsOf(
    numeric.filter(({ name, unnamed }) => /\d/.test(name) && !unnamed),
    ({ name }) => patternOf(name),
  ).filter((run) => run.length >= 23 && run.length <= 300 && run.some(({ kind }) => kind === 'number'));
  const rank = ([first]: [Profiled, ...Profiled[]]): number =>
    says(first.name, 'electrical') || says(first.name, 'money') || says(first.name, 'fedIn') ? -1 : scoreOf(first);
  const [slots] = runs.sort((a, b) => rank(b) - rank(a));
  const dated = sketch.free('date', 'timestamp').length + sketch.given('start').length > 0;
  // Two dozen numbered meters beside a time of day are no intervals.
  if (!slots || !dated || /meter|building|site|unit|flat/i.test(slots[0].name)) return false;
  const into = sketch.fresh('Quantity');
  sketch.spread = slots;
  sketch.map.push({ name: "Add up each day's intervals", addUp: { headings: patternOf(slots[0].name), into } });
  sketch.rest.grain = 'interval';
  sketch.records.quantity = into;
  return true;
}

function sketchPeriodColumns(sketch: Sketch, open: readonly Profiled[]): boolean {
  const { records } = sketch;
  const value = sketch.fresh('Quantity');
  const months = open.filter(({ name }) => isMonthHeading(name, false));
  // "2011-12" is a financial year if the headings beside it are too.
  if (months.some(({ name }) => !spanNameIn(name).financial)) {
    sketch.spread = months;
    [records.month, records.quantity] = [sketch.fresh('Month'), value];
    sketch.map.push({ name: 'Make a row of each month', months: { into: records.month, value } });
    return true;
  }
  const timed = open.filter(({ name, kind }) => kind !== 'text' && namesTime(spanNameIn(name)));
  const runs = groupsOf(timed, ({ name }) => spanNameIn(name).rest).filter(
    (run) =>
      !whyNoQuantity(spanNameIn(run[0].name).rest) &&
      !/\d \d/.test(spanNameIn(run[0].name).rest) &&
      run.some(({ kind }) => kind === 'number') &&
      (run.length > 1 || sketch.free('date', 'timestamp', 'month').length + Number(Boolean(yearColumn(sketch))) === 0),
  );
  const [run] = runs.sort((a, b) => b.length - a.length || scoreOf(b[0]) - scoreOf(a[0]));
  if (!run) return false;
  // Beside its months, a quarter or a year is their total.
  const depth = Math.max(...run.map(({ name }) => depthOf(spanNameIn(name))));
  const finest = run.filter(({ name }) => depthOf(spanNameIn(name)) === depth);
  const totals = run.filter((column) => !finest.includes(column));
  const part = depth === 0 ? partColumn(sketch) : undefined;
  const year = spanNameIn(finest[0]?.name ?? '').year ? undefined : yearSql(sketch);
  if (!year && !spanNameIn(finest[0]?.name ?? '').year) return false;
  for (const total of totals) sketch.use(total, 'none');
  sketch.setAside(totals, 'it adds up the other columns');
  if (part) sketch.when.push(part.column);
  if (part) sketch.use(part.column, 'period');
  if (part) leaveOutLonger(sketch, part.column);
  if (year)
    doubtWrapping(
      sketch,
      finest.map(({ name }) => spanNameIn(name).month ?? 0),
      year,
    );
  const sql = year ?? part?.sql;
  const completing = sql && sketch.derive('Find the rest of each period', year ? 'Year' : 'Part of the year', sql);
  const beside = spanNameIn(run[0].name).rest || undefined;
  sketch.spread = finest;
  [records.span, records.quantity] = [sketch.fresh('Period'), value];
  sketch.map.push({
    name: 'Make a row of each period',
    periods: { into: records.span, value, beside, with: completing },
  });
  const activity = activityNamedIn(beside ?? '');
  if (activity) records.activity ??= { value: activity };
  return true;
}

/** Columns that together hold the quantity. Returns whether there are any. */
export function sketchSpread(sketch: Sketch): boolean {
  const open = [...sketch.free('number', 'empty', 'text'), ...sketch.given('used', 'none')]
    .filter(({ derived }) => !derived)
    .sort((a, b) => a.index - b.index);
  const numeric = open.filter(({ kind }) => kind === 'number' || kind === 'empty');
  if (!sketchSlots(sketch, numeric)) {
    if (!sketchPeriodColumns(sketch, open)) return false;
    sketch.rest.grain = 'bill';
  }
  const others = underOtherLabels(sketch);
  sketch.setAside(others, 'the label above it says that it is no energy used');
  // A column that the contract names is no longer one of the run.
  for (const column of [...sketch.given('none'), ...others])
    if (sketch.spread.includes(column)) sketch.use(column, 'none');
  sketch.spread = sketch.spread.filter((column) => !sketch.used.has(column));
  sketch.quantities = sketch.spread;
  const activity = sketch.spread.map(({ name }) => sketch.mapping.activities?.[name]).find(Boolean);
  if (activity) sketch.records.activity = { value: activity };
  return true;
}

export const hasPeriods = (sketch: Sketch): boolean =>
  Boolean(sketch.given('period')[0] ?? sketch.free('month')[0] ?? yearColumn(sketch) ?? partColumn(sketch));

/** Among months, a row for a quarter or a year that has them is their total. */
function leaveOutLonger(sketch: Sketch, column: Profiled): void {
  const names = sketch.valuesOf(column).map(spanNameIn);
  sketch.leaveOut(column, 'Leave out the quarters and years that add up other rows', (value) => {
    const own = spanNameIn(value);
    const isPlain = !own.rest || isTotalName(own.rest) || /^(year|ytd|annual|full year)$/.test(own.rest);
    return isPlain && namesTime(own) && names.some((other) => other.year === own.year && depthOf(other) > depthOf(own));
  });
}

/** Each row's month, quarter or year. Returns whether the table names them. */
export function sketchPeriod(sketch: Sketch): boolean {
  const { records } = sketch;
  const whole = candidates(sketch).find(({ kind }) => kind === 'month' || kind === 'date' || kind === 'timestamp');
  const part = partColumn(sketch);
  for (const column of [whole, part?.column, yearColumn(sketch)])
    if (column?.kind === 'text' || column?.kind === 'month') leaveOutLonger(sketch, column);
  if (whole) {
    records.month = sketch.use(whole, 'period', whole.kind === 'month' ? 'month' : 'date');
    sketch.when.push(whole);
  } else {
    const own = yearColumn(sketch);
    const year = yearSql(sketch);
    if (!year) return false;
    const plain = own?.kind === 'number' && !says(own.name, 'financial');
    const monthOf = (cell: string): number => monthNumber(cell) || Number(cell) || 0;
    if (part && !(own && mostly(own, (value) => spanNameIn(value).month ?? spanNameIn(value).part))) {
      const { column, sql } = part;
      sketch.use(column, 'period');
      if (own && !plain && part.numbered)
        sketch.doubt('months', 'dates', 'Month 1 is taken to be January, also in a financial year.');
      const [first = []] = sketch.groups(sketch.when);
      doubtWrapping(
        sketch,
        first.map((row) => monthOf(cellOf(row, column))),
        year,
      );
      sketch.when.push({ ...column, size: (row) => monthOf(cellOf(row, column)) * MONTH_MINUTES });
      const joined = `${sql} || ' ' || ${year}`;
      if (
        plain &&
        column.values.size > 0 &&
        (part.numbered ? !says(column.name, 'quarter') : mostly(column, monthNumber))
      )
        records.month = sketch.derive('Join the month and the year', 'Period', `as_month(${joined})`);
      else records.span = sketch.derive('Join the period and the year', 'Period', joined);
    } else {
      if (!own)
        sketch.doubt(
          'year',
          'dates',
          'The rows have no dates, and are taken to cover the whole year that the title or the sheet names.',
        );
      records.span = sketch.derive('Name the period', 'Period', year);
    }
  }
  sketch.rest.grain = 'bill';
  return true;
}
