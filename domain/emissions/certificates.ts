// The register of energy certificates. One certificate is one MWh, and is claimed once.

import { z } from 'zod';
import { type Meter, regionSchema } from '../meters/meter.ts';
import { personSchema } from '../shared/access.ts';
import { groupBy } from '../shared/collections.ts';
import { type Period, periodSchema } from '../shared/days.ts';
import { compare, type Decimal, isPositive, minus, negate, plus, portion, sum, times } from '../shared/decimal.ts';
import { reasonSchema, sha256Schema } from '../shared/fields.ts';
import { nameKey } from '../shared/names.ts';
import type { Policies } from '../shared/policy.ts';
import { Refusal } from '../shared/refusal.ts';
import { amount, capitalised, periodName } from '../shared/wording.ts';
import { liesIn } from './factor.ts';
import { isRenewable } from './market.ts';
import type { Summary } from './meter-month.ts';

/** Guarantees of origin trade across these countries as one market, named EU. */
const EUROPE = 'AT BE BG CH CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK'.split(
  ' ',
);

/** The first and last year of generation that can serve a month. docs/factors.md gives the source of each window. */
function vintagesFor(market: string, period: Period, policies: Policies): [first: number, last: number] {
  const [country, year] = [market.slice(0, 2), Number(period.slice(0, 4))];
  if (country === 'EU' || EUROPE.includes(country)) return [year - 1, year];
  if (country === 'GB') return period.slice(5) < '04' ? [year - 1, year] : [year, year + 1];
  // Elsewhere the window is a custom or a scheme's rule, so the organisation may agree its own.
  return [year - Number(policies['oldest-vintage'] ?? (country === 'AU' ? 3 : 1)), year + 1];
}

/** Why a claim cannot serve this month, or null if it can. */
export function vintageFault({ kind, market, vintage }: ClaimInput, period: Period, policies: Policies): string | null {
  // What was created adds to the figure, so leaving it out would flatter.
  if (kind === 'created') return null;
  const [first, last] = vintagesFor(market, period, policies);
  if (first <= vintage && vintage <= last) return null;
  return `in ${market}, a claim for ${periodName(period)} needs a vintage from ${first} to ${last}, not ${vintage}`;
}

/** The claims without the months that their vintage cannot serve, as after a change of policy or of release. */
export const withinWindows = (claims: readonly CertificateClaim[], policies: Policies): CertificateClaim[] =>
  claims.map((claim) => ({
    ...claim,
    shares: Object.fromEntries(
      Object.entries(claim.shares).filter(([period]) => !vintageFault(claim, period, policies)),
    ),
  }));

const serialSchema = z.string().trim().max(80).regex(/\d$/, 'must end in a number');

export const claimInputSchema = z.object({
  kind: z
    .enum(['surrendered', 'created'])
    .default('surrendered')
    .describe('Certificates that were created for power made and used on site add back to what is counted.'),
  market: regionSchema.describe('Where they may be claimed: a region, or EU.'),
  vintage: z.number().int().min(1990).max(2099).describe('The year of generation.'),
  first: serialSchema,
  last: serialSchema,
  evidence: reasonSchema.describe("Such as the registry's surrender reference."),
  document: sha256Schema.optional().describe('The statement itself.'),
  meter: z.string().trim().min(1).max(200),
  from: periodSchema,
  to: periodSchema,
});
export type ClaimInput = z.infer<typeof claimInputSchema>;

export const claimSchema = claimInputSchema.extend({
  id: z.number(),
  kWh: z.string(),
  shares: z.record(z.string(), z.string()).describe('kWh for each month.'),
  by: personSchema,
  at: z.string(),
});
export type CertificateClaim = z.infer<typeof claimSchema>;

const inMarket = ({ region }: Meter, market: string): boolean =>
  market === 'EU' ? EUROPE.includes(region.slice(0, 2)) : liesIn(region, market);

/** The kWh surrendered, less those created on site, for each meter and month. */
export class Certified {
  readonly #byMeter: Map<string, CertificateClaim[]>;

  constructor(readonly claims: readonly CertificateClaim[] = []) {
    this.#byMeter = groupBy(claims, ({ meter }) => meter);
  }

  /** A meter's activity and region can be corrected after a claim, which then no longer counts. */
  of(meter: Meter, period: Period): Decimal {
    const claims = meter.activity === 'electricity' && this.#byMeter.get(meter.meter);
    if (!claims) return '0';
    return sum(
      claims
        .filter(({ market }) => inMarket(meter, market))
        .map(({ kind, shares: { [period]: kWh = '0' } }) => (kind === 'created' ? negate(kWh) : kWh)),
    );
  }
}

interface Serials {
  series: string;
  first: bigint;
  last: bigint;
}

const unpunctuated = (serial: string): string => nameKey(serial).replace(/[^\p{L}\p{N}]/gu, '');

function serialsOf(claim: ClaimInput): Serials {
  const parse = (serial: string): [string, bigint] => {
    const digits = /\d+$/.exec(serial)?.[0] ?? '';
    return [unpunctuated(serial.slice(0, -digits.length)), BigInt(digits)];
  };
  const [[series, first], [other, last]] = [parse(claim.first), parse(claim.last)];
  if (series === other && first <= last) return { series, first, last };
  throw new Refusal(
    'invalid',
    `${claim.first} to ${claim.last} is no range. Serials differ only in a number that rises.`,
  );
}

/** Whether a claim starts or ends within a range. GO25007 is also read as number 7 of the series GO-25. */
function endsWithin(claim: ClaimInput, { series, first, last }: Serials): boolean {
  const rests = [claim.first, claim.last]
    .map(unpunctuated)
    .filter((serial) => serial.startsWith(series))
    .map((serial) => serial.slice(series.length));
  return rests.some((rest) => /^\d+$/.test(rest) && first <= BigInt(rest) && BigInt(rest) <= last);
}

/** The serial alone names a certificate, since its market and vintage are typed and could be typed otherwise. */
function refuseSecondClaim(claim: ClaimInput, standing: readonly CertificateClaim[]): void {
  const own = serialsOf(claim);
  const rival = standing.find(
    (other) => other.kind === claim.kind && (endsWithin(claim, serialsOf(other)) || endsWithin(other, own)),
  );
  if (!rival) return;
  throw new Refusal(
    'already-exists',
    `Some of these are already claimed: claim ${rival.id} holds ${rival.first} to ${rival.last}, for ${rival.meter}. If they are other certificates, put the power station and year before each serial.`,
  );
}

function requireFit(claim: ClaimInput, meter: Meter, policies: Policies): void {
  const refuse = (message: string): never => {
    throw new Refusal('invalid', message);
  };
  if (meter.activity !== 'electricity')
    refuse(`Certificates are for electricity, which ${meter.meter} does not supply.`);
  if (meter.parent) refuse(`${meter.meter} lies inside ${meter.parent}, so nothing is counted on it to claim for.`);
  if (!inMarket(meter, claim.market))
    refuse(`${meter.meter} is in ${meter.region}, which is outside the market ${claim.market}.`);
  if (claim.to < claim.from) refuse('The claim ends before it starts.');
  const fault = vintageFault(claim, claim.from, policies) ?? vintageFault(claim, claim.to, policies);
  if (fault) refuse(`${capitalised(fault)}.`);
}

const kWhOf = (amounts: readonly { quantity: Decimal }[]): Decimal => sum(amounts.map(({ quantity }) => quantity));

/** Own power that was used on site. Where none is recorded, it is taken to be no more than was bought. */
const madeAndUsed = ({ generated, fedIn, consumed }: Summary): Decimal =>
  generated ? minus(kWhOf(generated), kWhOf(fedIn)) : kWhOf(consumed);

/** The kWh that carry emissions, and so can still be claimed for. */
const unclaimed = ({ market, consumed }: Summary): Decimal =>
  kWhOf(market?.parts.filter(({ basis }) => !isRenewable(basis)) ?? consumed);

/** Shares a claim between its months, in proportion to what each has left to claim for. */
export function sharedClaim(
  claim: ClaimInput,
  meter: Meter,
  months: ReadonlyMap<Period, Summary>,
  standing: readonly CertificateClaim[],
  policies: Policies,
): Pick<CertificateClaim, 'kWh' | 'shares'> {
  requireFit(claim, meter, policies);
  refuseSecondClaim(claim, standing);
  const { first, last } = serialsOf(claim);
  const kWh = times(String(last - first + 1n), 1000);
  const created = (period: Period): Decimal =>
    sum(
      standing
        .filter((each) => each.kind === 'created' && each.meter === meter.meter)
        .map(({ shares }) => shares[period] ?? '0'),
    );
  const room = [...months]
    .filter(([period]) => claim.from <= period && period <= claim.to)
    .map(([period, summary]): [Period, Decimal] => [
      period,
      claim.kind === 'created' ? minus(madeAndUsed(summary), created(period)) : unclaimed(summary),
    ])
    .filter(([, left]) => isPositive(left))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const total = sum(room.map(([, left]) => left));
  if (compare(kWh, total) > 0) {
    const when =
      claim.from === claim.to
        ? `in ${periodName(claim.to)}`
        : `from ${periodName(claim.from)} to ${periodName(claim.to)}`;
    const hint = claim.kind === 'created' ? ' If more was made and used on site, record what was generated.' : '';
    throw new Refusal(
      'invalid',
      `These are ${amount(kWh, 'kWh')}, but ${meter.meter} has only ${amount(total, 'kWh')} left to claim for ${when}.${hint}`,
    );
  }
  let reached = '0';
  const shares = room.map(([period, left]) => {
    reached = plus(reached, left);
    return [period, portion(kWh, minus(reached, left), reached, total)];
  });
  return { kWh, shares: Object.fromEntries(shares) };
}
