// Whose a row is, and of what: meter, account, supplier, activity, direction and quality.
import { parseActivity } from '../../../domain/meters/activity.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { quoted, type ReadContext } from '../../reader.ts';
import { valueAbove } from '../contracts/layout.ts';
import { literal, named } from '../contracts/sql.ts';
import { DAMAGED_NUMBER } from '../own/table.ts';
import { cellOf, MOST_VALUES, type Profiled, shareOf } from './columns.ts';
import { isQuantityName } from './figures.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, flowOfCode, isEstimate, type Meaning, says, unitNamedIn } from './words.ts';

const FEW_VALUES = 40;

const names = (heading: string, meaning: Meaning): boolean =>
  says(heading, meaning) &&
  !says(heading, 'notName') &&
  (meaning === 'supplyPoint' || !says(heading, 'quantity')) &&
  !unitNamedIn(heading) &&
  !/merchant|station/i.test(heading);

function nameColumn(sketch: Sketch, meaning: Meaning): Profiled | undefined {
  const fitting = sketch
    .free('text', 'number')
    .filter(
      (column) => names(column.name, meaning) && shareOf(column, (value) => /^\d+[.,]\d{1,4}$/.test(value)) < 0.5,
    );
  return fitting.find(({ name }) => /\b(id|no|nr|number|code)\b|#/i.test(name.replaceAll('_', ' '))) ?? fitting[0];
}

/** A label in the title rows that has a value. */
export function labelAbove(sketch: Sketch, fits: (label: string, value: string) => boolean): string | undefined {
  const labels = sketch.titles
    .flatMap(({ cells }) => cells.map((cell) => cell.split(':')[0]?.trim() ?? ''))
    .filter((label) => label && label.length < 40);
  const label = labels.find((each) => {
    const value = valueAbove(sketch.titles, each);
    return (
      value &&
      fits(each, value) &&
      !sketch.profile.columns.some(({ name }) => name.toLowerCase() === each.toLowerCase())
    );
  });
  if (label && !sketch.above.includes(label)) sketch.above.push(label);
  return label;
}

/** A meter number that a spreadsheet has rounded names no meter, so its place and supplier stand in for it. */
function standIn(sketch: Sketch, meter: Profiled, supplier: Profiled | undefined): string {
  const places = sketch.free('text').filter(({ name }) => names(name, 'site'));
  const damaged = [...meter.values.keys()].find((value) => DAMAGED_NUMBER.test(value));
  if (!damaged || places.length === 0) return meter.name;
  const parts = [...places, ...(supplier ? [supplier] : [])];
  sketch.whose.push(...parts);
  sketch.notes.push(
    `A spreadsheet has rounded some of ${quoted(meter.name)}, such as ${damaged}. Those meters are named by ${listed(
      parts.map(({ name }) => quoted(name)),
      9,
    )} instead.`,
  );
  const joined = `concat_ws(' / ', ${parts.map((part) => named(sketch.use(part, 'meter'))).join(', ')})`;
  return sketch.derive(
    'Name damaged meter numbers by their place',
    'Meter',
    `case when ${named(meter.name)} ilike '%E+%' then ${joined} else ${named(meter.name)} end`,
  );
}

export type Known = ReadContext['inScope'];

export function sketchMeter(sketch: Sketch, delivered: boolean, known?: Known): void {
  const { records, whose } = sketch;
  const supplier = sketch.given('supplier')[0] ?? nameColumn(sketch, 'supplier');
  if (supplier) records.supplier = sketch.use(supplier, 'supplier');
  // A meter may be called "Diesel", which does not make a column of fuels a column of meters.
  const isName = (value: string): boolean => /\D|\d{5}/.test(value) && !parseActivity(value);
  const inScope = (as: 'meter' | 'account'): Profiled | undefined =>
    sketch
      .free('text', 'number')
      .find((column) => known && shareOf(column, (value) => isName(value) && known(value, as)) > 0.5);
  const meter =
    sketch.given('meter')[0] ?? inScope('meter') ?? nameColumn(sketch, 'supplyPoint') ?? nameColumn(sketch, 'meter');
  if (meter) sketch.use(meter, 'meter');
  const sure = sketch.given('account')[0] ?? inScope('account');
  const account = sure ?? nameColumn(sketch, 'account');
  // On a fuel card, the site is where the fuel was bought.
  const bought = delivered && sketch.profile.columns.some(({ name }) => says(name, 'vehicle'));
  const depot = nameColumn(sketch, 'depot');
  const site = bought ? depot : (nameColumn(sketch, 'site') ?? depot);
  const numbered = account && (sure || shareOf(account, (value) => /\d{3}/.test(value)) > 0.5);
  if (account && numbered) records.account = sketch.use(account, 'account');
  // One account for several sites does not say whose a row is.
  const shared = account && !sure && site && sketch.valuesOf(site).length > sketch.valuesOf(account).length;
  const own = meter ?? (numbered && !shared ? undefined : (site ?? (bought ? undefined : account)));
  if (own) sketch.use(own, 'meter');
  if (own) records.meter = own === meter ? standIn(sketch, own, supplier) : own.name;
  // A purchase without a place was made all the same, so it gets a name that can be mapped to a meter.
  if (
    own &&
    delivered &&
    !numbered &&
    records.meter === own.name &&
    sketch.profile.rows.some((row) => !cellOf(row, own))
  )
    records.meter = sketch.derive(
      'Name the rows that have no place',
      'Meter',
      `coalesce(${named(own.name)}, ${literal(`No ${own.name}`)})`,
    );
  if (site && site !== own) sketch.rest.categories = [sketch.use(site, 'none'), ...(own ? [own.name] : [])];
  whose.push(...[own ?? (numbered ? account : undefined)].filter((column) => column !== undefined));
  if (records.meter || records.account) return;

  const above = (meaning: Meaning): string | undefined => labelAbove(sketch, (label) => names(label, meaning));
  records.meter = above('supplyPoint') ?? above('meter');
  if (!records.meter) records.account = above('account');
  if (!records.meter && !records.account) records.meter = above('site');
}

/** The column that says what each row is of, if most of its values name an activity. */
export function productColumn(sketch: Sketch): Profiled | undefined {
  const [given] = sketch.given('activity');
  if (given) return given;
  const scored = sketch
    .free('text')
    .filter(
      ({ name, values }) =>
        values.size < MOST_VALUES &&
        !says(name, 'vehicle') &&
        !says(name, 'supplier') &&
        !says(name, 'site') &&
        !/name|brand|merchant/i.test(name.replace(/product name/i, '')),
    )
    .map((column) => {
      const left = {
        ...column,
        values: new Map(sketch.valuesOf(column).map((value) => [value, column.values.get(value) ?? 0])),
      };
      const share = shareOf(left, (value) => activityNamedIn(value) !== undefined);
      return { column, share, some: shareOf(left, (value) => Boolean(activityNamedIn(value))) };
    })
    .filter(
      ({ column, share, some }) =>
        some > 0 && share > (says(column.name, 'product') ? 0.4 : column.unnamed || column.index === 0 ? 0.7 : 0.9),
    );
  return scored.sort((a, b) => b.share - a.share || a.column.values.size - b.column.values.size)[0]?.column;
}

const isOwnPower = (value: string): boolean => says(value, 'generated') || /export|feed.?in/i.test(value);
const activityOfProduct = (value: string): string | null | undefined =>
  activityNamedIn(value) ??
  (isOwnPower(value) && !/thermal|heat/i.test(value) ? 'electricity' : activityNamedIn(value));

export function sketchProduct(sketch: Sketch, product: Profiled, delivered: boolean): void {
  const name = sketch.lookup('Name the activity', product, 'activity', activityOfProduct);
  sketch.records.activity = name;
  // Two products of one activity are two channels of its meter.
  const activities = new Map([...product.values.keys()].map((value) => [value, activityOfProduct(value) ?? value]));
  sketch.whose.push(
    delivered ? product : { ...product, name, derived: (row) => activities.get(cellOf(row, product)) ?? '' },
  );
  sketch.channels.push(product);
}

export function sketchDirection(sketch: Sketch, others: readonly Profiled[]): void {
  const fedIn = (value: string): boolean => says(value, 'fedIn');
  const isFlow = (value: string): boolean =>
    fedIn(value) ||
    /^forward$/i.test(value) ||
    isQuantityName(value) ||
    says(value, 'generated') ||
    says(value, 'band');
  const open = [...sketch.free('text'), ...others].filter(
    (column) =>
      column.values.size <= FEW_VALUES &&
      !says(column.name, 'site') &&
      (says(column.name, 'channel') || others.includes(column) || shareOf(column, isFlow) > 0.7),
  );
  const having = (test: (value: string) => boolean): Profiled | undefined =>
    open.find((column) => sketch.valuesOf(column).some(test));
  const made = (value: string): boolean => says(value, 'generated');
  const isCoded = ({ values }: Profiled): boolean => {
    const flows = [...values.keys()].map(flowOfCode);
    return flows.every(Boolean) && flows.includes('consumed');
  };
  // A block or a building can be called B1 too.
  const suffixes = sketch
    .free('text')
    .find((column) => isCoded(column) && !says(column.name, 'name') && !says(column.name, 'site'));
  const direction = sketch.given('direction')[0] ?? having(fedIn) ?? having(made) ?? suffixes;
  if (!direction) return;
  sketch.leaveOut(direction, 'Leave out what was not bought, fed in or generated', (value) =>
    direction === suffixes ? flowOfCode(value) === 'reactive' : says(value, 'onSite'),
  );
  const values = sketch.valuesOf(direction);
  // Where nothing is called export, a network's "generation" or "solar" is what it received.
  const received = !values.some(fedIn) && !values.every(made) && sketch.used.get(direction)?.role !== 'activity';
  const directions = new Map(
    values.map((value) => {
      if (fedIn(value) || (made(value) && received) || (direction === suffixes && flowOfCode(value) === 'fed-in'))
        return [value, 'fed-in'];
      return [value, made(value) ? 'generated' : 'consumed'];
    }),
  );
  const coded = sketch.pins.has(direction) && !values.some(isFlow);
  const name = sketch.lookup('Keep apart what is fed to the grid', direction, 'direction', (value) =>
    coded ? undefined : directions.get(value),
  );
  sketch.records.direction = name;
  sketch.whose.push({ ...direction, name, derived: (row) => directions.get(cellOf(row, direction)) ?? '' });
  sketch.channels.push(direction);
}

export function sketchQuality(sketch: Sketch): void {
  const few = (): Profiled[] => sketch.free('text', 'number').filter(({ values }) => values.size <= FEW_VALUES);
  const estimates = (column: Profiled): boolean => shareOf(column, (value) => isEstimate(value, column.name)) > 0;
  const candidates = few().filter(
    (column) =>
      says(column.name, 'quality') &&
      (column.kind === 'text' ||
        (column.values.size <= 2 &&
          !column.unit &&
          !says(column.name, 'quantity') &&
          shareOf(column, (value) => /^\d$/.test(value)) === 1)),
  );
  const spelled = few().find((column) => shareOf(column, (value) => /^(actual|estimated?)$/i.test(value)) > 0.5);
  const quality =
    sketch.given('quality')[0] ??
    candidates.find(estimates) ??
    spelled ??
    candidates.find(({ name }) => !says(name, 'remark') && !/check/i.test(name));
  if (quality)
    sketch.records.quality = sketch.lookup('Mark estimates', quality, 'quality', (value) =>
      isEstimate(value, quality.name) ? 'estimated' : 'actual',
    );
}
