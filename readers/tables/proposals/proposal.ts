// A contract proposed from what is in an unknown table, with the records that it would give.

import type { Contract } from '../../../domain/contracts/contract.ts';
import type { Mapping } from '../../../domain/contracts/mapping.ts';
import { ASK, type Question } from '../../../domain/contracts/questions.ts';
import type { Reading } from '../../../domain/records/reading.ts';
import { dayNumber } from '../../../domain/shared/days.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { quoted, type ReadContext } from '../../reader.ts';
import { type Applied, applyContract, type Opened } from '../contracts/apply.ts';
import { distinctRows, missingSentence, slackOf } from '../contracts/drift.ts';
import { layoutAt } from '../contracts/layout.ts';
import { type Match, reopened } from '../contracts/match.ts';
import { heldReading } from '../contracts/reading.ts';
import type { Profiled } from './columns.ts';
import { isEnergy, isNear, isQuantityName, whyNotRead } from './figures.ts';
import { chosenHeaders, type Headed, isOtherSheet } from './header.ts';
import type { Sketch } from './sketch.ts';
import { activitiesOf, type Drawn, drawnAt, GRAIN_NAMES } from './tables.ts';
import { says } from './words.ts';

const TABLES_TRIED = 12;

export interface Proposal {
  main: Drawn;
  /** Absent where the table lacks dates or quantities. */
  run?: { contract: Contract; applied: Applied; notes: string[] };
}

/** What next month's file should be like, going by this one. */
function expectationsOf({ grain }: Contract, { facts, units, typical }: Applied): Contract['expect'] {
  const { firstDay, lastDay } = facts;
  const rows = Math.max(distinctRows(facts), 1);
  const days = firstDay && lastDay ? dayNumber(lastDay) - dayNumber(firstDay) + 1 : 0;
  const slackDays = grain === 'delivery' ? 6 : grain === 'interval' ? 1 : 0;
  const monthly =
    firstDay && lastDay && slackOf(firstDay, lastDay) <= slackDays && (grain !== 'delivery' || rows >= 20);
  // Days that a metered file lacks show as missing, so a download of any length is safe. Missing deliveries show nowhere else.
  const counts = grain === 'delivery' || monthly || (grain === 'bill' && days <= 70);
  const least = grain === 'delivery' ? (rows < 20 ? 0.3 : 0.7) : 0.8;
  return {
    ...(counts && { rows: { min: Math.max(Math.floor(rows * least), 1), max: Math.ceil(rows * 1.5) + 2 } }),
    ...(monthly && { covers: 'calendar-month', slackDays }),
    ...(units.length > 0 && { units }),
    ...(typical && { typicalQuantity: typical }),
  };
}

const figuresIn = ({ profile }: Sketch): Profiled[] =>
  profile.columns.filter((column) => column.unit && column.kind === 'number' && !whyNotRead(column));

/** Whether a sheet's figures come to the very totals that are read from another. */
function summarises(sheet: Sketch, main: Sketch): boolean {
  const totalsOf = (sketch: Sketch, groups: Profiled[][]): number[] =>
    groups.map((columns) => sketch.amountOf(sketch.profile.rows, columns));
  const read = totalsOf(main, [main.quantities, ...main.quantities.map((column) => [column])]);
  const own = totalsOf(
    sheet,
    sheet.spread.length > 0 ? [sheet.spread] : [...figuresIn(sheet), ...sheet.quantities].map((column) => [column]),
  );
  return main.profile.whole && own.every((total) => read.some((other) => isNear(total, other, 1e-4)));
}

/** A sheet of another fuel is read as well. One that may repeat what is read already is a doubt. */
function withOtherSheets(
  contract: Contract,
  main: Drawn,
  others: readonly Drawn[],
  untried: readonly Headed[],
): Contract {
  const further: NonNullable<Contract['further']> = [];
  const read = activitiesOf(contract);
  const unread = untried.map(({ grid }) => grid.sheet ?? '');
  for (const { contract: own, found, sketch } of others) {
    const isWater = says(found.grid.sheet ?? '', 'water');
    const isUse = sketch.quantities.some(({ name }) => isQuantityName(name) && !isWater);
    if (isOtherSheet(found.grid) && !isUse && figuresIn(sketch).every(({ unit }) => isWater && !isEnergy(unit)))
      continue;
    if (own && !activitiesOf(own).some((activity) => read.includes(activity))) {
      const { id, title, ...table } = own;
      further.push({ ...table, load: { ...table.load, sheet: table.load.sheetAs ? undefined : found.grid.sheet } });
      read.push(...activitiesOf(own));
    } else if ((own || figuresIn(sketch).length > 0) && !summarises(sketch, main.sketch))
      unread.push(found.grid.sheet ?? '');
  }
  const text = `The sheet ${listed(unread.map(quoted), 9)} has figures too. It is taken to add nothing, and is not read.`;
  return {
    ...contract,
    ...(further.length > 0 && { further }),
    ...(unread.length > 0 && { doubts: { ...contract.doubts, sheets: { about: 'rows', text } } }),
  };
}

function askUnits({ tally, verdicts }: Applied): void {
  for (const unit of tally.unclearUnits) verdicts.ask(ASK.unitMeant(unit));
  const asked = verdicts.questions.some(({ about }) => about === 'unit');
  if (!asked && tally.coverage.totals.some(({ unit, quantity }) => !unit && quantity !== '0'))
    verdicts.find('Some rows give no unit. Each will be asked about before it counts.');
}

/** As far as the mapping says nothing, the table is judged by its headings and values. */
export async function propose(
  file: Opened,
  context: ReadContext,
  mapping: Mapping = {},
  asked?: Question,
): Promise<Proposal | undefined> {
  const tables: Drawn[] = [];
  const untried: Headed[] = [];
  for (const found of chosenHeaders(file.grids, mapping)) {
    const hasMain = tables.some(({ contract }) => contract);
    if (tables.some(({ parts }) => parts.some(({ grid }) => grid === found.grid))) continue;
    if (hasMain && !found.grid.sheet) break;
    if (tables.length === TABLES_TRIED) untried.push(found);
    else tables.push(await drawnAt(file, found, context, hasMain ? {} : mapping));
    // A reviewer who takes the quantity off a table means to give it another.
    if (!hasMain && tables.at(-1)?.sketch.pins.size && !tables.at(-1)?.contract) break;
  }
  const main =
    tables.find(({ contract }) => contract) ?? tables.findLast(({ sketch }) => sketch.pins.size) ?? tables[0];
  if (!main?.contract) return main && { main };

  const others = tables.filter((table) => table !== main && table.found.grid.sheet);
  const contract = withOtherSheets(main.contract, main, others, untried);
  const applied = await applyContract(contract, layoutAt(contract, main.found), file, context);
  // Like any question, that of the encoding is previewed under its first option.
  const garbled = applied.verdicts.questions.find(({ id }) => id === 'encoding');
  if (garbled && !asked) return propose(await reopened(file, garbled.options[0]?.value), context, mapping, garbled);
  if (asked) applied.verdicts.ask(asked);
  askUnits(applied);
  const notes = [
    `It reads as ${GRAIN_NAMES[contract.grain]}.`,
    ...main.sketch.notes,
    ...(contract.further ?? []).map(({ load }) => `The sheet ${quoted(load.sheet ?? '')} is read too.`),
  ];
  const proposed = { ...applied.verdicts.amended, expect: expectationsOf(contract, applied) };
  return { main, run: { contract: proposed, applied, notes } };
}

/** `near` is a contract that the file resembles but does not fit. */
export async function proposalFor(file: Opened, context: ReadContext, near?: Match): Promise<Reading | undefined> {
  const { main, run } = (await propose(file, context)) ?? {};
  if (!main || !run) return undefined;
  const opening = near
    ? `${missingSentence(near.stored.contract, near.layout)} A new contract is proposed for it.`
    : 'No contract fits this table yet, so one is proposed.';
  return { ...heldReading(run.applied, run.contract, null, [opening, ...run.notes]), layout: main.layout };
}
