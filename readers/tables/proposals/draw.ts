// The order in which a table's columns are given their roles.
import type { Mapping } from '../../../domain/contracts/mapping.ts';
import { isMetered } from '../../../domain/meters/activity.ts';
import { named } from '../contracts/sql.ts';
import { accountForRest, sketchSideTable } from './accounts.ts';
import { sketchCodedDates } from './coded-dates.ts';
import { cellOf, type Profiled, shareOf } from './columns.ts';
import { familyOf, isEnergy, whyNotRead } from './figures.ts';
import { sketchIdentity, sketchNames, sketchRegisterChannel } from './identity.ts';
import { doubtMarks, sketchInclusion } from './marks.ts';
import { doubtQuarters, doubtSpikes, sketchUnread } from './oddities.ts';
import { sketchSpread } from './periods.ts';
import { sketchQuantities } from './quantities.ts';
import { isReading, sketchSpreadReadings } from './registers.ts';
import {
  doubtPlaceholders,
  doubtSections,
  sketchEntries,
  sketchFillDown,
  sketchKinds,
  sketchRefunds,
  sketchScopes,
  sketchStatus,
} from './rows.ts';
import { sketchSections } from './sections.ts';
import type { Sketch } from './sketch.ts';
import { doubtTotals, doubtTwins, sketchCharges, sketchFuelCharges, sketchTotals } from './totals.ts';
import { labelColumn, sketchContainers, sketchOwnUnits, sketchUnit, sketchUnitOfRows, unitColumn } from './units.ts';
import { doubtFactors, doubtRemarks, doubtSigns, sketchOwnPower } from './warnings.ts';
import { grainBySpacing, READ_BEFORE, sketchDates } from './when.ts';
import { type Known, productColumn, sketchDirection, sketchMeter, sketchProduct, sketchQuality } from './whose.ts';
import { activityNamedIn } from './words.ts';

function isDelivered(sketch: Sketch, { grain }: Mapping, product?: Profiled, units?: Profiled): boolean {
  if (grain) return grain === 'delivery';
  if (product) return shareOf(product, (value) => isMetered(activityNamedIn(value) ?? 'diesel')) < 0.5;
  const numbers = [...sketch.given('used'), ...sketch.free('number').filter((column) => !whyNotRead(column))];
  const isLiquid = (unit?: string): boolean => familyOf(unit) === 'L';
  const isBought = ({ name, unit }: Profiled): boolean =>
    isLiquid(unit) || !isMetered(activityNamedIn(name) ?? 'electricity');
  const bought = units
    ? shareOf(units, isLiquid) > 0.5
    : numbers.some((column) => isBought(column) && !isReading(column));
  return (
    bought &&
    !numbers.some(({ name, unit }) => (activityNamedIn(name) ? isMetered(activityNamedIn(name) ?? '') : isEnergy(unit)))
  );
}

/** A line in kWh is energy whatever it is called, so that one is asked about. */
function leaveOutOtherGoods(sketch: Sketch, product: Profiled, units: Profiled | undefined): void {
  const inEnergy = new Set(
    sketch.profile.rows.filter((row) => isEnergy(cellOf(row, units))).map((row) => cellOf(row, product)),
  );
  sketch.leaveOut(
    product,
    'Leave out what is not energy',
    (value) => activityNamedIn(value) === null && !inEnergy.has(value),
  );
}

/** A month without a figure shows as missing, so a blank in a table of periods need not hold the file. */
function sketchBlanks(sketch: Sketch): void {
  const [only, another] = sketch.quantities;
  if (sketch.rest.grain !== 'bill' || !only || another || sketch.spread.length > 0) return;
  if (sketch.profile.rows.some((row) => Number.isNaN(only.size(row))))
    sketch.map.splice(sketch.map.findIndex(({ name }) => name === READ_BEFORE) + 1, 0, {
      name: 'Leave out rows that have no figure',
      exclude: { where: `${named(only.name)} is null and _fault is null` },
    });
}

/** Fills the sketch, and returns what the table lacks, if anything. */
export function draw(sketch: Sketch, known?: Known): 'dates' | 'quantities' | undefined {
  const { records, rest, mapping } = sketch;
  const { rows } = sketch.profile;
  sketchSideTable(sketch);
  sketchSections(sketch);
  sketchFillDown(sketch);
  sketchTotals(sketch);
  sketchScopes(sketch);
  sketchInclusion(sketch);
  sketchCodedDates(sketch);
  sketchOwnUnits(sketch);
  const units = unitColumn(sketch);
  sketchUnitOfRows(sketch, units, labelColumn(sketch));
  const product = productColumn(sketch);
  const delivered = isDelivered(sketch, mapping, product, units);
  sketchEntries(sketch, delivered);
  sketchStatus(sketch, delivered);
  if (product) leaveOutOtherGoods(sketch, product, units);
  const spread = sketchSpread(sketch);
  const dated = sketch.free('date', 'timestamp').length + sketch.given('start').length > 0;
  const described = sketch.profile.columns.filter((column) => column === product || column.name === records.unit);
  if (product) sketch.use(product, 'activity');
  sketchMeter(sketch, delivered, known);
  if (product) sketchProduct(sketch, product, delivered && dated && !spread);
  sketchDirection(sketch, described);
  sketchQuality(sketch);
  for (const column of described) sketch.use(column, 'unit');
  const spans = delivered && sketch.find('start', 'date') && sketch.find('end', 'date');
  if (!sketchDates(sketch, delivered && !spans)) return 'dates';
  const events = delivered && !rest.grain;
  if (events) rest.grain = 'delivery';
  else sketchNames(sketch);
  const perUnit = described.filter(({ name }) => name === records.unit && name !== product?.name);
  if (!spread) {
    if (!delivered) sketchRegisterChannel(sketch, perUnit);
    sketchQuantities(sketch);
  }
  if (sketch.quantities.length === 0) return 'quantities';
  const refunds = sketchRefunds(sketch);
  if (product && events) sketchFuelCharges(sketch, product);
  if (product && events) sketchContainers(sketch, product);
  sketchUnit(sketch);
  if (spread) sketchSpreadReadings(sketch);
  if (events || !rest.grain) rest.grain = grainBySpacing(sketch, events);
  if (mapping.grain && records.start && records.end) rest.grain = mapping.grain;
  const [multiplier] = sketch.given('multiplier');
  if (multiplier) records.multiplier = sketch.use(multiplier, 'multiplier', 'number');
  const [cost] = sketch.given('cost');
  if (cost) records.cost = sketch.use(cost, 'cost', 'number');
  sketchOwnPower(sketch);
  sketchCharges(sketch);
  sketchIdentity(sketch, perUnit);
  sketchBlanks(sketch);
  sketchUnread(sketch);
  sketchKinds(sketch);
  doubtTotals(sketch);
  doubtTwins(sketch);
  doubtMarks(sketch);
  doubtFactors(sketch);
  doubtPlaceholders(sketch);
  doubtSpikes(sketch);
  doubtQuarters(sketch);
  doubtRemarks(sketch);
  doubtSigns(sketch, refunds);
  doubtSections(sketch, rows);
  accountForRest(sketch);
  return undefined;
}
