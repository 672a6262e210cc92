// Figures that a supplier or a market states, turned into the organisation's own factors.

import { z } from 'zod';
import { namesOf } from '../meters/former-names.ts';
import { regionSchema } from '../meters/meter.ts';
import type { Scope } from '../meters/scope.ts';
import { requireMeter } from '../review/review.ts';
import { daySchema } from '../shared/days.ts';
import { compare, decimal, divide } from '../shared/decimal.ts';
import { Refusal } from '../shared/refusal.ts';
import { validated } from '../shared/validation.ts';
import { type Factor, latestVersions, type OwnFactor, ownFactorSchema } from './factor.ts';
import { saysTheSame } from './own-factors.ts';
import { shieldingGas } from './shielding-gas.ts';

const amountSchema = z
  .string()
  .regex(/^\d{1,9}(\.\d{1,12})?$/, 'must be a plain decimal of zero or more')
  .overwrite((text) => (/^\d+(\.\d+)?$/.test(text) ? decimal(text) : text));
const meter = z.string().trim().min(1).max(150);
const common = { from: daySchema, to: daySchema, source: ownFactorSchema.shape.source };

export const statedSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('supplier'), meter, kgCo2e: amountSchema.describe('Per kWh.'), ...common }),
  z.strictObject({
    kind: z.literal('residual'),
    region: regionSchema,
    kgCo2e: amountSchema.describe('Per kWh of electricity.'),
    renewableShare: ownFactorSchema.shape.renewableShare,
    ...common,
  }),
  z.strictObject({
    kind: z.literal('co2-share'),
    meter,
    percent: amountSchema.describe('Of CO2, by volume.'),
    ...common,
  }),
  z.strictObject({
    kind: z.literal('green-power'),
    meter,
    percent: amountSchema.describe('Of what the meter buys.'),
    ...common,
  }),
]);
export type Stated = z.infer<typeof statedSchema>;

function detailsOf(stated: Stated, scope: Scope, known: readonly Factor[]): (Partial<OwnFactor> & { id: string })[] {
  if (stated.kind === 'residual') {
    const { region, kgCo2e, renewableShare } = stated;
    return [
      {
        id: `residual/${region}`,
        activity: 'electricity',
        region,
        unit: 'kWh',
        kgCo2e,
        market: 'residual',
        renewableShare,
      },
    ];
  }
  const found = requireMeter(scope, stated.meter);
  const { meter, activity, region } = found;
  // What was stated under a former name keeps its id, so that stating it again makes its next version.
  const wasStated = (name: string): boolean =>
    known.some(({ id }) => id.startsWith(`${stated.kind}/${name}/`) && id.endsWith(`/${stated.from}`));
  const key = namesOf(found).find(wasStated) ?? meter;
  const served = { meter, activity, region };
  if (stated.kind === 'supplier')
    return [{ ...served, id: `supplier/${key}`, unit: 'kWh', kgCo2e: stated.kgCo2e, market: 'supplier' }];
  if (stated.kind === 'green-power') {
    const renewableShare = divide(stated.percent, 100, 8);
    if (renewableShare === '0' || compare(renewableShare, '1') > 0)
      throw new Refusal('invalid', 'A share of green power is above 0, and at most 100 percent.');
    return [{ ...served, id: `green-power/${meter}`, unit: 'kWh', kgCo2e: '0', market: 'green-power', renewableShare }];
  }
  if (activity !== 'shielding-gas') throw new Refusal('invalid', `${meter} does not supply shielding gas.`);
  if (compare(stated.percent, '100') > 0) throw new Refusal('invalid', 'A share of CO2 is at most 100 percent.');
  return shieldingGas(stated.percent).map(({ unit, kgCo2e, working }) => ({
    ...served,
    id: `co2-share/${key}/${unit}`,
    unit,
    kgCo2e,
    source: `${stated.source.slice(0, 900)} (${working})`,
  }));
}

/** Stating something else from the same day makes its next version. */
export function factorsStated(stated: Stated, scope: Scope, known: readonly Factor[]): OwnFactor[] {
  const { from, to, source } = stated;
  return detailsOf(stated, scope, known).map((details) => {
    const id = `${details.id}/${from}`;
    const [current] = latestVersions(known.filter((factor) => factor.id === id));
    const version = current?.version ?? 0;
    const factor = validated(ownFactorSchema, { from, to, source, status: 'final', ...details, id, version });
    return current && !current.withdrawn && saysTheSame(current, factor) ? factor : { ...factor, version: version + 1 };
  });
}
