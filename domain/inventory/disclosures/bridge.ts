// Why two disclosures differ. One thing changes at a time, so the steps add up to the difference exactly.

import { z } from 'zod';
import { activityName } from '../../meters/activity.ts';
import { groupBy, unique } from '../../shared/collections.ts';
import { abs, compare, type Decimal, minus, plus, round, times } from '../../shared/decimal.ts';
import { listed } from '../../shared/wording.ts';
import { groupName, inEnergyUnit } from '../amounts.ts';
import { NAME_OF, sumsOf } from '../inventory.ts';
import { consolidationName, type Lens, seenThrough } from '../lens.ts';
import type { Row } from '../rows.ts';
import type { Given } from './disclosure.ts';

const amountsSchema = z.object({
  scope1: z.string().describe('Tonnes CO2e, as are the next two.'),
  scope2Location: z.string(),
  scope2Market: z.string(),
  energyGj: z.string().describe('In GJ, into which every unit of a profile converts exactly.'),
});
type Amounts = z.infer<typeof amountsSchema>;

const sideSchema = amountsSchema.extend({ name: z.string(), complete: z.boolean() });
const causeSchema = z.enum([
  'rounding',
  'period',
  'revisions',
  'countries',
  'consolidation',
  'sources',
  'factors',
  'calorific',
]);

export const bridgeSchema = z.object({
  from: sideSchema.describe('As the disclosure states them, rounded.'),
  steps: z.array(amountsSchema.extend({ cause: causeSchema, words: z.string() })),
  to: sideSchema,
});
export type Bridge = z.infer<typeof bridgeSchema>;

export interface Side {
  given: Pick<Given, 'profile' | 'lens' | 'range' | 'year'>;
  rows: readonly Row[];
  /** Absent for a draft. */
  version?: number;
}

const FIELDS = amountsSchema.keyof().options;
const each = (amountOf: (field: keyof Amounts) => Decimal): Amounts =>
  Object.fromEntries(FIELDS.map((field) => [field, amountOf(field)])) as Amounts;

const GJ_IN: Record<Given['profile']['energyUnit'], Decimal> = { kWh: '0.0036', MWh: '3.6', GJ: '1' };

function exactly(rows: readonly Row[]): Amounts {
  const { emissions, energyKwh } = sumsOf(rows);
  return each((field) =>
    field === 'energyGj' ? times(energyKwh ?? '0', GJ_IN.kWh) : times(emissions[field] ?? '0', '0.001'),
  );
}

function asStated({ given: { profile, lens, year }, rows, version }: Side): Bridge['from'] {
  const seen = seenThrough(lens, rows);
  const [exact, { energyKwh, complete }] = [exactly(seen), sumsOf(seen)];
  const energy = round(inEnergyUnit(energyKwh ?? '0', profile.energyUnit), profile.energyPlaces);
  const amounts = each((field) =>
    field === 'energyGj' ? times(energy, GJ_IN[profile.energyUnit]) : round(exact[field], profile.places),
  );
  return { name: `${profile.name}, ${year}, ${version ? `version ${version}` : 'draft'}`, complete, ...amounts };
}

/** The entities, countries or activities that a step moves, largest first. */
function moversOf(before: readonly Row[], after: readonly Row[], nameOf: (row: Row) => string): string {
  const [was, is] = [groupBy(before, nameOf), groupBy(after, nameOf)];
  const moved = unique([...was.keys(), ...is.keys()]).flatMap((name) => {
    const [from, to] = [exactly(was.get(name) ?? []), exactly(is.get(name) ?? [])];
    const size = abs(minus(plus(to.scope1, to.scope2Location), plus(from.scope1, from.scope2Location)));
    return FIELDS.every((field) => from[field] === to[field]) ? [] : { name, size };
  });
  return listed(
    moved.sort((a, b) => compare(b.size, a.size)).map(({ name }) => name),
    4,
  );
}

const byActivity = ({ activity }: Row): string => activityName(activity);

interface Turn {
  cause: z.infer<typeof causeSchema>;
  field: keyof Lens;
  nameOf(row: Row): string;
  words(from: Lens, to: Lens): string;
}

const TURNS: Turn[] = [
  {
    cause: 'countries',
    field: 'country',
    nameOf: (row) => groupName('country', NAME_OF.country(row)),
    words: (from, to) =>
      `${to.country ? `Only ${groupName('country', to.country)}` : 'All countries'}, instead of ${from.country ? `only ${groupName('country', from.country)}` : 'all'}`,
  },
  {
    cause: 'consolidation',
    field: 'consolidation',
    nameOf: NAME_OF.entity,
    words: (from, to) =>
      `By ${consolidationName(to.consolidation)}, instead of ${consolidationName(from.consolidation)}`,
  },
  { cause: 'sources', field: 'sources', nameOf: byActivity, words: () => 'Sources that only one of them counts' },
  {
    cause: 'factors',
    field: 'publishedFactors',
    nameOf: byActivity,
    words: (_, to) =>
      to.publishedFactors ? 'Published factors, instead of our own' : 'Our own factors, instead of published ones',
  },
  {
    cause: 'calorific',
    field: 'calorific',
    nameOf: byActivity,
    words: (from, to) => `Fuel at ${to.calorific} calorific value, instead of ${from.calorific}`,
  },
];

export function bridgeOf(from: Side, to: Side): Bridge {
  const [start, end] = [asStated(from), asStated(to)];
  const steps: Bridge['steps'] = [];
  let reached: Amounts = start;
  const stepTo = (next: Amounts, cause: Turn['cause'], words: string): void => {
    const moved = each((field) => minus(next[field], reached[field]));
    if (FIELDS.some((field) => moved[field] !== '0')) steps.push({ cause, words, ...moved });
    reached = next;
  };

  let { lens } = from.given;
  stepTo(exactly(seenThrough(lens, from.rows)), 'rounding', `Before the rounding of ${from.given.profile.name}`);
  let rows = seenThrough(lens, to.rows);
  if (from.given.range === to.given.range) {
    const months = moversOf(seenThrough(lens, from.rows), rows, ({ period }) => groupName('month', period));
    stepTo(exactly(rows), 'revisions', `Other versions of ${months}`);
  } else stepTo(exactly(rows), 'period', `The months of ${to.given.year}, instead of ${from.given.year}`);
  for (const { cause, field, nameOf, words } of TURNS) {
    const next = { ...lens, [field]: to.given.lens[field] };
    const after = seenThrough(next, to.rows);
    stepTo(exactly(after), cause, `${words(lens, next)}: ${moversOf(rows, after, nameOf)}`);
    [lens, rows] = [next, after];
  }
  stepTo(end, 'rounding', `The rounding of ${to.given.profile.name}`);
  return { from: start, steps, to: end };
}
