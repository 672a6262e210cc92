// One file under one contract, from its rows to its records and checks.

import type { Contract } from '../../../domain/contracts/contract.ts';
import type { ExportFacts, Fate, StepRun } from '../../../domain/contracts/export-file.ts';
import { ofFurther, openDoubts } from '../../../domain/contracts/questions.ts';
import { Tally } from '../../../domain/contracts/tally.ts';
import type { ZoneUsed } from '../../../domain/records/reading.ts';
import { counted, listed } from '../../../domain/shared/wording.ts';
import { type Content, quoted, type ReadContext, Unreadable } from '../../reader.ts';
import type { Found } from '../own/book.ts';
import type { Grid } from '../own/table.ts';
import { formsOf, noteLayoutDrift, noteSurprises } from './drift.ts';
import { Fates } from './fates.ts';
import { partsAt } from './headings.ts';
import { type Layout, layoutAt, layoutOf } from './layout.ts';
import type { Job } from './line.ts';
import { type Made, recordsOf } from './lines-to-records.ts';
import { load } from './load.ts';
import { type Run, runSteps } from './run.ts';
import { type Allowance, allowanceFor, inSandbox, Obstacle } from './sandbox.ts';
import { type Forms, macrosFor } from './sql.ts';
import { stepsOf } from './steps.ts';
import { Verdicts } from './verdicts.ts';

export interface Opened {
  content: Content;
  grids: Grid[];
}

export interface Applied extends Made {
  facts: ExportFacts;
  verdicts: Verdicts;
  zones: ZoneUsed[];
}

const FLAGS_SHOWN = 5;

/** The sheets to read. One that the contract would fit and that cannot be read with the first is not passed over in silence. */
function sheetsOf(contract: Contract, layout: Layout, grids: readonly Grid[], verdicts: Verdicts): Found[] {
  if (contract.load.sheet === layout.grid.sheet) return [layout];
  const constantsOf = (part: Found): string => JSON.stringify(layoutAt(contract, part).constants);
  const parts = partsAt(contract.load, grids, layout).filter(
    (part) => contract.load.sheetAs || constantsOf(part) === constantsOf(layout),
  );
  const left = grids.filter(
    (grid) => !parts.some((part) => part.grid === grid) && layoutOf(contract, [grid])?.missing.length === 0,
  );
  verdicts.sheetsUnread = left.length > 0;
  if (left.length > 0)
    verdicts.findings.push(
      `The sheet ${listed(
        left.map(({ sheet }) => quoted(sheet ?? '')),
        9,
      )} has other headings or titles than the first, and was not read.`,
    );
  // Sheets that do not name their meters may each be another meter's.
  if (
    parts.length > 1 &&
    !contract.load.sheetAs &&
    typeof (contract.records.meter ?? contract.records.account) !== 'string'
  )
    verdicts.findings.push(
      `The workbook has this table on ${parts.length} sheets, and all are taken to be for the same meter.`,
    );
  return parts;
}

function noteRun({ key = [] }: Contract, { clashes }: Run, { fates, verdicts }: Job): void {
  const { flagged, repeated } = fates.account.fates;
  if (clashes) {
    const [first, second] = clashes.rows.map((id) => fates.nameOf(id).toLowerCase());
    verdicts.findings.push(
      `The grain may have changed: ${counted(clashes.keys, 'key')} (${key.join(', ')}) on rows that differ, such as ${first} and ${second}.`,
    );
  }
  // Rows whose value a lookup asks about are flagged only until it is answered.
  if (flagged > 0 && !verdicts.questions.some(({ path }) => path.includes('lookup'))) {
    const more = flagged > FLAGS_SHOWN ? [`And ${flagged - FLAGS_SHOWN} more.`] : [];
    verdicts.findings.push(
      [`${counted(flagged, 'row')} cannot count.`, ...fates.flags(FLAGS_SHOWN), ...more].join(' '),
    );
  }
  if (repeated > 0)
    verdicts.warnings.push(`${counted(repeated, 'row')} said again what another row says. Each thing counts once.`);
}

interface Options {
  meter?: string;
  allowance?: Allowance;
}

async function applyTable(
  contract: Contract,
  layout: Layout,
  { content, grids }: Opened,
  context: ReadContext,
  options: Options & { tally: Tally },
): Promise<Applied> {
  const job: Job = {
    contract,
    context,
    fates: new Fates(),
    verdicts: new Verdicts(contract),
    zones: [],
    meter: options.meter,
    channels: new Map(),
    cut: new Set(),
    waiting: [],
  };
  const { fates, verdicts, zones } = job;
  const steps: StepRun[] = [];
  let forms: Forms = { dateOrder: 'day-first', decimalMark: '.' };
  const factsOf = ({ tally }: Made, categories = {}): ExportFacts => ({
    contract: contract.id,
    version: null,
    ...fates.account,
    ...tally.coverage,
    categories,
    forms,
    steps,
  });
  for (const doubt of openDoubts(contract)) verdicts.ask(doubt);
  noteLayoutDrift(contract, layout, content, verdicts);
  const parts = layout.grid.sheet ? sheetsOf(contract, layout, grids, verdicts) : [layout];
  try {
    const [run, made] = await inSandbox(async (sandbox) => {
      const loaded = await load(sandbox, contract, layout, parts, fates);
      if (
        loaded.clipped !== undefined &&
        layout.grid.delimiter &&
        !/[\r\n]\0?$/.test(content.bytes.subarray(-2).toString('latin1'))
      )
        verdicts.findings.push(
          `The file ends with ${quoted(loaded.clipped)}, which has fewer decimals than the numbers above it. It may be cut off.`,
        );
      forms = formsOf(contract, layout, loaded, verdicts);
      await sandbox.connection.run(macrosFor(forms));
      const run = await runSteps(sandbox, job, stepsOf(contract, layout), steps);
      if (steps[1]?.rows === 0) throw new Unreadable('The table has a header and no rows.');
      return [run, await recordsOf(run.lines, job, options.tally)] as const;
    }, options.allowance ?? allowanceFor(content.bytes.length));
    const facts = factsOf(made, run.categories);
    noteRun(contract, run, job);
    if (made.tally.count === 0) verdicts.findings.push('No row of the file gives a record.');
    noteSurprises(contract, facts, made.typical, verdicts);
    return { ...made, facts, verdicts, zones };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    verdicts.obstacles.push(error.message);
    const nothing: Made = { records: [], tally: options.tally, dated: false, units: [] };
    return { ...nothing, facts: factsOf(nothing), verdicts, zones };
  }
}

/** Adds to a file's run that of one of its further tables. */
function addFurther(whole: Applied, part: Applied, at: number, sheet: string): void {
  const { verdicts, facts } = whole;
  for (const list of ['warnings', 'drift', 'findings', 'obstacles'] as const)
    verdicts[list].push(...part.verdicts[list].map((text) => `On the sheet ${quoted(sheet)}: ${text}`));
  for (const question of part.verdicts.questions) verdicts.ask(ofFurther(question, at, sheet));
  const { id, title, ...amended } = part.verdicts.amended;
  verdicts.amended = { ...verdicts.amended, further: verdicts.amended.further?.with(at, amended) };
  facts.rows += part.facts.rows;
  for (const [fate, count] of Object.entries(part.facts.fates)) facts.fates[fate as Fate] += count;
  facts.setAside.push(...part.facts.setAside.map((each) => ({ ...each, rows: `${sheet} ${each.rows}` })));
  Object.assign(facts, whole.tally.coverage);
  whole.records = whole.records.concat(part.records);
  whole.zones.push(...part.zones);
  whole.dated &&= part.dated;
}

export async function applyContract(
  contract: Contract,
  layout: Layout,
  file: Opened,
  context: ReadContext,
  options: Options = {},
): Promise<Applied> {
  const shared = { ...options, tally: new Tally() };
  const { id, title, further = [] } = contract;
  const whole = await applyTable(contract, layout, file, context, shared);
  for (const [at, table] of further.entries()) {
    const own = { id, title, ...table };
    const { sheet } = own.load;
    const grids = file.grids.filter((grid) => (sheet ? grid.sheet === sheet : grid !== layout.grid));
    const found = layoutOf(own, grids);
    if (found?.missing.length === 0)
      addFurther(whole, await applyTable(own, found, { ...file, grids }, context, shared), at, found.grid.sheet ?? '');
    else {
      whole.verdicts.sheetsUnread = true;
      whole.verdicts.find(
        `The file lacks the table of ${listed(Object.keys(own.columns).map(quoted), 9)}${sheet ? ` on the sheet ${quoted(sheet)}` : ''}.`,
      );
    }
  }
  return whole;
}
