// What the organisation may add to the factors, and what it should be told when it does.
import { activityName, blendOf, substanceOf, traitsOf } from '../meters/activity.ts';
import { regionOf } from '../meters/regions.ts';
import { groupsOf } from '../shared/collections.ts';
import { without } from '../shared/days.ts';
import { abs, compare, type Decimal, minus, sum, times } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { listed, spanName } from '../shared/wording.ts';
import {
  currentFactors,
  type Factor,
  factorKey,
  latestVersions,
  type OwnFactor,
  ownFactorSchema,
  validityOf,
  withRate,
} from './factor.ts';
import { FUELS } from './fuels.ts';

/** kg CO2e for a normalised unit, far above any real fuel, grid or contract. A higher figure is in the wrong unit. */
const HIGHEST_RATE = { market: '3', other: '20' };

/** Just under the cleanest grids, and above nearly any grid in tonnes. */
const LOWEST_FOR_ENERGY = '0.001';

/** A hundredth of the lowest that is published for a fuel or gas. A direct supply may be far cleaner than its grid. */
function lowestRate({ activity, per, region, market }: Factor, known: readonly Factor[]): Decimal {
  const substance = substanceOf(blendOf(activity)?.fossil ?? activity);
  const published = known.filter(
    (each) => each.origin === 'built-in' && each.per === per && substanceOf(each.activity) === substance,
  );
  const lowest = (factors: readonly Factor[]): Decimal => factors.map(({ rate }) => rate).sort(compare)[0] ?? '0';
  if (traitsOf(activity).scope === 1) return times(lowest(published), '0.01');
  const byGrid = times(lowest(published.filter((each) => each.region === region)), '0.003');
  return market !== 'supplier' && compare(byGrid, LOWEST_FOR_ENERGY) > 0 ? byGrid : LOWEST_FOR_ENERGY;
}

function requireLikely(factor: Factor, known: readonly Factor[]): void {
  const { id, activity, market, kgCo2e, unit, rate, per } = factor;
  const value = `${kgCo2e} kg CO2e per ${unit}`;
  if (!activity.startsWith('refrigerant') && compare(rate, HIGHEST_RATE[market ? 'market' : 'other']) > 0)
    throw new Refusal(
      'invalid',
      `Factor ${id} is too high at ${value}. If that is in grams, or for 1,000 ${per}, divide it by 1,000.`,
    );
  if (rate !== '0' && compare(rate, lowestRate(factor, known)) < 0)
    throw new Refusal(
      'invalid',
      `Factor ${id} is too low at ${value}. If that is in tonnes, or for a smaller unit, multiply it by 1,000.`,
    );
}

/** Why these details cannot go together, if they cannot. */
function faultOf({
  from,
  to,
  market,
  activity,
  meter,
  renewableShare,
  gases,
  kgCo2e,
  calorificValue,
  per,
}: Factor): string | undefined {
  if (to < from) return 'ends before it starts';
  if (market && traitsOf(activity).scope !== 2) return 'is market-based, which only purchased energy can be';
  if (market === 'supplier' && !meter) return "is a supplier's rate, so it must name the meter that is supplied";
  if (market === 'green-power' && !(meter && renewableShare && kgCo2e === '0' && per === 'kWh'))
    return 'is green power, so it needs a meter, a renewable share and 0 kg CO2e per kWh';
  if (renewableShare && market !== 'residual' && market !== 'green-power')
    return 'has a renewable share, which only a residual mix or green power can have';
  if (calorificValue === 'net' && per === 'kWh' && !FUELS.has(activity) && !blendOf(activity))
    return `is at net calorific value, which cannot be converted for ${activityName(activity)}. Give it on the basis of the quantities`;
  const parts = gases && sum(Object.values(gases));
  if (parts && compare(abs(minus(parts, kgCo2e)), times(kgCo2e, '0.005')) > 0)
    return `is ${kgCo2e} kg CO2e, but its gases add up to ${parts}. Give each gas as CO2e, not as its own mass`;
  return undefined;
}

/** A factor's country is read as a meter's is, so that the two meet. A region that is already in use stays as it is. */
export const withRegion = (factor: OwnFactor, inUse: ReadonlySet<string>): OwnFactor =>
  inUse.has(factor.region) ? factor : { ...factor, region: regionOf(factor.region, `Factor ${factor.id}`) };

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
    if (before && (before.withdrawn || !saysTheSame(before, factor))) {
      throw new Refusal(
        'already-exists',
        `Version ${version} of factor ${id} says something else. Give the change a higher version.`,
      );
    }
    if (before) continue;
    const biogenicRate = factor.biogenicCo2 && withRate({ ...factor, kgCo2e: factor.biogenicCo2 }).rate;
    const fresh: Factor = { ...withRate(factor), biogenicRate, origin: 'own' };
    const fault = faultOf(fresh);
    if (fault) throw new Refusal('invalid', `Factor ${id} ${fault}.`);
    requireLikely(fresh, known);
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

/** The version that ends a factor. */
export function withdrawalOf(known: readonly Factor[], id: string, reason: string): Factor {
  const [last] = latestVersions(known.filter((factor) => factor.id === id));
  if (!last) throw new Refusal('not-found', `There is no factor ${id}.`);
  if (last.origin !== 'own')
    throw new Refusal('invalid', `${id} is built in. Add a factor of your own, which outranks it.`);
  if (last.withdrawn) throw new Refusal('already-decided', `Factor ${id} is already withdrawn.`);
  return { ...last, version: last.version + 1, withdrawn: reason };
}

const servedBy = ({ activity, region, use, meter, market, per }: Factor): string =>
  [market && 'market-based', use, activityName(activity), `by ${per} in ${region}`, meter && `for ${meter}`]
    .filter(Boolean)
    .join(' ');

/** Only the highest version of an id is in force, for any day. That is easily taken for one version a year. */
export function notesOn(known: readonly Factor[], given: readonly OwnFactor[], added: readonly Factor[]): string[] {
  const own = known.filter(({ origin }) => origin === 'own');
  const byId = (factors: readonly Factor[]): Map<string, Factor> => new Map(factors.map((each) => [each.id, each]));
  const [before, after] = [byId(currentFactors(own)), byId(latestVersions([...own, ...added]))];
  const idle = given.flatMap(({ id, version }) => {
    const last = after.get(id);
    if (!last || last.version === version) return [];
    return `Version ${version} of ${id} is not in force, since version ${last.version} ${last.withdrawn ? 'withdrew it' : 'is higher'}. A factor for other days needs an id of its own.`;
  });
  const narrowed = added.flatMap((factor) => {
    const { id, version } = factor;
    const old = before.get(id);
    if (!old || after.get(id) !== factor) return [];
    const lost =
      servedBy(old) === servedBy(factor)
        ? without(validityOf(old), [validityOf(factor)]).map(spanName)
        : [servedBy(old)];
    if (lost.length === 0) return [];
    return `Version ${version} of ${id} replaces all of version ${old.version}, so ${id} no longer serves ${listed(lost)}. To keep that, add the old value under an id of its own.`;
  });
  return [...idle, ...narrowed];
}
