import { z } from 'zod';
import { blendOf, substanceOf, traitsOf } from '../meters/activity.ts';
import { activitySchema, type Meter, regionSchema, useSchema } from '../meters/meter.ts';
import { isInRegion } from '../meters/regions.ts';
import { groupBy, groupsOf } from '../shared/collections.ts';
import { daySchema, intersection, type Span, without } from '../shared/days.ts';
import { type Decimal, divide, times } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { conversionOf, fitTo, type Unit, unitSchema } from '../shared/units.ts';
import { calorificBasisSchema, energyOf } from './energy.ts';
import { blendFactors } from './mixtures.ts';

const RATE_PLACES = 18;

/** Raise it with any change to `precedence`, or to the days that a built-in edition serves. */
export const SELECTION_POLICY = 2;

/** The region of a factor that holds wherever the gas is used. */
export const EVERYWHERE = '*';

const ALL_DAYS: Span = { start: '1900-01-01', end: '2099-12-31' };

const valueSchema = z
  .string()
  .regex(/^(0|[1-9]\d{0,14})(\.\d{0,29}[1-9])?$/, 'must be a plain decimal of zero or more');
const gasesSchema = z.object({ co2: valueSchema, ch4: valueSchema, n2o: valueSchema });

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
  kgCo2e: valueSchema,
  source: z.string().trim().min(1).max(1000),
  status: z.enum(['final', 'provisional']),
  owner: z.string().max(200).optional(),
  meter: z.string().trim().min(1).max(200).optional().describe('Present where it serves only this meter.'),
  market: z
    .enum(['supplier', 'residual', 'green-power'])
    .optional()
    .describe("For market-based Scope 2: a supplier's rate, a residual mix, or a share of green power."),
  renewableShare: z
    .string()
    .regex(/^(1|0\.\d{0,9}[1-9])$/, 'must be a fraction above 0, such as 0.18195')
    .optional()
    .describe('The share of consumption that carries no emissions: by law under a residual mix, or as green power.'),
  gases: gasesSchema
    .optional()
    .describe('kg CO2e for one `unit`, as published, so they may not add up in the last place.'),
  biogenicCo2: valueSchema.optional().describe('kg for one `unit`, which is reported apart.'),
  calorificValue: calorificBasisSchema
    .optional()
    .describe('For a fuel by its energy. Quantities are gross, so a net factor is converted.'),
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
  gwp: z.string().optional().describe('The set of global warming potentials.'),
  mineral: z
    .object({ kgCo2e: z.string(), gases: gasesSchema.optional() })
    .optional()
    .describe('A litre without the biofuel of the forecourt, for blends.'),
  withdrawn: z.string().optional().describe('Why. This version ends the factor.'),
  biogenicRate: z.string().optional().describe('kg of biogenic CO2 for one `per`, which is in no scope.'),
  nonKyotoRate: z.string().optional().describe('kg CO2e of gases outside the Kyoto set for one `per`, in no scope.'),
  caveat: z.string().optional().describe('Why a built-in factor is provisional.'),
  unconfirmed: z.string().optional().describe("Present where the value was not checked against the publisher's file."),
});
export type Factor = z.infer<typeof factorSchema>;

/** What the product works out for a supplier's rate is not held to the limits on what a person types. */
export const storedFactorSchema = factorSchema.extend({ id: z.string(), source: z.string(), kgCo2e: z.string() });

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
  const isNet = factor.calorificValue === 'net' && size.unit === 'kWh';
  const netShare =
    (isNet && energyOf({ activity: factor.activity }, { quantity: '1', unit: 'kWh' }, 'net')?.kWh) || '1';
  return {
    ...factor,
    per: size.unit,
    rate: divide(times(times(factor.kgCo2e, conversion.divide), netShare), size.quantity, RATE_PLACES),
  };
}

/** The highest version of each id. */
export const latestVersions = (all: readonly Factor[]): Factor[] =>
  groupsOf(all, (factor) => factor.id).map((versions) => versions.reduce((a, b) => (b.version > a.version ? b : a)));

/** Those in force. A built-in factor has only one version at a time. */
export const currentFactors = (all: readonly Factor[]): Factor[] => [
  ...latestVersions(all.filter(({ origin }) => origin === 'own')).filter(({ withdrawn }) => !withdrawn),
  ...all.filter(({ origin }) => origin !== 'own'),
];

export const validityOf = (factor: Factor): Span => ({ start: factor.from, end: factor.to });

export const factorKey = ({ id, version }: FactorRef): string => `${id}@${version}`;

export type Consumer = Pick<Meter, 'meter' | 'activity' | 'region' | 'use'>;

export const liesIn = (region: string, wider: string): boolean => wider === EVERYWHERE || isInRegion(region, wider);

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

type Kind = 'location' | 'market' | 'green';
const kindOf = ({ market }: Factor): Kind => (market ? (market === 'green-power' ? 'green' : 'market') : 'location');

/** Chooses among a set of current factors. */
export class FactorBook {
  readonly #byActivity: Map<string, Factor[]>;
  readonly #ranked = new Map<string, Factor[]>();
  readonly #named: Set<string>;
  /** One meter is asked about many times in a row. */
  #last?: { meter: Consumer; ranked: Factor[] };
  /** The supplier rates and residual mixes among them, which never serve a location-based figure. */
  readonly market: FactorBook;
  /** The shares of green power among them. */
  readonly green: FactorBook;

  constructor(factors: readonly Factor[], kind: Kind = 'location') {
    const own = factors.filter((factor) => kindOf(factor) === kind);
    this.#byActivity = groupBy(own, (factor) => substanceOf(factor.activity));
    this.#named = new Set(own.flatMap(({ meter }) => (meter ? nameKey(meter) : [])));
    this.market = kind === 'location' ? new FactorBook(factors, 'market') : this;
    this.green = kind === 'location' ? new FactorBook(factors, 'green') : this;
  }

  /** Every factor that could serve a meter, best first. */
  candidates(meter: Consumer): Factor[] {
    if (this.#last?.meter !== meter) this.#last = { meter, ranked: this.#rankedFor(meter) };
    return this.#last.ranked;
  }

  #rankedFor(meter: Consumer): Factor[] {
    const named = this.#named.size > 0 && this.#named.has(nameKey(meter.meter));
    const key = `${meter.activity}|${meter.region}|${meter.use}|${named ? meter.meter : ''}`;
    let ranked = this.#ranked.get(key);
    if (!ranked) {
      ranked = (this.#byActivity.get(substanceOf(meter.activity)) ?? []).filter((factor) => serves(factor, meter));
      const blend = blendOf(meter.activity);
      // An approved version keeps the factors that were made for its blends.
      if (blend && !ranked.some(({ origin }) => origin === 'built-in'))
        ranked.push(
          ...blendFactors(meter, blend, (activity) => this.over({ ...meter, meter: '', activity }, 'L', ALL_DAYS)),
        );
      this.#ranked.set(
        key,
        ranked.sort((a, b) => precedence(a, b) || (a.id < b.id ? -1 : 1)),
      );
    }
    return ranked;
  }

  /** The candidates of every kind. Meters that are alike share each list. */
  allFor(meter: Consumer): Factor[][] {
    return [this, this.market, this.green].map((book) => book.candidates(meter));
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
