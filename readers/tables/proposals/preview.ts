// What a held file would give under a reviewer's mapping, answers or contract.
import { z } from 'zod';
import type { Contract } from '../../../domain/contracts/contract.ts';
import { type ContractDraft, exportSummarySchema, summaryOf } from '../../../domain/contracts/export-file.ts';
import { type MappedTable, type Mapping, mappedTableSchema, mappingSchema } from '../../../domain/contracts/mapping.ts';
import { type Question, questionSchema } from '../../../domain/contracts/questions.ts';
import { subtotalSchema } from '../../../domain/contracts/tally.ts';
import { ACTIVITY_CHOICES, parseActivity } from '../../../domain/meters/activity.ts';
import { readRecordSchema } from '../../../domain/records/record.ts';
import { Refusal } from '../../../domain/shared/refusal.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { Content, quoted, type ReadContext, Unreadable } from '../../reader.ts';
import { type Applied, applyContract, type Opened } from '../contracts/apply.ts';
import { corrected, correctionSchema } from '../contracts/correction.ts';
import { missingSentence } from '../contracts/drift.ts';
import { matchesOf } from '../contracts/match.ts';
import { yamlOf } from '../contracts/yaml.ts';
import { gridsOf } from '../own/book.ts';
import { mappedColumns } from './accounts.ts';
import { propose } from './proposal.ts';
import type { Drawn } from './tables.ts';

const PREVIEWED = 50;
const MOST_SUBTOTALS = 500;
const HEADER_CHOICES = 30;

export const trialSchema = correctionSchema.omit({ accept: true }).extend({
  mapping: mappingSchema
    .optional()
    .describe(
      'Proposes a contract anew, with these choices. To save it, confirm with the resulting `yaml` as `contract`.',
    ),
});
export type Trial = z.infer<typeof trialSchema>;

export const holdSchema = z.object({
  questions: z.array(questionSchema),
  findings: z.array(z.string()).describe('A reviewer can accept these for this one file.'),
  obstacles: z.array(z.string()).describe('The contract or the file must change.'),
});

export const previewSchema = holdSchema.extend({
  yaml: z.string(),
  asked: z.array(questionSchema).describe('With those that are answered.'),
  problems: z.array(z.string()),
  checks: exportSummarySchema.nullable(),
  table: mappedTableSchema.optional().describe('Under a mapping: each column with its role.'),
  months: z.array(subtotalSchema).describe('A bill that spans months is shared among them by its days.'),
  meters: z.array(subtotalSchema).describe(`The first ${MOST_SUBTOTALS}.`),
  recordCount: z.number(),
  records: z.array(readRecordSchema).describe(`The first ${PREVIEWED}.`),
});
export type Preview = z.infer<typeof previewSchema>;

function blocked(yaml: string, obstacles: string[]): Preview {
  const nothing = { months: [], meters: [], records: [], recordCount: 0, checks: null };
  return { ...nothing, yaml, asked: [], questions: [], findings: [], obstacles, problems: obstacles };
}

function previewOfRun(contract: Contract, applied: Applied, notes: readonly string[] = []): Preview {
  const { facts, tally, opening, records } = applied;
  const { questions, findings, obstacles, drift, warnings } = applied.verdicts;
  return {
    yaml: yamlOf(contract),
    asked: questions,
    questions,
    findings,
    obstacles,
    problems: [...notes, ...obstacles, ...drift, ...findings, ...questions.map(({ text }) => text), ...warnings],
    checks: summaryOf(facts),
    months: tally.months.slice(-MOST_SUBTOTALS),
    meters: tally.meters.slice(0, MOST_SUBTOTALS),
    recordCount: tally.count,
    records: (opening ?? records).slice(0, PREVIEWED),
  };
}

async function previewUnder(contract: Contract, file: Opened, context: ReadContext, meter?: string): Promise<Preview> {
  const [match] = await matchesOf([{ contract, version: 0 }], file);
  if (!match)
    return blocked(yamlOf(contract), [
      `No row near the top of the file has the contract's columns: ${Object.keys(contract.columns).join(', ')}.`,
    ]);
  if (match.layout.missing.length > 0) return blocked(yamlOf(contract), [missingSentence(contract, match.layout)]);
  return previewOfRun(contract, await applyContract(contract, match.layout, match.opened, context, { meter }));
}

/** An answer can bring a further question to light, which the same answers may settle too. */
async function previewAnswered(
  draft: ContractDraft,
  { answers = {} }: Trial,
  file: Opened,
  context: ReadContext,
): Promise<Preview> {
  const own = Object.entries(answers).filter(([id]) => draft.questions.some((question) => question.id === id));
  const { contract, meter, open } = corrected(draft, { answers: Object.fromEntries(own) });
  const preview = await previewUnder(contract, file, context, meter);
  const later = preview.questions.filter(({ id }) => !draft.questions.some((first) => first.id === id));
  const asked: Question[] = [...draft.questions, ...later];
  if (later.some(({ id }) => answers[id]))
    return previewAnswered({ ...draft, questions: asked }, { answers }, file, context);
  return { ...preview, asked, questions: [...open, ...later] };
}

function tableOf({ found, sketch, rows }: Drawn, { grids }: Opened): MappedTable {
  return {
    sheets: grids.filter(({ top }) => top.length > 0).flatMap(({ sheet }) => sheet ?? []),
    sheet: found.grid.sheet,
    top: found.grid.top
      .filter(({ number }, at) => at < HEADER_CHOICES || number === found.header.number)
      .map(({ number, cells }) => ({ number, text: cells.filter(Boolean).join(', ').slice(0, 60) })),
    headerRow: found.header.number,
    headerRows: found.headerRows ?? 1,
    grain: sketch.rest.grain ?? sketch.mapping.grain ?? 'bill',
    columns: mappedColumns(sketch, rows),
  };
}

function requireFitting({ roles = {}, units = {}, activities = {}, exclude = {} }: Mapping, table: MappedTable): void {
  const headings = table.columns.map(({ heading }) => heading);
  const unknown = [roles, units, activities, exclude].flatMap(Object.keys).find((name) => !headings.includes(name));
  if (unknown !== undefined)
    throw new Refusal(
      'invalid',
      `The table has no column ${quoted(unknown)}. It has ${listed(headings.map(quoted), 40)}.`,
    );
  const activity = Object.values(activities).find((each) => !parseActivity(each));
  if (activity) throw new Refusal('invalid', `${quoted(activity)} is no activity. Give one of ${ACTIVITY_CHOICES}.`);
}

const LACKS = {
  dates: 'No column says when the energy was used. Give one the role of a date, or of a month, quarter or year.',
  quantities: 'No column holds the quantity. Give one that role.',
};

async function previewMapped(held: ContractDraft, trial: Trial, file: Opened, context: ReadContext): Promise<Preview> {
  const { mapping = {}, answers = {} } = trial;
  const { main, run } = (await propose(file, context, mapping)) ?? {};
  if (!main) throw new Refusal('invalid', 'The file has no table on that sheet and under that row.');
  const table = tableOf(main, file);
  requireFitting(mapping, table);
  if (!run)
    return { ...blocked('', [main.lacks ? LACKS[main.lacks] : 'These roles do not make a table of records.']), table };
  // A file that the organisation's own contract holds gives that contract its next version.
  const { id, title } = held.basedOn ? held.contract : run.contract;
  const contract = { ...run.contract, id, title };
  const { questions, findings, obstacles } = run.applied.verdicts;
  if (!questions.some((question) => answers[question.id]))
    return { ...previewOfRun(contract, run.applied, run.notes), table };
  const preview = await previewAnswered(
    { contract, basedOn: null, questions, findings, obstacles },
    trial,
    file,
    context,
  );
  return { ...preview, problems: [...run.notes, ...preview.problems], table };
}

export async function previewOf(
  held: ContractDraft,
  trial: Trial,
  bytes: Buffer,
  given: ReadContext,
): Promise<Preview> {
  if (trial.mapping && trial.contract !== undefined)
    throw new Refusal('invalid', 'Give a mapping or a contract, and not both.');
  // Only the first records are shown, so the rest are let go.
  const context = { ...given, spool: () => {} };
  const content = new Content(bytes);
  try {
    const file = { content, grids: await gridsOf(content) };
    if (trial.mapping) return await previewMapped(held, trial, file, context);
    const { contract, meter } = corrected(held, trial);
    if (trial.contract === undefined) return await previewAnswered(held, trial, file, context);
    return await previewUnder(contract, file, context, meter);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return blocked(yamlOf(held.contract), error.messages);
  }
}
