// Rows that do not count: cancelled ones and those of others. And rows that may open another table.
import { quoted } from '../../reader.ts';
import { spanNameIn } from '../contracts/spans.ts';
import { named } from '../contracts/sql.ts';
import { type Row, rowName } from '../own/table.ts';
import { cellOf, kindOfCell, type Profiled, shareOf } from './columns.ts';
import { scoreOf, whyNotRead } from './figures.ts';
import { isNames } from './header.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, isTotalName, says, unitNamedIn } from './words.ts';

const FEW_STATUSES = 20;

const isYes = (value: string): boolean => /^(y(es)?|true|1|x|ja|oui|s[ií])$/i.test(value);
const isNo = (value: string): boolean => /^(no?|false|0|nein|nee|non)$/i.test(value);

export function sketchStatus(sketch: Sketch, delivered: boolean): void {
  const few = sketch.free('text', 'number').filter(({ values }) => values.size <= FEW_STATUSES);
  for (const flag of few.filter(({ name }) => says(name, 'cancelled') || says(name, 'unsettled'))) {
    if (shareOf(flag, (value) => isYes(value) || isNo(value)) < 1) continue;
    if (says(flag.name, 'cancelled')) sketch.leaveOut(flag, 'Leave out cancelled rows', isYes);
    sketch.lookup('Check the status', flag, 'status', (value) =>
      isNo(value) || sketch.isTicked(flag) ? 'counted' : undefined,
    );
  }
  // A refund counts as it stands only if its own figures are negative.
  const isUnsignedRefund = (column: Profiled, value: string): boolean =>
    /^(credit( note)?|refund|reversal|return)$/i.test(value) &&
    sketch.profile.rows.some(
      (row) =>
        cellOf(row, column) === value && !sketch.free('number').some((each) => !whyNotRead(each) && scoreOf(each) > 1 && each.size(row) < 0),
    );
  const isStatus = (column: Profiled): boolean =>
    (!/pay|card|tender/i.test(column.name) && shareOf(column, (value) => isUnsignedRefund(column, value)) > 0) ||
    shareOf(column, (value) => says(value, 'cancelled')) > 0 ||
    (says(column.name, 'status') && (delivered || shareOf(column, (value) => says(value, 'unsettled')) > 0));
  const given = sketch.given('status');
  const texts = sketch.free('text').filter(({ name, values }) => values.size <= FEW_STATUSES && !says(name, 'site'));
  for (const status of given.length > 0 ? given : texts.filter(isStatus)) {
    const isPlain = says(status.name, 'status') || given.length > 0;
    const cancels = (value: string): boolean => says(value, 'cancelled') && !says(value, 'unsettled');
    // A remark such as "replaces the cancelled docket" cancels nothing, so it is asked about.
    sketch.leaveOut(status, 'Leave out cancelled rows', (value) => cancels(value) && (isPlain || !value.includes(' ')));
    const counts = (value: string): boolean =>
      !isUnsignedRefund(status, value) &&
      !says(value, 'cancelled') &&
      !says(value, 'unsettled') &&
      (says(value, 'settled') || !isPlain || !delivered);
    sketch.lookup('Check the status', status, 'status', (value) =>
      counts(value) || sketch.isTicked(status) ? 'counted' : undefined,
    );
  }
}

/** An inventory lists what others used for us too. */
export function sketchScopes(sketch: Sketch): void {
  for (const column of sketch.free('text', 'number').filter(({ name }) => /^(ghg )?scope$/i.test(name)))
    sketch.leaveOut(column, 'Leave out Scope 3', (value) => /^(scope ?)?3\b/i.test(value));
}

/** A name or a year that is written on the first of its rows only. */
export function sketchFillDown(sketch: Sketch): void {
  const { profile } = sketch;
  for (const column of profile.columns.filter(({ index, derived }) => index < 2 && !derived)) {
    const filled = profile.rows.filter((row) => cellOf(row, column) && !isTotalName(cellOf(row, column)));
    const isLabel = says(column.name, 'year') || says(column.name, 'site') || says(column.name, 'meter');
    const once = filled.every((row) => column.values.get(cellOf(row, column)) === 1);
    if (!isLabel || !once || filled[0] !== profile.rows[0] || filled.length * 2 > profile.rows.length) continue;
    let last = '';
    profile.rows = profile.rows.map((row) => {
      last = cellOf(row, column) || last;
      return { ...row, cells: row.cells.with(column.index, last) };
    });
    const name = named(sketch.use(column, 'none'));
    sketch.clean.push({
      name: `Repeat ${quoted(column.name)} on the rows below it`,
      derive: { [column.name]: `last_value(${name} ignore nulls) over (order by _row)` },
    });
  }
}

/** A title or a second header among the rows can change what those below it mean. */
export function doubtSections(sketch: Sketch, all: readonly Row[]): void {
  const hasAmount = (row: Row): boolean => sketch.quantities.some((column) => !Number.isNaN(column.size(row)));
  const last = all.findLastIndex(hasAmount);
  const opener = all.slice(0, Math.max(last, 0)).find((row) => {
    const [first = '', ...others] = row.cells.filter(Boolean);
    if (hasAmount(row)) return false;
    const isName = (column: Profiled): boolean => kindOfCell(cellOf(row, column)) === 'text';
    if (others.length > 0)
      return isNames(row) && sketch.quantities.some(isName) && !sketch.when.some((column) => column.size(row) > 0);
    if (!['text', 'number'].includes(kindOfCell(first)) || isTotalName(first)) return false;
    const fuel = sketch.records.activity === undefined && activityNamedIn(first) !== undefined;
    const year = spanNameIn(first).year && sketch.when.every((column) => !sketch.used.has(column));
    return (
      fuel ||
      year ||
      unitNamedIn(first) ||
      (['notional', 'money', 'emissions'] as const).some((meaning) => says(first, meaning))
    );
  });
  if (opener)
    sketch.doubt(
      'sections',
      'rows',
      `${rowName(opener)}, ${quoted(opener.cells.filter(Boolean).join(', '))}, may open another table. The rows below it are read like those above.`,
    );
}

/** Loggers write such numbers where they have no reading. */
export function doubtPlaceholders(sketch: Sketch): void {
  for (const column of sketch.rest.grain === 'register' ? [] : sketch.quantities) {
    const row = sketch.profile.rows.find((each) => /^(-9{3,}|9{6,})([.,][09]+)?$/.test(cellOf(each, column)));
    if (row)
      sketch.doubt(
        'placeholder',
        'quantity',
        `${rowName(row)} has ${cellOf(row, column)}, which is read as a real quantity.`,
      );
  }
}
