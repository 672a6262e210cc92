import { setImmediate as breathe } from 'node:timers/promises';
import type { Concern, Problem } from '../../../domain/records/reading.ts';
import { type ReadRecord, spanFault } from '../../../domain/records/record.ts';
import { dayOf, type Span } from '../../../domain/shared/days.ts';
import { heatContentFault, normalise } from '../../../domain/shared/units.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { Faults, quoted, type ReadContext, Unreadable } from '../../reader.ts';
import { activityIn } from './cells.ts';
import { Columns, type Shape, unreadColumnNotes } from './columns.ts';
import { type Row, rowName, type Table, TOTAL_LABEL } from './table.ts';

const REQUIRED = ['meter', 'start', 'quantity', 'unit'] as const;
const OPTIONAL = [
  'end',
  'quality',
  'supplier',
  'account',
  'invoice',
  'line',
  'revision',
  'activity',
  'channel',
  'direction',
  'corrects',
  'heat_content',
  'cost',
  'currency',
  'note',
] as const;
type Name = (typeof REQUIRED)[number] | (typeof OPTIONAL)[number];

export const RECORDS: Shape<Name> = {
  title: 'records',
  required: REQUIRED,
  optional: OPTIONAL,
  dates: ['start', 'end'],
  numbers: ['quantity', 'heat_content'],
  synonyms: {
    start: ['start date'],
    end: ['end date'],
    unit: ['units'],
    account: ['account number', 'account no'],
    invoice: ['invoice number', 'invoice no'],
    line: ['line number', 'line no'],
    note: ['notes', 'comment', 'comments'],
  },
};

const QUALITIES = { actual: ['a', 'act'], estimated: ['e', 'est', 'estimate'] };
const DIRECTIONS = { consumed: [], 'fed-in': [], generated: [] };
/** A dollar sign names no currency. */
const SIGNS: Record<string, string> = { '€': 'EUR', '£': 'GBP', $: '' };
const TIMESTAMP = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A whole number that a spreadsheet may have written as 2.0. */
const wholeNumber = (text: string): string | undefined =>
  /^[1-9]\d{0,29}$/.test(text) ? text : /^0*(\d{1,30})(?:[.,]0+)?$/.exec(text)?.[1];

function revisionIn(columns: Columns<Name>, row: Row): string | undefined {
  const text = columns.text(row, 'revision');
  if (!text) return undefined;
  const [, year, month, date, time = '00:00', zone = 'Z'] = TIMESTAMP.exec(text) ?? [];
  const day = dayOf(Number(year), Number(month), Number(date));
  const instant = Date.parse(`${day}T${time}${zone}`);
  const revision = wholeNumber(text) ?? (day && !Number.isNaN(instant) && new Date(instant).toISOString());
  if (revision) return revision;
  throw columns.bad(
    'revision',
    `${quoted(text)} is neither a whole number nor a timestamp such as 2026-10-03T09:30:00Z.`,
  );
}

function subjectIn(columns: Columns<Name>, row: Row): Span & Pick<ReadRecord, 'meter' | 'account'> {
  const [meter, account] = [columns.identifier(row, 'meter'), columns.identifier(row, 'account')];
  if (!meter && !account) throw columns.bad('meter', 'it is empty, and no account is given instead.');
  const start = columns.required('start', columns.day(row, 'start'));
  const end = columns.day(row, 'end') ?? start;
  const fault = spanFault({ start, end });
  if (fault) throw columns.bad('end', `${fault}.`);
  return { meter, account, start, end };
}

function heatContentIn(columns: Columns<Name>, row: Row): string | undefined {
  const heatContent = columns.number(row, 'heat_content');
  const fault = heatContent && heatContentFault(heatContent);
  if (fault) throw columns.bad('heat_content', `${fault}.`);
  return heatContent;
}

/** A cost changes no quantity, so one that cannot be read is left out with a note, and holds nothing up. */
function costIn(columns: Columns<Name>, row: Row, unread: Row[]): Pick<ReadRecord, 'cost' | 'currency'> | undefined {
  const text = columns.cell(row, 'cost');
  if (!text) return undefined;
  const code = columns.cell(row, 'currency').toUpperCase();
  const currency = code ? (SIGNS[code] ?? code) : SIGNS[/[€£]/.exec(text)?.[0] ?? ''];
  const cost = columns.money(text);
  if (cost && (!currency || /^[A-Z]{3}$/.test(currency))) return { cost, currency: currency || undefined };
  if (unread.length < 10) unread.push(row);
  return undefined;
}

function recordIn(columns: Columns<Name>, row: Row, faults: Faults, share: Share, uncosted: Row[]): ReadRecord {
  let subject: ReturnType<typeof subjectIn> | undefined;
  try {
    subject = subjectIn(columns, row);
  } finally {
    if (subject?.meter) faults.concerns(subject as Concern);
    else faults.concernsAnything();
  }
  const original = {
    quantity: columns.required('quantity', columns.number(row, 'quantity')),
    unit: share(columns.text(row, 'unit') ?? ''),
  };
  const heatContent = heatContentIn(columns, row);
  const measure = normalise(original.quantity, original.unit, heatContent);
  const line = columns.text(row, 'line');
  // One literal of one shape, with shared strings: a million of these must fit in memory.
  const record: ReadRecord = {
    meter: share(subject.meter),
    account: share(subject.account),
    start: subject.start,
    end: subject.end,
    direction: columns.choice(row, 'direction', DIRECTIONS) ?? 'consumed',
    basis: 'bill',
    original,
    quality: columns.choice(row, 'quality', QUALITIES) ?? 'actual',
    supplier: share(columns.text(row, 'supplier')),
    invoice: columns.identifier(row, 'invoice'),
    line: line && (wholeNumber(line) ?? line),
    place: row.sheet ? { sheet: row.sheet, row: row.number } : { row: row.number },
    quantity: measure?.quantity ?? null,
    unit: measure?.unit ?? null,
    rule: share(measure?.rule) ?? null,
  };
  const activity = activityIn(columns, row);
  const channel = columns.text(row, 'channel');
  const revision = revisionIn(columns, row);
  const corrects = columns.identifier(row, 'corrects');
  if (activity || channel || revision || corrects || heatContent)
    Object.assign(record, { activity, channel: share(channel), revision, corrects, heatContent });
  const cost = costIn(columns, row, uncosted);
  return cost ? Object.assign(record, cost) : record;
}

type Share = <Text extends string | undefined>(text: Text) => Text;

/** Gives one copy of each text that recurs. */
function sharer(): Share {
  const known = new Map<string | undefined, unknown>();
  return <Text extends string | undefined>(text: Text): Text => {
    const copy = text && known.get(text);
    if (text && !copy && known.size < 200_000) known.set(text, text);
    return (copy ?? text) as Text;
  };
}

const SPOOLED_AT_ONCE = 2000;

/** Reads rows as they come, once the file has shown how it writes dates and numbers. */
export async function readRecords(
  table: Omit<Table, 'rows'>,
  batches: AsyncIterable<Row[]>,
  spool?: ReadContext['spool'],
): Promise<{ records: ReadRecord[]; problems: Problem[] }> {
  const columns = new Columns(RECORDS, { ...table, rows: [] });
  const [faults, uncosted] = [new Faults(), [] as Row[]];
  const shareCell = sharer();
  // Spooled records are not kept, so there is nothing to save.
  const share: Share = spool ? (text) => text : shareCell;
  const isTotal = (row: Row): boolean =>
    TOTAL_LABEL.test(row.cells.find(Boolean) ?? '') && !columns.text(row, 'start')?.match(/\d/);
  const read = (row: Row): ReadRecord | undefined =>
    isTotal(row) ? undefined : recordIn(columns, row, faults, share, uncosted);
  let [records, waiting, count]: [ReadRecord[], Row[], number] = [[], [], 0];
  const take = async (rows: readonly Row[]): Promise<void> => {
    for (const row of rows) {
      const record = columns.attempt(row, faults, read);
      if (!record) continue;
      records.push(record);
      count += 1;
      if (count % SPOOLED_AT_ONCE > 0) continue;
      spool?.(records);
      if (spool) records = [];
      await breathe();
    }
  };
  for await (const rows of batches) {
    for (const row of rows) {
      columns.learn(row);
      waiting.push(row);
    }
    if (!columns.settled) {
      for (const row of rows) row.cells = row.cells.map(shareCell);
      continue;
    }
    await take(waiting);
    waiting = [];
  }
  for (const row of columns.contradicted) columns.attempt(row, faults, read);
  await take(waiting);
  faults.throwIfAny();
  if (count === 0) throw new Unreadable('The table has a header and no rows.');
  const notes = unreadColumnNotes(RECORDS, table.header);
  if (uncosted.length > 0)
    notes.push(
      `${listed(uncosted.map(rowName), 3)}: the cost was not read. Write it as 1234.50, with a currency such as AUD.`,
    );
  return { records, problems: notes.map((message) => ({ message })) };
}
