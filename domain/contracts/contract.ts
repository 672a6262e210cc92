// What a recurring export must look like, and how its rows become records. docs/contracts.md describes each field.
import { z } from 'zod';
import { parseActivity } from '../meters/activity.ts';
import { isTimeZone } from '../shared/days.ts';

const name = z.string().trim().min(1).max(200);
const names = z.array(name).max(500);
/** YAML reads a bare 12 or true as something other than text. */
const text = z.union([z.string().max(1000), z.number(), z.boolean()]).pipe(z.coerce.string());
const sql = z.string().trim().min(1).max(20_000);

const columnType = z.enum(['text', 'number', 'date', 'month', 'time', 'timestamp', 'period', 'measure']);
export type ColumnType = z.infer<typeof columnType>;

const columnSchema = z.strictObject({
  type: columnType,
  optional: z.boolean().optional(),
  also: names.optional().describe('Other headings that it goes by.'),
  unitInHeading: z
    .boolean()
    .optional()
    .describe('The unit in brackets after the heading becomes the column "NAME unit".'),
});
export type Column = z.infer<typeof columnSchema>;

const rowsSchema = z.union([
  z.strictObject({ column: name, in: z.array(text).max(5000) }),
  z.strictObject({ where: sql }),
]);
export type Rows = z.infer<typeof rowsSchema>;

/** What a lookup gives for the rows that do not count. */
export const LEAVE_OUT = 'leave out';

const doubtSchema = z.strictObject({
  about: name,
  text: z.string().max(2000),
  answer: z.literal('yes').optional().describe('No file counts under the contract until it is given.'),
});

const ACTIONS = {
  spellings: z.strictObject({ column: name, values: z.record(z.string(), text) }),
  exclude: rowsSchema,
  keep: rowsSchema,
  lookup: z.strictObject({
    column: name,
    into: name,
    values: z.record(z.string(), text),
    otherwise: z.enum(['flag', 'ask', 'keep', 'empty']).optional(),
  }),
  months: z.strictObject({ into: name, value: name, year: name.optional() }),
  periods: z.strictObject({
    into: name,
    value: name,
    beside: name.optional().describe('The other words of the headings, such as "kWh" in "2025 kWh".'),
    with: name.optional().describe('A column that completes the headings, such as a year for Q1 to Q4.'),
  }),
  addUp: z.strictObject({ headings: name.describe('With # for each number, such as "#:#".'), into: name }),
  derive: z.record(name, sql),
  once: z.strictObject({ column: name, per: names.min(1) }),
  prefer: z.strictObject({ column: name, value: text, per: names.min(1) }),
  sql,
};

const stepSchema = z
  .strictObject(ACTIONS)
  .partial()
  .extend({ name })
  .refine(
    (step) => Object.keys(step).length === 2,
    `needs a name and exactly one of ${Object.keys(ACTIONS).join(', ')}`,
  );
export type Step = z.infer<typeof stepSchema>;

/** A column's name, or one value for every row. */
const columnOrValueSchema = z.union([name, z.strictObject({ value: text })]);
export type ColumnOrValue = z.infer<typeof columnOrValueSchema>;

export const FIELDS = [
  'meter',
  'account',
  'supplier',
  'activity',
  'channel',
  'direction',
  'start',
  'startTime',
  'end',
  'endTime',
  'days',
  'month',
  'span',
  'interval',
  'quantity',
  'unit',
  'quality',
  'invoice',
  'line',
  'corrects',
  'heatContent',
  'previousReading',
  'multiplier',
  'serial',
  'cost',
  'currency',
] as const;
export type Field = (typeof FIELDS)[number];

const fieldsSchema = z
  .strictObject(
    Object.fromEntries(FIELDS.map((field) => [field, columnOrValueSchema])) as Record<
      Field,
      typeof columnOrValueSchema
    >,
  )
  .partial();
export type Fields = z.infer<typeof fieldsSchema>;

const tableSchema = z.strictObject({
  load: z
    .strictObject({
      encoding: z.enum(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252', 'windows-1250', 'iso-8859-15', 'macintosh']),
      delimiter: z.enum([',', ';', '\t', '|']),
      sheet: name,
      titleRows: z.number().int().min(0),
      headerRows: z.number().int().min(1).max(3).describe('They are joined, and blank or repeated headings numbered.'),
      opensWith: names.describe('For a file with no header: the first cells of the row above its data.'),
      headings: names.describe('For a file with no header.'),
      sheetAs: name.describe("A column for the name of each row's sheet."),
      titleAs: name.describe('A column for the text of the title rows.'),
      sectionAs: name.describe('A column for the nearest label above that stands alone in the first cell of its row.'),
      above: names.describe('Labels in the title rows. The value of each becomes a column.'),
      dateOrder: z.enum(['day-first', 'month-first']),
      decimalMark: z.enum(['.', ',']),
      empty: z.array(text).describe('Words that mean that a cell is empty.'),
    })
    .partial()
    .default({}),
  columns: z.record(name, z.union([columnType, columnSchema])),
  otherColumns: z
    .union([names, z.record(name, text)])
    .optional()
    .describe('Headings that are known and not read, as a list or each with its reason.'),
  doubts: z.record(name, doubtSchema).optional().describe('What the proposal assumed, and a person had to confirm.'),
  grain: z.enum(['bill', 'delivery', 'interval', 'register']),
  key: names.optional(),
  revision: name.optional(),
  endDates: z.enum(['inclusive', 'exclusive', 'as-shown']).optional(),
  timeZone: z.string().refine(isTimeZone, 'must be a time zone such as Europe/Paris').optional(),
  stamps: z.enum(['start', 'end']).optional(),
  intervalMinutes: z.number().int().min(1).max(1440).optional(),
  registerDigits: z.number().int().min(1).max(15).optional(),
  restarts: z.literal('daily').optional().describe('The register counts from zero each day.'),
  yearStarts: z.coerce.number().int().min(1).max(12).optional().describe('The first month of a financial year.'),
  meterPerFile: z.boolean().optional().describe('Files do not say whose they are, so each is asked about.'),
  expect: z
    .strictObject({
      rows: z.strictObject({ min: z.number().int().min(1), max: z.number().int().min(1) }),
      covers: z.enum(['calendar-month', 'any']),
      slackDays: z.number().int().min(0).max(27),
      units: z.array(text),
      typicalQuantity: z.number().positive(),
    })
    .partial()
    .default({}),
  controlTotal: z
    .strictObject({ column: name, tolerance: z.number().min(0) })
    .partial()
    .optional(),
  categories: names.optional(),
  clean: z.array(stepSchema).max(50).default([]),
  map: z.array(stepSchema).max(50).default([]),
  units: z.record(z.string(), text).optional().describe('What the units mean, where Closebook cannot tell.'),
  records: fieldsSchema,
  series: z
    .array(fieldsSchema)
    .max(500)
    .optional()
    .describe('For several quantities in a row: how each differs from `records`.'),
});

const shape = z.strictObject({
  id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,59}$/, 'must be lower-case letters, digits and hyphens'),
  title: name,
  ...tableSchema.shape,
  further: z.array(tableSchema).max(20).optional().describe('Tables with other headings, on other sheets.'),
});
export type Contract = z.infer<typeof shape>;

/** The fields of each record that a row gives. */
export const seriesOf = ({ records, series }: Pick<Contract, 'records' | 'series'>): Fields[] =>
  (series?.length ? series : [{}]).map((own) => ({ ...records, ...own }));

export const columnsOf = ({ columns }: Pick<Contract, 'columns'>): (Column & { name: string })[] =>
  Object.entries(columns).map(([name, column]) => ({
    name,
    ...(typeof column === 'string' ? { type: column } : column),
  }));

/** The headings that are not read, each with its reason if it has one. */
export const otherColumnsOf = ({ otherColumns = [] }: Contract): Record<string, string> =>
  Array.isArray(otherColumns) ? Object.fromEntries(otherColumns.map((heading) => [heading, ''])) : otherColumns;

export const contractSchema = shape.superRefine((contract, context) => {
  const fault = (path: string, message: string): void => context.addIssue({ code: 'custom', path: [path], message });
  const tables = [contract, ...(contract.further ?? [])];
  if (tables.some((table) => columnsOf(table).every(({ optional }) => optional)))
    fault('columns', 'needs a column that is not optional');
  for (const { quantity, start, end, month, span, activity } of tables.flatMap(seriesOf)) {
    if (!quantity) fault('records', 'needs a quantity');
    if (!(start ?? end ?? month ?? span)) fault('records', 'needs a start, an end or a month (or a span)');
    if (typeof activity === 'object' && !parseActivity(activity.value))
      fault('records', `"${activity.value}" is not a known activity`);
  }
  const { rows } = contract.expect;
  if (rows && rows.min > rows.max) fault('expect', 'rows.min is above rows.max');
});

/** A person's leave for one document to count in spite of these findings. */
export interface Acceptance {
  document: string;
  findings: string[];
  meter?: string;
}

/** Version 0 is a ready-made contract as it comes with Closebook. */
export interface ContractVersion {
  contract: Contract;
  version: number;
}

export const readerOf = ({ contract, version }: ContractVersion): string => `contract:${contract.id}@${version}`;
