// Whose a row is, and of what: meter, account, supplier, activity, direction and quality.
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { valueAbove } from '../contracts/layout.ts';
import { named } from '../contracts/sql.ts';
import { DAMAGED_NUMBER } from '../own/table.ts';
import { cellOf, MOST_VALUES, type Profiled, shareOf } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, isEstimate, type Meaning, says, unitNamedIn } from './words.ts';

const FEW_VALUES = 40;

const names = (heading: string, meaning: Meaning): boolean =>
  says(heading, meaning) &&
  !says(heading, 'notName') &&
  !says(heading, 'quantity') &&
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
  const joined = `concat_ws(' / ', ${parts.map((part) => named(sketch.use(part, 'text'))).join(', ')})`;
  return sketch.derive(
    'Name damaged meter numbers by their place',
    'Meter',
    `case when ${named(meter.name)} ilike '%E+%' then ${joined} else ${named(meter.name)} end`,
  );
}

export function sketchMeter(sketch: Sketch, delivered: boolean): void {
  const { records, whose } = sketch;
  const supplier = nameColumn(sketch, 'supplier');
  if (supplier) records.supplier = sketch.use(supplier, 'text');
  const meter = nameColumn(sketch, 'supplyPoint') ?? nameColumn(sketch, 'meter');
  if (meter) sketch.use(meter, 'text');
  const account = nameColumn(sketch, 'account');
  // On a fuel card, the site is where the fuel was bought.
  const bought = delivered && sketch.profile.columns.some(({ name }) => says(name, 'vehicle'));
  const site = bought ? undefined : nameColumn(sketch, 'site');
  const numbered = account && shareOf(account, (value) => /\d{3}/.test(value)) > 0.5;
  if (account && numbered) records.account = sketch.use(account, 'text');
  const own = meter ?? (numbered ? undefined : (site ?? (bought ? undefined : account)));
  if (own) sketch.use(own, 'text');
  if (own) records.meter = own === meter ? standIn(sketch, own, supplier) : own.name;
  if (site && site !== own) sketch.rest.categories = [sketch.use(site, 'text'), ...(own ? [own.name] : [])];
  whose.push(...[own ?? (numbered ? account : undefined)].filter((column) => column !== undefined));
  if (records.meter || records.account) return;

  const above = (meaning: Meaning): string | undefined => labelAbove(sketch, (label) => names(label, meaning));
  records.meter = above('supplyPoint') ?? above('meter');
  if (!records.meter) records.account = above('account');
  if (!records.meter && !records.account) records.meter = above('site');
}

/** The column that says what each row is of, if most of its values name an activity. */
export function productColumn(sketch: Sketch): Profiled | undefined {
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
    .map((column) => ({
      column,
      share: shareOf(column, (value) => activityNamedIn(value) !== undefined),
      some: shareOf(column, (value) => Boolean(activityNamedIn(value))),
    }))
    .filter(({ column, share, some }) => some > 0 && share > (says(column.name, 'product') ? 0.4 : 0.9));
  return scored.sort((a, b) => b.share - a.share || a.column.values.size - b.column.values.size)[0]?.column;
}

export function sketchProduct(sketch: Sketch, product: Profiled): void {
  const values = [...product.values.keys()].sort();
  const others = values.filter((value) => activityNamedIn(value) === null);
  if (others.length > 0)
    sketch.map.push({ name: 'Leave out what is not energy', exclude: { column: product.name, in: others } });
  sketch.records.activity = sketch.lookup('Name the activity', product, 'Activity', activityNamedIn);
  sketch.whose.push(product);
}

export function sketchFlags(sketch: Sketch, units: Profiled | undefined): void {
  const few = (): Profiled[] => sketch.free('text', 'number').filter(({ values }) => values.size <= FEW_VALUES);
  const saying = (meaning: Meaning): Profiled | undefined =>
    [...few(), ...(units ? [units] : [])].find(
      (column) =>
        column.kind === 'text' && shareOf(column, (value) => says(value, meaning)) > 0 && !says(column.name, 'site'),
    );
  // Where nothing is called export, a network's "generation" or "solar" is what it received.
  const outward = saying('fedIn') ? 'fedIn' : 'generated';
  const direction = saying(outward);
  if (direction && (outward === 'fedIn' || shareOf(direction, (value) => says(value, outward)) < 1)) {
    const made = [...direction.values.keys()].filter((value) => says(value, 'generated') && !says(value, outward));
    if (made.length > 0)
      sketch.map.push({ name: 'Leave out what is generated on site', exclude: { column: direction.name, in: made } });
    const directionOf = (value: string): string => (says(value, outward) ? 'fed-in' : 'consumed');
    const name = sketch.lookup('Keep apart what is fed to the grid', direction, 'Direction', directionOf);
    sketch.records.direction = name;
    sketch.whose.push({ ...direction, name, derived: (row) => directionOf(cellOf(row, direction)) });
    sketch.channels.push(direction);
  }
  const estimates = (column: Profiled): boolean => shareOf(column, (value) => isEstimate(value, column.name)) > 0;
  const candidates = few().filter(
    (column) =>
      says(column.name, 'quality') &&
      !says(column.name, 'quantity') &&
      (column.kind === 'text' || column.values.size <= 2),
  );
  const spelled = few().find((column) => shareOf(column, (value) => /^(actual|estimated?)$/i.test(value)) > 0.5);
  const quality = candidates.find(estimates) ?? spelled ?? candidates.find(({ name }) => !/note/i.test(name));
  if (quality)
    sketch.records.quality = sketch.lookup('Mark estimates', quality, 'Quality', (value) =>
      isEstimate(value, quality.name) ? 'estimated' : 'actual',
    );
}
