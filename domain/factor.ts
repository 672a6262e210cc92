import { z } from 'zod';
import { traitsOf } from './activity.ts';
import { groupBy, groupsOf } from './collections.ts';
import { daySchema, intersection, intersects, type Span, without } from './days.ts';
import { type Decimal, divide, times } from './decimal.ts';
import { activitySchema, type Meter, regionSchema, useSchema } from './meter.ts';
import { Refusal } from './refusal.ts';
import { conversionOf, fitTo, type Unit, unitSchema } from './units.ts';

const RATE_PLACES = 18;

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
});
export type OwnFactor = z.infer<typeof ownFactorSchema>;

export const factorSchema = ownFactorSchema.extend({
  origin: z.enum(['own', 'built-in']),
  per: unitSchema,
  rate: z.string().describe('kg CO2e for one normalised unit, `per`.'),
  working: z.string().optional(),
  licence: z.string().optional(),
});
export type Factor = z.infer<typeof factorSchema>;

export const factorRefSchema = z.object({ id: z.string(), version: z.number() });
export type FactorRef = z.infer<typeof factorRefSchema>;

/** Restates a factor for the normalised unit that records are counted in. */
export function withRate<T extends OwnFactor>(factor: T): T & { per: Unit; rate: Decimal } {
  const conversion = conversionOf(factor.unit);
  const size =
    conversion &&
    fitTo({ quantity: conversion.multiply, unit: conversion.unit, rule: '' }, traitsOf(factor.activity).units);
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

export type Consumer = Pick<Meter, 'activity' | 'region' | 'use'>;

const serves = (factor: Factor, { region, use }: Consumer): boolean =>
  (region === factor.region || region.startsWith(`${factor.region}-`)) && (factor.use ?? use) === use;

/** The selection policy, as docs/factors.md states it. Zero means that neither outranks the other. */
const precedence = (a: Factor, b: Factor): number =>
  Number(b.origin === 'own') - Number(a.origin === 'own') ||
  Number(b.status === 'final') - Number(a.status === 'final') ||
  b.region.length - a.region.length ||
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

  constructor(factors: readonly Factor[]) {
    this.#byActivity = groupBy(factors, (factor) => factor.activity);
  }

  /** Every factor that could serve a meter, best first. */
  candidates(meter: Consumer): Factor[] {
    const key = `${meter.activity}|${meter.region}|${meter.use}`;
    let ranked = this.#ranked.get(key);
    if (!ranked) {
      ranked = (this.#byActivity.get(meter.activity) ?? []).filter((factor) => serves(factor, meter));
      this.#ranked.set(
        key,
        ranked.sort((a, b) => precedence(a, b) || (a.id < b.id ? -1 : 1)),
      );
    }
    return ranked;
  }

  /** Cuts a span wherever its factor changes. */
  over(meter: Consumer, unit: Unit, span: Span): FactorSpan[] {
    const factor = this.candidates(meter).find((each) => each.per === unit && intersects(validityOf(each), span));
    const served = factor && intersection(validityOf(factor), span);
    if (!factor || !served) return [{ start: span.start, end: span.end, factor: null }];
    const rest = without(span, [served]).flatMap((part) => this.over(meter, unit, part));
    return [{ ...served, factor }, ...rest].sort((a, b) => (a.start < b.start ? -1 : 1));
  }
}

/** The factors that an import adds. A version is never changed, and no two factors may tie. */
export function addedFactors(known: readonly Factor[], given: readonly OwnFactor[]): Factor[] {
  const content = (factor: OwnFactor): string => JSON.stringify(ownFactorSchema.parse(factor));
  const stored = new Map(known.map((factor) => [`${factor.id}@${factor.version}`, factor]));
  const builtIn = new Set(known.filter(({ origin }) => origin === 'built-in').map(({ id }) => id));
  const added: Factor[] = [];
  for (const factor of given) {
    const { id, version } = factor;
    const before = stored.get(`${id}@${version}`);
    if (builtIn.has(id)) throw new Refusal('invalid', `${id} is the id of a built-in factor. Choose another.`);
    if (factor.to < factor.from) throw new Refusal('invalid', `Factor ${id} ends before it starts.`);
    if (before && content(before) !== content(factor)) {
      throw new Refusal(
        'already-exists',
        `Version ${version} of factor ${id} says something else. Give the change a higher version.`,
      );
    }
    if (before) continue;
    const fresh: Factor = { ...withRate(factor), origin: 'own' };
    stored.set(`${id}@${version}`, fresh);
    added.push(fresh);
  }
  refuseTies(currentFactors([...stored.values()]).filter(({ origin }) => origin === 'own'));
  return added;
}

function refuseTies(factors: readonly Factor[]): void {
  for (const [first, ...rest] of groupsOf(factors, (f) =>
    [f.activity, f.region, f.use, f.per, f.status, f.from, f.to].join(),
  )) {
    const rival = rest.find(({ rate }) => rate !== first.rate);
    if (!rival) continue;
    const message = `Factors ${first.id} and ${rival.id} give different values for the same activity, region and days.`;
    throw new Refusal('invalid', `${message} To replace a factor, keep its id and raise its version.`);
  }
}
