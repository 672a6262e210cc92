import { z } from 'zod';
import { substanceOf, traitsOf } from '../meters/activity.ts';
import { activitySchema, type Meter, regionSchema, useSchema } from '../meters/meter.ts';
import { groupBy, groupsOf } from '../shared/collections.ts';
import { daySchema, intersection, type Span, without } from '../shared/days.ts';
import { compare, type Decimal, divide, times } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { conversionOf, fitTo, type Unit, unitSchema } from '../shared/units.ts';

const RATE_PLACES = 18;

/** Raise it with any change to `precedence`, or to the days that a built-in edition serves. */
export const SELECTION_POLICY = 1;

/** The region of a factor that holds wherever the gas is used. */
export const EVERYWHERE = '*';

/** A factor as the organisation gives it. */
export const ownFactorSchema = z.object({
  id: z.string().trim().min(1).max(200),
  version: z.number().int().min(0),
  activity: activitySchema,
  region: regionSchema,
  use: useSchema.optional().describe('Absent where it serves both uses.'),
  from: daySchema,
  to: daySchema,
  unit: z.string(),
  kgCo2e: z.string().regex(/^(0|[1-9]\d{0,14})(\.\d{0,29}[1-9])?$/, 'must be a plain decimal of zero or more'),
  source: z.string().trim().min(1).max(1000),
  status: z.enum(['final', 'provisional']),
  owner: z.string().max(200).optional(),
  meter: z.string().trim().min(1).max(200).optional().describe('Present where it serves only this meter.'),
  market: z
    .enum(['supplier', 'residual'])
    .optional()
    .describe("For market-based Scope 2: a supplier's rate, or a residual mix."),
  renewableShare: z
    .string()
    .regex(/^(1|0\.\d{0,9}[1-9])$/, 'must be a fraction above 0, such as 0.18195')
    .optional()
    .describe('For a residual mix: the share of consumption that is renewable by law, and carries no emissions.'),
});
export type OwnFactor = z.infer<typeof ownFactorSchema>;

export const factorSchema = ownFactorSchema.extend({
  origin: z.enum(['own', 'built-in']),
  region: z.string().describe('`*` where it holds everywhere.'),
  per: unitSchema,
  rate: z.string().describe('kg CO2e for one normalised unit, `per`.'),
  working: z.string().optional(),
  publisher: z.string().optional(),
  edition: z.string().optional(),
  table: z.string().optional(),
  licence: z.string().optional(),
  energyContent: z.string().optional(),
  calorificValue: z.enum(['gross', 'net']).optional(),
  gwp: z.string().optional().describe('The set of global warming potentials.'),
  gases: z
    .object({ co2: z.string(), ch4: z.string(), n2o: z.string() })
    .optional()
    .describe('kg CO2e for one `unit`, as published, so they may not add up in the last place.'),
  biogenicRate: z.string().optional().describe('kg of biogenic CO2 for one `per`, which is in no scope.'),
  nonKyotoRate: z.string().optional().describe('kg CO2e of gases outside the Kyoto set for one `per`, in no scope.'),
  caveat: z.string().optional().describe('Why a built-in factor is provisional.'),
  unconfirmed: z.string().optional().describe("Present where the value was not checked against the publisher's file."),
});
export type Factor = z.infer<typeof factorSchema>;

const factorRefSchema = z.object({ id: z.string(), version: z.number() });
export type FactorRef = z.infer<typeof factorRefSchema>;

/** Restates a factor for the normalised unit that records are counted in. */
export function withRate<T extends OwnFactor>(factor: T): T & { per: Unit; rate: Decimal } {
  const conversion = conversionOf(factor.unit);
  const size =
    conversion && fitTo({ quantity: conversion.multiply, unit: conversion.unit, rule: '' }, traitsOf(factor.activity));
  if (!conversion || !size) {
    throw new Refusal(
      'invalid',
      `Factor ${factor.id} is per "${factor.unit}", which is no unit of ${factor.activity}.`,
    );
  }
  return {
    ...factor,
    per: size.unit,
    rate: divide(times(factor.kgCo2e, conversion.divide), size.quantity, RATE_PLACES),
  };
}

/** The highest version of each id. */
export const currentFactors = (all: readonly Factor[]): Factor[] =>
  groupsOf(all, (factor) => factor.id).map((versions) => versions.reduce((a, b) => (b.version > a.version ? b : a)));

export const validityOf = (factor: Factor): Span => ({ start: factor.from, end: factor.to });

export const factorKey = ({ id, version }: FactorRef): string => `${id}@${version}`;

export type Consumer = Pick<Meter, 'meter' | 'activity' | 'region' | 'use'>;

export const liesIn = (region: string, wider: string): boolean =>
  wider === EVERYWHERE || region === wider || region.startsWith(`${wider}-`);

const serves = (factor: Factor, { meter, region, use }: Consumer): boolean =>
  liesIn(region, factor.region) &&
  (factor.use ?? use) === use &&
  (!factor.meter || nameKey(factor.meter) === nameKey(meter));

const byStatus = (a: Factor, b: Factor): number => Number(b.status === 'final') - Number(a.status === 'final');
const byRegion = (a: Factor, b: Factor): number => b.region.length - a.region.length;

/** The selection policy, as docs/factors.md states it. Zero means that neither outranks the other. */
const precedence = (a: Factor, b: Factor): number =>
  Number(b.market === 'supplier') - Number(a.market === 'supplier') ||
  Number(b.origin === 'own') - Number(a.origin === 'own') ||
  Number(Boolean(b.meter)) - Number(Boolean(a.meter)) ||
  (a.origin === 'own' ? byStatus(a, b) || byRegion(a, b) : byRegion(a, b) || byStatus(a, b)) ||
  Number(Boolean(b.use)) - Number(Boolean(a.use)) ||
  b.from.localeCompare(a.from) ||
  a.to.localeCompare(b.to);

export interface FactorSpan extends Span {
  factor: Factor | null;
}

/** Chooses among a set of current factors. */
export class FactorBook {
  readonly #byActivity: Map<string, Factor[]>;
  readonly #ranked = new Map<string, Factor[]>();
  readonly #named: Set<string>;
  /** The supplier rates and residual mixes among them, which never serve a location-based figure. */
  readonly market: FactorBook;

  constructor(factors: readonly Factor[], forMarket = false) {
    const own = factors.filter(({ market }) => Boolean(market) === forMarket);
    this.#byActivity = groupBy(own, (factor) => substanceOf(factor.activity));
    this.#named = new Set(own.flatMap(({ meter }) => (meter ? nameKey(meter) : [])));
    this.market = forMarket ? this : new FactorBook(factors, true);
  }

  /** Every factor that could serve a meter, best first. */
  candidates(meter: Consumer): Factor[] {
    const named = this.#named.size > 0 && this.#named.has(nameKey(meter.meter));
    const key = `${meter.activity}|${meter.region}|${meter.use}|${named ? meter.meter : ''}`;
    let ranked = this.#ranked.get(key);
    if (!ranked) {
      ranked = (this.#byActivity.get(substanceOf(meter.activity)) ?? []).filter((factor) => serves(factor, meter));
      this.#ranked.set(
        key,
        ranked.sort((a, b) => precedence(a, b) || (a.id < b.id ? -1 : 1)),
      );
    }
    return ranked;
  }

  /** Cuts a span wherever its factor changes. */
  over(meter: Consumer, unit: Unit, span: Span): FactorSpan[] {
    const factor = this.candidates(meter).find(
      ({ per, from, to }) => per === unit && from <= span.end && span.start <= to,
    );
    if (factor && factor.from <= span.start && span.end <= factor.to)
      return [{ start: span.start, end: span.end, factor }];
    const served = factor && intersection(validityOf(factor), span);
    if (!factor || !served) return [{ start: span.start, end: span.end, factor: null }];
    const rest = without(span, [served]).flatMap((part) => this.over(meter, unit, part));
    return [{ ...served, factor }, ...rest].sort((a, b) => (a.start < b.start ? -1 : 1));
  }
}

/** kg CO2e for a normalised unit, far above any real fuel, grid or contract. A higher figure is in the wrong unit. */
const HIGHEST_RATE = { market: '3', other: '20' };

function requireLikely({ id, activity, market, kgCo2e, unit, rate, per }: Factor): void {
  if (activity.startsWith('refrigerant') || compare(rate, HIGHEST_RATE[market ? 'market' : 'other']) <= 0) return;
  throw new Refusal(
    'invalid',
    `Factor ${id} is too high at ${kgCo2e} kg CO2e per ${unit}. If that is in grams, or for 1,000 ${per}, divide it by 1,000.`,
  );
}

export const saysTheSame = (a: OwnFactor, b: OwnFactor): boolean =>
  JSON.stringify(ownFactorSchema.parse(a)) === JSON.stringify(ownFactorSchema.parse(b));

/** The factors that an import adds. A version is never changed, and no two factors may tie. */
export function addedFactors(known: readonly Factor[], given: readonly OwnFactor[]): Factor[] {
  const stored = new Map(known.map((factor) => [factorKey(factor), factor]));
  const builtIn = new Set(known.filter(({ origin }) => origin === 'built-in').map(({ id }) => id));
  const added: Factor[] = [];
  for (const factor of given) {
    const { id, version } = factor;
    const before = stored.get(factorKey(factor));
    if (builtIn.has(id)) throw new Refusal('invalid', `${id} is the id of a built-in factor. Choose another.`);
    if (factor.to < factor.from) throw new Refusal('invalid', `Factor ${id} ends before it starts.`);
    if (factor.market && traitsOf(factor.activity).scope !== 2)
      throw new Refusal('invalid', `Factor ${id} is market-based, which only purchased energy can be.`);
    if (factor.market === 'supplier' && !factor.meter)
      throw new Refusal('invalid', `Factor ${id} is a supplier's rate, so it must name the meter that is supplied.`);
    if (factor.renewableShare && factor.market !== 'residual')
      throw new Refusal('invalid', `Factor ${id} has a renewable share, which only a residual mix can have.`);
    if (before && !saysTheSame(before, factor)) {
      throw new Refusal(
        'already-exists',
        `Version ${version} of factor ${id} says something else. Give the change a higher version.`,
      );
    }
    if (before) continue;
    const fresh: Factor = { ...withRate(factor), origin: 'own' };
    requireLikely(fresh);
    stored.set(factorKey(factor), fresh);
    added.push(fresh);
  }
  refuseTies(currentFactors([...stored.values()]).filter(({ origin }) => origin === 'own'));
  return added;
}

export function refuseTies(factors: readonly Factor[]): void {
  for (const [first, ...rest] of groupsOf(factors, (f) =>
    [substanceOf(f.activity), f.region, f.use, nameKey(f.meter ?? ''), f.market, f.per, f.status, f.from, f.to].join(),
  )) {
    const rival = rest.find(
      ({ rate, renewableShare }) => rate !== first.rate || renewableShare !== first.renewableShare,
    );
    if (!rival) continue;
    const message = `Factors ${first.id} and ${rival.id} give different values for the same activity, region and days.`;
    throw new Refusal('invalid', `${message} To replace a factor, keep its id and raise its version.`);
  }
}
