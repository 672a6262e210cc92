import { dayOf, type Span } from '../../domain/days.ts';
import type { Problem } from '../../domain/reading.ts';
import { type SourceRecord, sourceRecord, spanFault } from '../../domain/record.ts';
import { listed } from '../../domain/wording.ts';
import { Faults, quoted, Unreadable } from '../reader.ts';
import { activityIn } from './cells.ts';
import { Columns, type Shape } from './columns.ts';
import type { Row, Table } from './table.ts';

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
const DIRECTIONS = { consumed: [], 'fed-in': [] };
const TIMESTAMP = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A whole number that a spreadsheet may have written as 2.0. */
const wholeNumber = (text: string): string | undefined => /^0*(\d{1,30})(?:[.,]0+)?$/.exec(text)?.[1];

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

function subjectIn(columns: Columns<Name>, row: Row): Span & Pick<SourceRecord, 'meter' | 'account'> {
  const [meter, account] = [columns.identifier(row, 'meter'), columns.identifier(row, 'account')];
  if (!meter && !account) throw columns.bad('meter', 'it is empty, and no account is given instead.');
  const start = columns.required('start', columns.day(row, 'start'));
  const end = columns.day(row, 'end') ?? start;
  const fault = spanFault({ start, end });
  if (fault) throw columns.bad('end', `${fault}.`);
  return { meter, account, start, end };
}

function recordIn(columns: Columns<Name>, row: Row, faults: Faults, sheet?: string): SourceRecord {
  let subject: ReturnType<typeof subjectIn> | undefined;
  try {
    subject = subjectIn(columns, row);
  } finally {
    if (subject?.meter) faults.concerns({ ...subject, meter: subject.meter });
    else faults.concernsAnything();
  }
  const heatContent = columns.number(row, 'heat_content');
  if (heatContent && !(Number(heatContent) >= 15 && Number(heatContent) <= 130)) {
    throw columns.bad(
      'heat_content',
      `${heatContent} is not a heat content in MJ per m3, which is about 38 for natural gas.`,
    );
  }
  const line = columns.text(row, 'line');
  return sourceRecord({
    ...subject,
    activity: activityIn(columns, row),
    channel: columns.text(row, 'channel'),
    direction: columns.choice(row, 'direction', DIRECTIONS) ?? 'consumed',
    basis: 'bill',
    original: {
      quantity: columns.required('quantity', columns.number(row, 'quantity')),
      unit: columns.text(row, 'unit') ?? '',
    },
    heatContent,
    quality: columns.choice(row, 'quality', QUALITIES) ?? 'actual',
    supplier: columns.text(row, 'supplier'),
    invoice: columns.identifier(row, 'invoice'),
    line: line && (wholeNumber(line) ?? line),
    revision: revisionIn(columns, row),
    corrects: columns.identifier(row, 'corrects'),
    place: { sheet, row: row.number },
  });
}

export function readRecords(table: Table): { records: SourceRecord[]; problems: Problem[] } {
  const columns = new Columns(RECORDS, table);
  const faults = new Faults();
  const isTotal = (row: Row): boolean =>
    !columns.text(row, 'start')?.match(/\d/) && /^((grand|sub) ?)?(totals?|sum)\b/i.test(row.cells.find(Boolean) ?? '');
  const records = columns.map(faults, (row) =>
    isTotal(row) ? undefined : recordIn(columns, row, faults, table.sheet),
  );
  faults.throwIfAny();
  if (records.length === 0) throw new Unreadable('The table has a header and no rows.');
  const ignored =
    columns.ignored.length > 0
      ? [{ message: `These columns were not read: ${listed(columns.ignored.map(quoted), 9)}.` }]
      : [];
  return { records, problems: ignored };
}
