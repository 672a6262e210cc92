// A contract proposed from what is in an unknown table, with the records that it would give.

import { type Contract, contractSchema } from '../../../domain/contracts/contract.ts';
import type { Question } from '../../../domain/contracts/questions.ts';
import { isMetered } from '../../../domain/meters/activity.ts';
import type { Reading } from '../../../domain/records/reading.ts';
import { dayNumber } from '../../../domain/shared/days.ts';
import { sha256 } from '../../../domain/shared/hash.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { type DecimalMark, parseAmount } from '../../numbers.ts';
import { quoted, type ReadContext } from '../../reader.ts';
import { type Applied, applyContract, type Opened } from '../contracts/apply.ts';
import { distinctRows, missingSentence, slackOf } from '../contracts/drift.ts';
import { layoutAt, titlesOf } from '../contracts/layout.ts';
import { isGallons } from '../contracts/line.ts';
import { type Match, reopened } from '../contracts/match.ts';
import { heldReading } from '../contracts/reading.ts';
import { type Found, partsOf } from '../own/book.ts';
import { Convention } from '../own/convention.ts';
import { columnKey } from '../own/table.ts';
import { sketchCodedDates } from './coded-dates.ts';
import { BLANK_WORD, type Profile, profileOf, shareOf } from './columns.ts';
import { likelyHeaders } from './header.ts';
import { sketchIdentity, sketchRegisterChannel } from './identity.ts';
import { sketchQuantities, sketchUnit, unitColumn } from './quantities.ts';
import { Sketch } from './sketch.ts';
import { grainBySpacing, sketchDates, sketchSpread } from './when.ts';
import { productColumn, sketchFlags, sketchMeter, sketchProduct } from './whose.ts';
import { activityNamedIn, says, wordsOf } from './words.ts';

const TABLES_TRIED = 5;
const GRAIN_NAMES = { bill: 'bills', delivery: 'deliveries', interval: 'interval data', register: 'register readings' };

function isDelivered(sketch: Sketch): boolean {
  const [product, units] = [productColumn(sketch), unitColumn(sketch)];
  if (product) return shareOf(product, (value) => isMetered(activityNamedIn(value) ?? 'diesel')) < 0.5;
  const isLiquid = (unit = ''): boolean => conversionOf(unit)?.unit === 'L' || isGallons(unit);
  const liquid = units ? shareOf(units, isLiquid) > 0.5 : sketch.free('number').some(({ unit }) => isLiquid(unit));
  return liquid && !sketch.free('number').some(({ unit }) => conversionOf(unit ?? '')?.unit === 'kWh');
}

/** Fills the sketch, and returns whether the table has both dates and quantities. */
function draw(sketch: Sketch): boolean {
  const { records, rest } = sketch;
  sketchCodedDates(sketch);
  const delivered = isDelivered(sketch);
  const [product, units] = [productColumn(sketch), unitColumn(sketch)];
  if (units) sketch.use(units, 'text');
  if (product) sketchProduct(sketch, product);
  const spread = sketchSpread(sketch);
  sketchMeter(sketch, delivered);
  sketchFlags(sketch, units);
  const spans = delivered && sketch.find('start', 'date') && sketch.find('end', 'date');
  if (!sketchDates(sketch, delivered && !spans)) return false;
  if (delivered) rest.grain ??= 'delivery';
  if (spread) {
    // With months as columns, a row is a meter, whatever its first column is called.
    const [label] = records.meter || records.account || !records.month ? [] : sketch.free('text');
    if (label) records.meter = sketch.use(label);
    if (label) sketch.whose.push(label);
    records.quantity = spread;
    sketchUnit(sketch, units, sketch.profile.columns.find(({ unit }) => unit)?.unit);
  } else if (!delivered) sketchRegisterChannel(sketch, units ? [units] : []);
  const quantities = spread ? [] : sketchQuantities(sketch, units);
  if (!spread && quantities.length === 0) return false;
  rest.grain ??= grainBySpacing(sketch);
  sketchIdentity(sketch, quantities, units ? [units] : []);
  return true;
}

/** A price or a cost often shows the decimal mark where the quantity does not. */
function decimalMarkIn({ columns }: Profile): DecimalMark | undefined {
  const numbers = new Convention(['.', ','] as const, parseAmount);
  for (const { values } of columns.filter(({ kind }) => kind === 'number'))
    for (const value of values.keys()) numbers.learn(value);
  return numbers.style;
}

function contractOf(sketch: Sketch, { grid, header }: Found, layout: string, utf16: boolean): Contract | undefined {
  const { records, series, map, above, rest, used, spread, profile } = sketch;
  const read = [...used].filter(([{ derived }]) => !derived).sort(([a], [b]) => a.index - b.index);
  const typed = [...read.filter(([, type]) => type !== 'text').map(([column]) => column), ...spread];
  const empty = [
    ...new Set(typed.flatMap(({ values }) => [...values.keys()].filter((value) => BLANK_WORD.test(value)))),
  ];
  const heading = sketch.titles
    .map(({ cells }) => cells.filter(Boolean))
    .find((cells) => cells.length === 1 && /^\D{4,60}$/.test(cells[0] ?? '') && !cells[0]?.includes('='))?.[0];
  const grain = GRAIN_NAMES[rest.grain ?? 'bill'];
  const sign = profile.columns.find(({ name }) => !says(name, 'date'))?.name ?? '';
  const title = heading ?? `Export of ${grain} with "${sign.slice(0, 40)}"`;
  const contract = {
    id: `${
      wordsOf(heading ?? grain)
        .replace(/[^a-z0-9]+/g, '-')
        .slice(0, 30)
        .replace(/^-|-$/g, '') || 'export'
    }-${layout.slice(0, 6)}`,
    title,
    load: {
      encoding: utf16 ? 'utf-16le' : undefined,
      delimiter: grid.delimiter,
      decimalMark: grid.sheet ? undefined : decimalMarkIn(profile),
      titleRows: header.number - 1,
      above: above.length > 0 ? above : undefined,
      empty: empty.length > 0 ? empty : undefined,
    },
    columns: Object.fromEntries(read.map(([{ name }, type]) => [name, type])),
    otherColumns: profile.columns
      .filter((column) => !used.has(column) && !spread.includes(column) && !column.derived)
      .map(({ name }) => name),
    ...rest,
    map,
    records,
    series: series.length > 0 ? series : undefined,
  };
  return contractSchema.safeParse(JSON.parse(JSON.stringify(contract))).data;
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

/** `near` is a contract that the file resembles but does not fit. */
export async function proposalFor(
  file: Opened,
  context: ReadContext,
  near?: Match,
  asked?: Question,
): Promise<Reading | undefined> {
  const headers = likelyHeaders(file.grids);
  for (const found of headers.slice(0, TABLES_TRIED)) {
    const parts = partsOf(file.grids, found);
    const sketch = new Sketch(await profileOf(parts, found), titlesOf(found));
    if (!draw(sketch)) continue;
    const headings = sketch.profile.columns
      .filter((column) => !sketch.spread.includes(column) && !column.derived)
      .map(({ name }) => columnKey(name));
    const layout = sha256(headings.sort().join()).slice(0, 24);
    const contract = contractOf(
      sketch,
      found,
      layout,
      file.content.startsWith('\xff\xfe') || file.content.startsWith('\xfe\xff'),
    );
    if (!contract) continue;

    const applied = await applyContract(contract, layoutAt(contract, found), file, context);
    // Like any question, that of the encoding is previewed under its first option.
    const garbled = applied.verdicts.questions.find(({ id }) => id === 'encoding');
    if (garbled && !asked) return proposalFor(await reopened(file, garbled.options[0]?.value), context, near, garbled);
    if (asked) applied.verdicts.ask(asked);
    const unread = headers
      .filter(({ grid }) => grid.sheet && !parts.some((part) => part.grid === grid))
      .map(({ grid }) => quoted(grid.sheet ?? ''));
    const opening = [
      near
        ? `${missingSentence(near.stored.contract, near.layout)} A new contract is proposed for it.`
        : 'No contract fits this table yet, so one is proposed.',
      `It reads as ${GRAIN_NAMES[contract.grain]}.`,
      ...sketch.notes,
      ...(unread.length > 0 ? [`The sheet ${listed(unread)} is not read.`] : []),
    ];
    const proposed = { ...applied.verdicts.amended, expect: expectationsOf(contract, applied) };
    return { ...heldReading(applied, proposed, null, opening), layout };
  }
  return undefined;
}
