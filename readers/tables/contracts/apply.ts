// One file under one contract, from its rows to its records and checks.

import type { Contract } from '../../../domain/contracts/contract.ts';
import type { ExportFacts, StepRun } from '../../../domain/contracts/export-file.ts';
import type { ZoneUsed } from '../../../domain/records/reading.ts';
import type { ReadRecord } from '../../../domain/records/record.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { lengthOf, union } from '../../../domain/shared/days.ts';
import { sum } from '../../../domain/shared/decimal.ts';
import { counted, listed } from '../../../domain/shared/wording.ts';
import { type Content, quoted, type ReadContext, Unreadable } from '../../reader.ts';
import { type Found, partsOf } from '../own/book.ts';
import type { Grid } from '../own/table.ts';
import { billRecords } from './bills.ts';
import { checkExpectations, checkLayout, formsOf, typicalOf } from './drift.ts';
import { Fates } from './fates.ts';
import { intervalRecords } from './intervals.ts';
import { type Layout, layoutAt, layoutOf } from './layout.ts';
import { type Job, measuredIn } from './line.ts';
import { load } from './load.ts';
import { registerRecords } from './registers.ts';
import { type Run, runSteps } from './run.ts';
import { type Allowance, inSandbox, Obstacle } from './sandbox.ts';
import { type Forms, macrosFor } from './sql.ts';
import { stepsOf } from './steps.ts';
import { Verdicts } from './verdicts.ts';

export interface Opened {
  content: Content;
  grids: Grid[];
}

export interface Applied {
  records: ReadRecord[];
  facts: ExportFacts;
  verdicts: Verdicts;
  zones: ZoneUsed[];
  /** The units as written, and the size of a typical quantity. */
  units: string[];
  typical?: number;
}

const MAKERS = { bill: billRecords, delivery: billRecords, interval: intervalRecords, register: registerRecords };
const FLAGS_SHOWN = 5;

function coverageOf(
  records: readonly ReadRecord[],
): Pick<ExportFacts, 'firstDay' | 'lastDay' | 'daysPresent' | 'totals'> {
  const days = union(groupsOf(records, ({ start, end }) => start + end).map(([first]) => first));
  const consumed = records.filter(({ direction }) => direction === 'consumed');
  return {
    firstDay: days[0]?.start ?? null,
    lastDay: days.at(-1)?.end ?? null,
    daysPresent: days.reduce((count, span) => count + lengthOf(span), 0),
    totals: groupsOf(consumed, ({ activity, unit, original }) => `${activity} ${unit ?? original.unit}`)
      .slice(0, 50)
      .map((same) => ({
        activity: same[0].activity ?? null,
        unit: same[0].unit ?? same[0].original.unit,
        quantity: sum(same.map(({ quantity, original }) => quantity ?? original.quantity)),
      })),
  };
}

/** The sheets to read. One that the contract would fit and that cannot be read with the first is not passed over in silence. */
function sheetsOf(contract: Contract, layout: Layout, grids: readonly Grid[], verdicts: Verdicts): Found[] {
  if (contract.load.sheet === layout.grid.sheet) return [layout];
  const constantsOf = (part: Found): string => JSON.stringify(layoutAt(contract, part).constants);
  const parts = partsOf(grids, layout).filter((part) => constantsOf(part) === constantsOf(layout));
  const left = grids.filter(
    (grid) => !parts.some((part) => part.grid === grid) && layoutOf(contract, [grid])?.missing.length === 0,
  );
  if (left.length > 0)
    verdicts.findings.push(
      `The sheet ${listed(
        left.map(({ sheet }) => quoted(sheet ?? '')),
        9,
      )} has other headings or titles than the first, and was not read.`,
    );
  // Sheets that do not name their meters may each be another meter's.
  if (parts.length > 1 && typeof (contract.records.meter ?? contract.records.account) !== 'string')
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
  if (flagged > 0) {
    const more = flagged > FLAGS_SHOWN ? [`And ${flagged - FLAGS_SHOWN} more.`] : [];
    verdicts.findings.push(
      [`${counted(flagged, 'row')} cannot count.`, ...fates.flags(FLAGS_SHOWN), ...more].join(' '),
    );
  }
  if (repeated > 0)
    verdicts.warnings.push(`${counted(repeated, 'row')} said again what another row says. Each thing counts once.`);
}

export async function applyContract(
  contract: Contract,
  layout: Layout,
  { content, grids }: Opened,
  context: ReadContext,
  options: { meter?: string; allowance?: Allowance } = {},
): Promise<Applied> {
  const job: Job = {
    contract,
    context,
    fates: new Fates(),
    verdicts: new Verdicts(contract),
    zones: [],
    meter: options.meter,
  };
  const { fates, verdicts, zones } = job;
  const steps: StepRun[] = [];
  let forms: Forms = { dateOrder: 'day-first', decimalMark: '.' };
  const factsOf = (records: ReadRecord[], categories = {}): ExportFacts => ({
    contract: contract.id,
    version: null,
    ...fates.account,
    ...coverageOf(records),
    categories,
    forms,
    steps,
  });
  checkLayout(contract, layout, content, verdicts);
  const parts = layout.grid.sheet ? sheetsOf(contract, layout, grids, verdicts) : [layout];
  try {
    const run = await inSandbox(async (sandbox) => {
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
      return runSteps(sandbox, contract, stepsOf(contract, layout), fates, steps);
    }, options.allowance);
    if (steps[1]?.rows === 0) throw new Unreadable('The table has a header and no rows.');
    const measured = measuredIn(run.lines, job);
    const typical = contract.grain === 'register' ? undefined : typicalOf(measured.map(({ quantity }) => quantity));
    const records = MAKERS[contract.grain](measured, job);
    const facts = factsOf(records, run.categories);
    noteRun(contract, run, job);
    if (records.length === 0) verdicts.findings.push('No row of the file gives a record.');
    checkExpectations(contract, facts, typical, verdicts);
    return {
      records,
      facts,
      verdicts,
      zones,
      typical,
      units: unique(measured.map(({ line }) => line.unit ?? '')).filter(Boolean),
    };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    verdicts.obstacles.push(error.message);
    return { records: [], facts: factsOf([]), verdicts, zones, units: [] };
  }
}
