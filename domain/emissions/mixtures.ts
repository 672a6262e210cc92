// Factors that are a weighted mean of two others: a blend of fuels, or of two editions.
import { type Activity, activityName, type Blend } from '../meters/activity.ts';
import { unique } from '../shared/collections.ts';
import { intersection } from '../shared/days.ts';
import { type Decimal, divide, minus, round, sumKnown, times } from '../shared/decimal.ts';
import type { Consumer, Factor, FactorSpan } from './factor.ts';

type Weighted = [Factor, weight: Decimal];

const PLACES = 12;

/** For one normalised unit. It has no id or days of its own. */
export function mixed(...parts: [Weighted, Weighted]): Factor {
  const [[first], [second]] = parts;
  const mean = (figureOf: (factor: Factor) => Decimal | undefined): Decimal | undefined => {
    const total = sumKnown(
      parts.map(([factor, weight]) => (figureOf(factor) ? times(figureOf(factor) as Decimal, weight) : null)),
    );
    return total === null ? undefined : round(total, PLACES);
  };
  const gas = (name: 'co2' | 'ch4' | 'n2o'): Decimal =>
    mean(({ gases, rate, kgCo2e }) =>
      gases && kgCo2e !== '0' ? divide(times(gases[name], rate), kgCo2e, PLACES) : '0',
    ) as Decimal;
  const said = (
    field: 'source' | 'publisher' | 'edition' | 'table' | 'licence' | 'gwp' | 'caveat' | 'unconfirmed',
    between = '; ',
  ): string | undefined => unique([first[field], second[field]].filter(Boolean)).join(between) || undefined;
  const [rate, mineral] = [mean((each) => each.rate) as Decimal, first.mineral && mean((each) => each.mineral?.kgCo2e)];
  return {
    id: first.id,
    version: 1,
    origin: 'built-in',
    activity: first.activity,
    region: first.region,
    from: first.from,
    to: first.to,
    unit: first.per,
    per: first.per,
    kgCo2e: rate,
    rate,
    gases: first.gases && second.gases && { co2: gas('co2'), ch4: gas('ch4'), n2o: gas('n2o') },
    biogenicRate: mean((each) => each.biogenicRate),
    mineral: mineral && second.mineral ? { kgCo2e: mineral } : undefined,
    calorificValue: first.calorificValue && first.per === 'kWh' ? 'gross' : undefined,
    status: first.status === 'final' ? second.status : first.status,
    source: said('source') as string,
    publisher: said('publisher'),
    edition: said('edition'),
    table: said('table'),
    licence: said('licence'),
    gwp: said('gwp', ' and '),
    caveat: said('caveat', ' '),
    unconfirmed: said('unconfirmed', ' '),
  };
}

/** The forecourt's fuel already holds some biofuel, which a stated blend must not count again. */
const unblended = (factor: Factor): Factor =>
  factor.mineral
    ? { ...factor, gases: undefined, ...factor.mineral, rate: factor.mineral.kgCo2e, biogenicRate: undefined }
    : factor;

/** By the litre, for all the days on which both parts have a factor. */
export function blendFactors(
  { activity, region, use }: Consumer,
  { fossil, bio, percent }: Blend,
  litresOf: (part: Activity) => FactorSpan[],
): Factor[] {
  const share = divide(String(percent), 100);
  const bios = litresOf(bio);
  return litresOf(fossil).flatMap((one) =>
    bios.flatMap((other) => {
      const days = intersection(one, other);
      if (!days || !one.factor || !other.factor) return [];
      const [base, added] = [unblended(one.factor), other.factor];
      return {
        ...mixed([base, minus('1', share)], [added, share]),
        id: `${activity}/${region}/${use}/${base.id}+${added.id}`.toLowerCase(),
        version: Math.max(1, base.version + added.version - 1),
        activity,
        region,
        use,
        from: days.start,
        to: days.end,
        working: `${100 - percent}% ${activityName(fossil)} at ${base.rate} and ${percent}% ${activityName(bio)} at ${added.rate}, in kg CO2e per L`,
      };
    }),
  );
}
