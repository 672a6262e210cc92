// Rows that do not count: cancelled ones and those of others. And rows that may open another table.
import { unique } from '../../../domain/shared/collections.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { isLone } from '../contracts/layout.ts';
import { spanNameIn } from '../contracts/spans.ts';
import { literal, named } from '../contracts/sql.ts';
import { type Row, rowName } from '../own/table.ts';
import { cellOf, kindOfCell, MOST_VALUES, type Profiled, shareOf } from './columns.ts';
import { isQuantityName, whyNotRead } from './figures.ts';
import { isNames } from './header.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, isTotalName, says, unitNamedIn } from './words.ts';

const FEW_STATUSES = 20;

export const isYes = (value: string): boolean => /^(y(es)?|true|1|x|ja|oui|s[ií])$/i.test(value);
export const isNo = (value: string): boolean => /^(no?|false|0|nein|nee|non)$/i.test(value);

/** Whether the rows with this value come to less than nothing. */
function takesBack(sketch: Sketch, column: Profiled, value: string): boolean {
  const rows = sketch.profile.rows.filter((row) => cellOf(row, column) === value);
  return sketch
    .free('number')
    .some((each) => !whyNotRead(each) && isQuantityName(each.name) && sketch.amountOf(rows, [each]) < -1e-6);
}

export function sketchStatus(sketch: Sketch, delivered: boolean): void {
  const few = sketch.free('text', 'number').filter(({ values }) => values.size <= FEW_STATUSES);
  for (const flag of few.filter(({ name }) => says(name, 'cancelled') || says(name, 'unsettled'))) {
    if (shareOf(flag, (value) => isYes(value) || isNo(value)) < 1) continue;
    if (says(flag.name, 'cancelled')) sketch.leaveOut(flag, 'Leave out cancelled rows', isYes);
    sketch.lookup('Check the status', flag, 'status', (value) =>
      isNo(value) || sketch.isTicked(flag) ? 'counted' : undefined,
    );
  }
  const isStatus = (column: Profiled): boolean =>
    shareOf(column, (value) => says(value, 'cancelled')) > 0 ||
    (says(column.name, 'status') && (delivered || shareOf(column, (value) => says(value, 'unsettled')) > 0));
  const given = sketch.given('status');
  const texts = sketch.free('text').filter(({ name, values }) => values.size <= FEW_STATUSES && !says(name, 'site'));
  for (const status of given.length > 0 ? given : texts.filter(isStatus)) {
    const isPlain = says(status.name, 'status') || given.length > 0;
    const reversals = sketch
      .valuesOf(status)
      .filter((value) => says(value, 'cancelled') && takesBack(sketch, status, value));
    if (reversals.length > 0 && !sketch.isTicked(status))
      sketch.doubt(
        'reversals',
        'rows',
        `Rows that say ${listed(reversals.map(quoted))} have a minus, and take back what others count.`,
      );
    const cancels = (value: string): boolean =>
      says(value, 'cancelled') && !says(value, 'unsettled') && !reversals.includes(value);
    // A remark such as "replaces the cancelled docket" cancels nothing, so it is asked about.
    sketch.leaveOut(status, 'Leave out cancelled rows', (value) => cancels(value) && (isPlain || !value.includes(' ')));
    const counts = (value: string): boolean =>
      !says(value, 'cancelled') && !says(value, 'unsettled') && (says(value, 'settled') || !isPlain || !delivered);
    sketch.lookup('Check the status', status, 'status', (value) =>
      counts(value) || reversals.includes(value) || sketch.isTicked(status) ? 'counted' : undefined,
    );
  }
}

const isPlanned = (value: string): boolean =>
  /^(budget(ed)?|forecast(ed)?|target|plan(ned)?|projection|baseline|variance|(last|prior|previous) year)$/i.test(
    value,
  );
const isDrawn = (value: string): boolean => /^(issue|dispens|usage|used|consumption|fuell?ing|out$)/i.test(value);
const isStocked = (value: string): boolean =>
  /^((bulk |tank )?deliver|receipt|received|purchase|refill|in$)/i.test(value);
const isMoved = (value: string): boolean => /^(transfer|dip\b|stock|adjust|opening|closing)/i.test(value);

function sketchPlans(sketch: Sketch, column: Profiled, values: readonly string[]): void {
  const plans = listed(values.filter(isPlanned).map(quoted));
  if (!values.some(isPlanned)) return;
  if (values.every(isPlanned)) {
    sketch.doubt('plans', 'rows', `Rows that say ${plans} count as energy used.`);
    return;
  }
  sketch.leaveOut(column, 'Leave out plans', isPlanned);
  // A tenant can be called Target.
  if (!values.some((value) => /^(actual|invoice|meter|bill|estimate)/i.test(value)))
    sketch.doubt('plans', 'rows', `Rows that say ${plans} are no energy used, and do not count.`);
}

/** A column can say what kind of entry each row is: a plan among actuals, or a movement in the log of a tank. */
export function sketchEntries(sketch: Sketch, delivered: boolean): void {
  for (const column of sketch.free('text').filter(({ values }) => values.size <= FEW_STATUSES)) {
    const values = sketch.valuesOf(column);
    if (sketch.isTicked(column) || says(column.name, 'site') || says(column.name, 'name')) continue;
    if (!delivered || says(column.name, 'kind')) sketchPlans(sketch, column, values);
    if (!says(column.name, 'kind') && !says(column.name, 'product') && !/category/i.test(column.name)) continue;
    const twice = values.some(isDrawn) ? values.filter(isStocked) : [];
    const moved = delivered ? [...twice, ...values.filter(isMoved)] : [];
    if (moved.length === 0 || moved.length === values.length) continue;
    sketch.leaveOut(column, 'Leave out movements of stock', (value) => moved.includes(value));
    sketch.doubt(
      'stock',
      'rows',
      `Rows whose ${quoted(column.name)} is ${listed(moved.map(quoted), 5)} only move stock, and do not count.`,
    );
  }
}

const isRefund = (value: string): boolean =>
  /^(credit( note| memo)?|refund|reversal|return|gutschrift|avoir|creditnota)$/i.test(value);

/** The marks for a credit in a column that holds nothing but signs: D and C, Soll and Haben, or plus and minus. */
function creditMarks({ name, values }: Profiled): string[] {
  const marks = [...values.keys()];
  const isSigned = /debit|credit|\bdr?\W?cr?\b|\bcr?\W?dr?\b|\bsign\b|soll|^s\W?h$|vorzeichen/i.test(name);
  const areSigns = marks.every((mark) => /^(dr?|db|cr?|s|h|debit|credit|[+-])$/i.test(mark));
  return isSigned && areSigns && !/pay|card|tender/i.test(name) ? marks.filter((mark) => /^[ch-]/i.test(mark)) : [];
}

/** Refunds whose quantities have no minus. Returns their rows. */
export function sketchRefunds(sketch: Sketch): Row[] {
  const open = sketch
    .free('text')
    .filter((column) => !/pay|card|tender|debit/i.test(column.name) || creditMarks(column).length > 0);
  return (sketch.spread.length > 0 || sketch.rest.grain === 'register' ? [] : open).flatMap((column) => {
    const marks = creditMarks(column);
    const isCredit = (value: string): boolean => isRefund(value) || marks.includes(value);
    const rows = sketch.profile.rows.filter((row) => isCredit(cellOf(row, column)) && sketch.amountOf([row]) > 0);
    const values = unique(rows.map((row) => cellOf(row, column)));
    if (rows.length === 0 || rows.length === sketch.profile.rows.length) return [];
    const test = `lower(${named(sketch.use(column, 'none'))}) in (${values.map((value) => literal(value.toLowerCase()))})`;
    const signed = sketch.quantities.map(({ name }) => [name, `if(${test}, -abs(${named(name)}), ${named(name)})`]);
    sketch.map.push({ name: 'Give refunds a minus', derive: Object.fromEntries(signed) });
    const names = listed(values.map(quoted));
    sketch.doubt('refunds', 'quantity', `Rows whose ${quoted(column.name)} is ${names} take their quantity back.`);
    return rows;
  });
}

/** Where nothing else has explained a column that says what kind each row is, a kind that is not plain is asked about. */
export function sketchKinds(sketch: Sketch): void {
  for (const column of sketch
    .free('text')
    .filter(({ name, values }) => says(name, 'kind') && values.size <= FEW_STATUSES)) {
    const isPlain = (value: string): boolean =>
      sketch.isTicked(column) ||
      isQuantityName(value) ||
      isRefund(value) ||
      (['ordinary', 'settled', 'band'] as const).some((meaning) => says(value, meaning));
    const values = sketch.valuesOf(column);
    const isOfMeter = sketch.groups([...sketch.whose, column]).length === sketch.groups(sketch.whose).length;
    if (values.length < 2 || values.every(isPlain) || (isOfMeter && sketch.rest.grain !== 'delivery')) continue;
    const usual = values.reduce((a, b) => ((column.values.get(b) ?? 0) > (column.values.get(a) ?? 0) ? b : a));
    sketch.lookup('Check the kind of each row', column, 'status', (value) =>
      isPlain(value) || (value === usual && !values.some(isPlain)) ? 'counted' : undefined,
    );
  }
}

/** An inventory lists what others used for us too. */
export function sketchScopes(sketch: Sketch): void {
  for (const column of sketch.free('text', 'number').filter(({ name }) => /^(ghg )?scope$/i.test(name)))
    sketch.leaveOut(column, 'Leave out Scope 3', (value) => /^(scope ?)?3\b/i.test(value));
  for (const column of sketch
    .free('text')
    .filter(({ name, values }) => values.size < MOST_VALUES && !says(name, 'site')))
    sketch.leaveOut(column, 'Leave out Scope 3', (value) => says(value, 'indirect'));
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
  const isFigure = (row: Row, column: Profiled): boolean => kindOfCell(cellOf(row, column)) === 'number';
  const isDated = (row: Row): boolean => sketch.spread.length > 1 || sketch.when.some((column) => column.size(row) > 0);
  const above = sketch.titles.find(
    (row) => !isNames(row) && isDated(row) && sketch.quantities.slice(0, 3).every((column) => isFigure(row, column)),
  );
  if (above) sketch.doubt('above', 'rows', `${rowName(above)} has figures above the header, and is not read.`);
  const last = all.findLastIndex(hasAmount);
  const isSectioned = [...sketch.used.keys()].some(({ name }) => name === sketch.load.sectionAs);
  const opener = all.slice(0, Math.max(last, 0)).find((row) => {
    const [first = '', ...others] = row.cells.filter(Boolean);
    if (hasAmount(row) || (isSectioned && isLone(row))) return false;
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
