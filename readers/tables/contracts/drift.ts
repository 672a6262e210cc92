// How a file differs from what its contract expects.
import { type Contract, columnsOf, otherColumnsOf } from '../../../domain/contracts/contract.ts';
import type { ExportFacts } from '../../../domain/contracts/export-file.ts';
import { ASK } from '../../../domain/contracts/questions.ts';
import { dayNumber, periodOf, spanOf } from '../../../domain/shared/days.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { counted, figure, listed, spanName } from '../../../domain/shared/wording.ts';
import { likelierOrder } from '../../dates.ts';
import { type Content, quoted } from '../../reader.ts';
import { columnKey } from '../own/table.ts';
import { bearsOnRecords } from '../proposals/words.ts';
import { type Layout, splitHeading } from './layout.ts';
import type { Loaded } from './load.ts';
import type { Forms } from './sql.ts';
import type { Verdicts } from './verdicts.ts';

const SEPARATORS: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', '|': 'bars' };

export function missingSentence({ title }: Contract, { missing, others }: Layout): string {
  const stemOf = (heading: string): string => columnKey(splitHeading(heading).stem);
  const causes = missing.map((name) => {
    const renamed = others.find((other) => stemOf(other) === stemOf(name));
    const unit = renamed && conversionOf(splitHeading(renamed).bracket ?? '');
    return `${quoted(name)}${renamed ? ` (it has ${quoted(renamed)}${unit ? ', so the unit has changed' : ''})` : ''}`;
  });
  return `The file resembles "${title}", but lacks the column ${listed(causes, 9)}.`;
}

export function noteLayoutDrift(contract: Contract, layout: Layout, content: Content, verdicts: Verdicts): void {
  const { load, otherColumns } = contract;
  const { grid, header, columns, others, doubled, constants } = layout;
  const present = columns.filter(({ index }) => index >= 0);
  const utf16 = content.startsWith('\xff\xfe') || content.startsWith('\xfe\xff');
  const harmless = [
    load.delimiter &&
      grid.delimiter !== load.delimiter &&
      (grid.delimiter ? `cells are separated by ${SEPARATORS[grid.delimiter]}` : 'it is a workbook'),
    load.delimiter && utf16 !== Boolean(load.encoding?.startsWith('utf-16')) && 'it is in another encoding',
    load.sheet && grid.sheet && columnKey(grid.sheet) !== columnKey(load.sheet) && `the sheet is ${quoted(grid.sheet)}`,
    load.titleRows !== undefined && header.number - 1 !== load.titleRows && `the header is on row ${header.number}`,
    otherColumns &&
      present.some(({ index }, at) => index < (present[at - 1]?.index ?? -1)) &&
      'the columns are in another order',
    otherColumns &&
      present.some(
        ({ name, index }) => header.cells[index] !== name && columnKey(header.cells[index] ?? '') === columnKey(name),
      ) &&
      'headings are written differently',
  ].filter((cause) => typeof cause === 'string' && cause !== '') as string[];
  const known = new Set(Object.keys(otherColumnsOf(contract)).map(columnKey));
  const added = otherColumns ? others.filter((heading) => columnKey(heading) && !known.has(columnKey(heading))) : [];
  const weighty = added.filter((heading) => bearsOnRecords(heading));
  if (weighty.length > 0) {
    const cause = `The file has the new column ${listed(weighty.map(quoted), 9)}, which the contract does not read and which may change what its rows mean.`;
    verdicts.amend(cause, () => ({
      otherColumns: Array.isArray(otherColumns)
        ? [...otherColumns, ...added]
        : { ...otherColumns, ...Object.fromEntries(added.map((heading) => [heading, 'a reviewer left it out'])) },
    }));
  } else if (added.length > 0) harmless.push(`it has the new column ${listed(added.map(quoted), 9)}`);
  if (harmless.length > 0)
    verdicts.warnings.push(`The file's form has changed, but none of its values: ${harmless.join('; ')}.`);

  if (doubled.length > 0)
    verdicts.obstacles.push(`The header has ${listed(doubled.map(quoted), 9)} more than once. Keep one.`);
  const absent = (load.above ?? []).filter(
    (label) => constants[label] === undefined && Object.values(contract.records).includes(label),
  );
  if (absent.length > 0 && !contract.meterPerFile)
    verdicts.obstacles.push(`The title rows do not give ${listed(absent.map(quoted), 9)}.`);
}

/** The forms to read the file by: what it shows, else what the contract says. */
export function formsOf(
  contract: Contract,
  layout: Layout,
  { dates, numbers, garbled, firstDates }: Loaded,
  verdicts: Verdicts,
): Forms {
  const { load } = contract;
  const settle = (change: Contract['load'], cause?: string): void => {
    if (cause) verdicts.amend(cause, (amended) => ({ load: { ...amended.load, ...change } }));
    else verdicts.amended = { ...verdicts.amended, load: { ...verdicts.amended.load, ...change } };
  };
  const moved = load.delimiter && layout.grid.delimiter && layout.grid.delimiter !== load.delimiter;
  if (dates.style && dates.style !== load.dateOrder)
    settle(
      { dateOrder: dates.style },
      load.dateOrder &&
        `The contract says that dates are ${load.dateOrder}, but ${quoted(dates.shown.get(dates.style) ?? '')} is ${dates.style}.`,
    );
  // A workbook's numbers have no decimal mark of their own.
  if (numbers.style && numbers.style !== load.decimalMark && !layout.grid.sheet)
    settle(
      { decimalMark: numbers.style },
      load.decimalMark &&
        `The contract says that the decimal mark is "${load.decimalMark}", but the file has ${quoted(numbers.shown.get(numbers.style) ?? '')}.`,
    );

  for (const [what, convention, stated, question] of [
    ['dates', dates, load.dateOrder, ASK.dateOrder],
    ['numbers', numbers, load.decimalMark, ASK.decimalMark],
  ] as const) {
    const { doubtful, shown } = convention;
    if (!doubtful || shown.size === 1) continue;
    if (shown.size > 1)
      verdicts.obstacles.push(
        `The file writes ${what} in two ways, ${[...shown.values()].map(quoted).join(' and ')}, so ${quoted(doubtful)} could be either. Mend the file.`,
      );
    else if (!stated) verdicts.ask(question(doubtful));
    else if (moved && what === 'numbers')
      verdicts.findings.push(
        `The separator has changed, and ${quoted(doubtful)} does not show whether the decimal mark is still "${stated}".`,
      );
  }
  const heading = columnsOf(contract).find(({ name }) => name.includes('\uFFFD'))?.name;
  if (garbled ?? heading) verdicts.ask(ASK.encoding(garbled ?? heading ?? ''));
  return {
    dateOrder: dates.style ?? load.dateOrder ?? likelierOrder([...firstDates]),
    decimalMark: numbers.style ?? load.decimalMark ?? (layout.grid.delimiter === ';' ? ',' : '.'),
  };
}

export function typicalOf(quantities: readonly number[]): number | undefined {
  const sizes = Float64Array.from(quantities, (quantity) => Math.abs(quantity))
    .filter(Boolean)
    .sort();
  const middle = sizes[sizes.length >> 1];
  return middle && Number(middle.toPrecision(2));
}

/** Rows given twice are no sign of a fuller file. */
export const distinctRows = ({ rows, fates }: ExportFacts): number => rows - fates.repeated;

/** How many days the file falls short of, or reaches beyond, one calendar month at either end. */
export function slackOf(start: string, end: string): number {
  const middle = new Date(((dayNumber(start) + dayNumber(end)) / 2) * 86_400_000).toISOString();
  const month = spanOf(periodOf(middle));
  return Math.max(Math.abs(dayNumber(start) - dayNumber(month.start)), Math.abs(dayNumber(end) - dayNumber(month.end)));
}

const UNIT_LEAP = 200;

export function noteSurprises(
  { expect }: Contract,
  facts: ExportFacts,
  typical: number | undefined,
  verdicts: Verdicts,
): void {
  const { findings, newUnits } = verdicts;
  const rows = distinctRows(facts);
  if (expect.rows && (rows < expect.rows.min || rows > expect.rows.max)) {
    const hint = rows < expect.rows.min ? 'It may be cut off' : 'It may hold more than it should';
    findings.push(
      `The file has ${counted(rows, 'row')}, and ${figure(String(expect.rows.min))} to ${figure(String(expect.rows.max))} are usual. ${hint}.`,
    );
  }
  const { firstDay: start, lastDay: end } = facts;
  if (expect.covers === 'calendar-month' && start && end && slackOf(start, end) > (expect.slackDays ?? 0))
    findings.push(`The file covers ${spanName({ start, end })}, and should cover one calendar month.`);
  if (newUnits.size > 0) {
    const cause = `The unit ${listed([...newUnits].map(quoted), 9)} is new. The contract expects ${listed((expect.units ?? []).map(quoted), 9)}.`;
    verdicts.amend(cause, (amended) => ({
      expect: { ...amended.expect, units: [...(expect.units ?? []), ...newUnits] },
    }));
  } else if (
    expect.typicalQuantity &&
    typical &&
    Math.max(typical / expect.typicalQuantity, expect.typicalQuantity / typical) >= UNIT_LEAP
  )
    findings.push(
      `A typical quantity is ${typical}, where ${expect.typicalQuantity} is usual. The unit or the meaning of the column may have changed.`,
    );
}
