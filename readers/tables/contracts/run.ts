// Runs a contract's steps in turn, and counts the rows and keys that each leaves.
import { type Contract, seriesOf } from '../../../domain/contracts/contract.ts';
import type { ExportFacts, StepRun } from '../../../domain/contracts/export-file.ts';
import { counted } from '../../../domain/shared/wording.ts';
import type { Fates } from './fates.ts';
import type { Job, Line } from './line.ts';
import { Obstacle, type Sandbox } from './sandbox.ts';
import { named } from './sql.ts';
import { type SqlStep, statementOf } from './steps.ts';

const MOST_CATEGORIES = 5000;

const LONG_FILE_LINES = 20_000;
/** Few enough that they are collected young, which keeps the heap small. */
const BATCH_LINES = 2048;
const CHANNEL_FIELDS = ['meter', 'account', 'supplier', 'activity', 'channel', 'direction'];

export interface Batch {
  lines: Line[];
  last: boolean;
}

export interface Run {
  lines: AsyncIterable<Batch>;
  categories: ExportFacts['categories'];
  /** Rows that share a key and a revision, and say different things. */
  clashes?: { keys: number; rows: [number, number] };
}

const columnsIn = async (sandbox: Sandbox, table: string): Promise<string[]> =>
  (await sandbox.rows(`describe ${table}`, 'Describe')).map(([name]) => String(name).toLowerCase());

async function settleDropped(sandbox: Sandbox, step: SqlStep, index: number, fates: Fates): Promise<void> {
  const dropped = sandbox.stream(
    `select _row, min(_fault) from step_${index - 1} anti join step_${index} using (_row) group by _row order by _row`,
  );
  for await (const rows of dropped)
    for (const [row, fault] of rows) {
      // Free SQL can lose a row just because a cell of it could not be read.
      if (fault && step.custom) fates.set(Number(row), 'flagged', String(fault));
      else fates.set(Number(row), step.drops, step.name);
    }
}

async function categoriesIn(sandbox: Sandbox, contract: Contract, table: string): Promise<Run['categories']> {
  const { meter, account, activity } = seriesOf(contract)[0] ?? {};
  const categories: Run['categories'] = {};
  for (const column of contract.categories ??
    [meter, account, activity].filter((source) => typeof source === 'string')) {
    const sql = `select distinct ${named(column)}::varchar from ${table} where ${named(column)} is not null order by 1 limit ${MOST_CATEGORIES}`;
    categories[column] = (await sandbox.rows(sql, 'List the categories')).map(([value]) => String(value));
  }
  return categories;
}

async function clashesIn(sandbox: Sandbox, { key, revision, grain }: Contract, table: string): Promise<Run['clashes']> {
  if (!key?.length || grain === 'interval') return undefined;
  const groups = `select min(_row) as a, max(_row) as b from ${table} where _fault is null group by ${[...key, ...(revision ? [revision] : [])].map(named).join(', ')}`;
  const [[keys, first, second] = []] = await sandbox.rows(
    `select count(*), min([a, b])[1], min([a, b])[2] from (${groups}) where a < b`,
    'Compare the keys',
  );
  return keys ? { keys: Number(keys), rows: [Number(first), Number(second)] } : undefined;
}

/** In the file's order, or else channel after channel and day after day, so that each can be finished and let go. */
async function* linesIn(
  sandbox: Sandbox,
  table: string,
  fates: Fates,
  long: boolean,
  byChannel: boolean,
): AsyncGenerator<Batch> {
  const names = (await sandbox.rows(`describe ${table}`, 'Describe')).map(([name]) => String(name));
  const present = (fields: string[]): string[] => fields.filter((field) => names.includes(field)).map(named);
  const day = present(['start', 'end']).map((field) => `left(${field}, 10)`);
  // A row whose months stood as columns has a line for each.
  const inFile = ['_row', '_series', ...present(['month', 'span'])];
  const order = [...(long && byChannel ? [...present(CHANNEL_FIELDS), ...day] : []), ...inFile];
  let lines: Line[] = [];
  for await (const rows of sandbox.stream(`from ${table} order by ${order.join(', ')}`)) {
    for (const row of rows) {
      if (long && lines.length === BATCH_LINES) {
        yield { lines, last: false };
        lines = [];
      }
      const line: Record<string, unknown> = {};
      for (const [index, name] of names.entries()) line[name] = row[index] ?? undefined;
      line._row = Number(line._row);
      if (!fates.has(line._row as number))
        throw new Obstacle('A step has changed _row, which says where each row came from.');
      lines.push(line as unknown as Line);
    }
  }
  yield { lines, last: true };
}

/** `done` gathers the steps as they finish, so that it shows how far a run got. */
export async function runSteps(
  sandbox: Sandbox,
  { contract, fates, verdicts }: Job,
  steps: readonly SqlStep[],
  done: StepRun[],
): Promise<Run> {
  let identity = '_row';
  let before: Pick<Run, 'categories' | 'clashes'> = { categories: {} };
  for (const [index, step] of steps.entries()) {
    const { layer, name, sql } = step;
    const [table, previous] = [`step_${index}`, `step_${index - 1}`];
    const isLast = index === steps.length - 1;
    if (isLast)
      before = {
        categories: await categoriesIn(sandbox, contract, previous),
        clashes: await clashesIn(sandbox, contract, previous),
      };
    if (step.lacking)
      for (const [value] of await sandbox.rows(`with previous as (from ${previous}) ${step.lacking.sql}`, name))
        verdicts.ask(step.lacking.ask(String(value)));
    if (index > 0) await sandbox.rows(statementOf(step, index), name);

    const columns = await columnsIn(sandbox, table);
    if (!columns.includes('_row') || !columns.includes('_fault'))
      throw new Obstacle(`Step "${name}" must keep the columns _row and _fault, so that every row is accounted for.`);
    if (step.spreads && !isLast) identity = '(_row, _part)';
    const key =
      !isLast && contract.key?.length && contract.key.every((column) => columns.includes(column.toLowerCase()))
        ? contract.key
        : undefined;
    const counts = `count(*), count(distinct ${isLast ? '_row' : identity}), ${key ? `count(distinct row(${key.map(named).join(', ')}))` : 'null'}`;
    const [[rows, distinct, keys] = []] = await sandbox.rows(`select ${counts} from ${table}`, name);
    const rowsBefore = done.at(-1)?.rows ?? 0;
    done.push({ layer, name, sql, rows: Number(rows), keys: keys === null ? null : Number(keys) });
    if (!isLast && rows !== distinct)
      throw new Obstacle(
        `Step "${name}" turns ${counted(rowsBefore, 'row')} into ${rows}, with some more than once. A join must find at most one match for each row.`,
      );
    if (index === 0) continue;
    if (step.custom || step.spreads || Number(rows) !== rowsBefore) await settleDropped(sandbox, step, index, fates);
    await sandbox.rows(`drop table ${previous}`, name);
  }
  const long = (done.at(-1)?.rows ?? 0) > LONG_FILE_LINES;
  return {
    ...before,
    lines: linesIn(sandbox, `step_${steps.length - 1}`, fates, long, contract.grain !== 'delivery'),
  };
}
