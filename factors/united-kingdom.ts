// DESNZ, GHG Conversion Factors for Company Reporting. Its fuels also stand in where a country has none of its own.

import { EVERYWHERE, type Factor } from '../domain/emissions/factor.ts';
import { FUELS, isBiofuel } from '../domain/emissions/fuels.ts';
import { mixed } from '../domain/emissions/mixtures.ts';
import { groupsOf } from '../domain/shared/collections.ts';
import { addDays, lengthOf } from '../domain/shared/days.ts';
import { type Decimal, divide, minus, times } from '../domain/shared/decimal.ts';
import type { Policies } from '../domain/shared/policy.ts';
import { carried, type Edition, ONE_COPY, published, rowsOf } from './published.ts';
import { DESNZ } from './tables/desnz.ts';

const RELEASES: Record<number, string> = {
  2019: 'v1.03',
  2020: 'v1',
  2021: 'v3',
  2022: 'v3',
  2023: 'v1.1',
  2024: 'v1.1',
  2025: 'v1',
  2026: 'v1.2',
};

/** The publisher's name for each. */
const ROWS: Record<string, string> = {
  electricity: 'Electricity generated',
  heat: 'District heat and steam',
  'natural-gas': 'Natural gas',
  diesel: 'Diesel (average biofuel blend)',
  petrol: 'Petrol (average biofuel blend)',
  lpg: 'LPG',
  lng: 'LNG',
  'heating-oil': 'Burning oil',
  'gas-oil': 'Gas oil',
  'fuel-oil': 'Fuel oil',
  'jet-fuel': 'Aviation turbine fuel',
  'aviation-gasoline': 'Aviation spirit',
  propane: 'Propane',
  butane: 'Butane',
  cng: 'CNG',
  coal: 'Coal (industrial)',
  'coking-coal': 'Coking coal',
  'petroleum-coke': 'Petroleum coke',
  biodiesel: 'Biodiesel ME',
  hvo: 'Biodiesel HVO',
  ethanol: 'Bioethanol',
  biomethane: 'Biomethane (compressed)',
  biogas: 'Biogas',
  'wood-logs': 'Wood logs',
  'wood-chips': 'Wood chips',
  'wood-pellets': 'Wood pellets',
};
const TABLES: Record<string, string> = { electricity: 'UK electricity', heat: 'Heat and steam' };
const ALSO_FOR: Record<string, string[]> = { heat: ['steam'], 'heating-oil': ['kerosene'] };

export const desnzEdition = (year: number): Edition => ({
  key: `desnz-${year}`,
  publisher: year < 2023 ? 'BEIS' : 'DESNZ',
  edition: `GHG Conversion Factors for Company Reporting ${year} ${RELEASES[year]}`,
  licence: 'Contains public sector information licensed under the Open Government Licence v3.0',
  from: `${year}-01-01`,
  to: `${year}-12-31`,
});

type Part = Decimal | undefined;

const VALUES = rowsOf<[string, string, string, Decimal, Part, Part, Part, Part, string]>(DESNZ).flatMap(
  ([years, name, unit, kgCo2e, co2, ch4, n2o, biogenic, standing]) =>
    years.split(',').map((year) => {
      const gases = co2 && ch4 && n2o ? { co2, ch4, n2o } : undefined;
      return { year: Number(year), name, unit, kgCo2e, gases, biogenic, standing };
    }),
);
const MINERAL = new Map(
  VALUES.map(({ year, name, unit, kgCo2e, gases }) => [`${year} ${name} ${unit}`, { kgCo2e, gases }]),
);

const AS_PUBLISHED = VALUES.filter(({ name }) => ROWS[name]).flatMap(({ year, name, standing, ...values }) => {
  const { unit, kgCo2e } = values;
  const table = TABLES[name] ?? (isBiofuel(name) ? 'Bioenergy' : 'Fuels');
  const basis = table === 'Bioenergy' ? 'net' : 'gross';
  return [name, ...(ALSO_FOR[name] ?? [])].flatMap((activity) => {
    const details = {
      ...values,
      activity,
      region: 'GB',
      table,
      gwp: year < 2023 || table === 'Bioenergy' ? 'AR4' : 'AR5',
      calorificValue: FUELS.has(name) && ['kWh', 'GJ'].includes(unit) ? basis : undefined,
      mineral: MINERAL.get(`${year} mineral-${name} ${unit}`),
      working: `${ROWS[name]}: ${kgCo2e} kg CO2e per ${unit}`,
      unconfirmed: standing === 'unconfirmed' ? ONE_COPY : undefined,
    } as const;
    // These two are metered by volume, and published by weight.
    const byWeight = ['biogas', 'biomethane'].includes(name) && ['kg', 't'].includes(unit);
    if (!byWeight) return published(desnzEdition(year), `${activity}/${unit}`, details);
    const density = FUELS.get(name)?.density as Decimal;
    const aM3 = (value: Decimal): Decimal => times(times(value, density), unit === 't' ? '0.001' : '1');
    return published(desnzEdition(year), `${activity}/by-volume`, {
      ...details,
      unit: 'm3',
      kgCo2e: aM3(kgCo2e),
      biogenic: values.biogenic && aM3(values.biogenic),
      working: `${density} kg per m3, on ${details.working}`,
      caveat: "The density is a typical one (DESNZ 2025, Fuel properties). The site's may differ.",
    });
  });
});

const yearOf = ({ from }: Factor): number => Number(from.slice(0, 4));
const nameOf = ({ id }: Factor): string => id.slice(id.indexOf('/'));
/** Each factor through its editions, oldest first. */
const SERIES = groupsOf(AS_PUBLISHED, nameOf).map((editions) => editions.toSorted((a, b) => yearOf(a) - yearOf(b)));

function yearFrom(year: number, month: number): Pick<Factor, 'from' | 'to'> {
  const start = (each: number): string => `${each}-${String(month).padStart(2, '0')}-01`;
  return { from: start(year), to: addDays(start(year + 1), -1) };
}

/** A year takes the edition that most of it falls in, but July to June takes the later one. */
const byMajority = (editions: readonly Factor[], month: number): Factor[] =>
  editions.map((factor) => ({ ...factor, ...yearFrom(yearOf(factor) - Number(month >= 7), month) }));

/** A year takes its two editions, weighted by its days in each. Until the second is built in, the first stands in. */
const blended = (editions: readonly Factor[], month: number): Factor[] =>
  editions.map((first, index) => {
    const [year, second] = [yearOf(first), editions[index + 1]];
    const days = yearFrom(year, month);
    if (!second || yearOf(second) !== year + 1)
      return {
        ...first,
        ...days,
        id: `${first.id}/unblended`,
        status: 'provisional',
        caveat: `The edition of ${year + 1}, to blend it with, is not built in.`,
      };
    const [early, all] = [lengthOf({ start: days.from, end: first.to }), lengthOf({ start: days.from, end: days.to })];
    const weight = divide(String(early), all);
    return {
      ...mixed([first, weight], [second, minus('1', weight)]),
      ...days,
      id: `desnz-${days.from.slice(0, 7)}-blended${nameOf(first)}`,
      working: `Blended: ${early} days at ${first.kgCo2e} (${year}) and ${all - early} days at ${second.kgCo2e} (${year + 1}), in kg CO2e per ${first.unit}`,
    };
  });

function standIn(factor: Factor, name: string, more: Partial<Factor>): Factor {
  const caveat = `The UK's factor stands in, since none is built in for this country, day and unit. ${factor.caveat ?? ''}`;
  return {
    ...factor,
    id: `${factor.id}/${name}`,
    region: EVERYWHERE,
    status: 'provisional',
    caveat: caveat.trim(),
    ...more,
  };
}

/** Heating oil is kerosene in Britain and Ireland, and gas oil elsewhere. */
function standInsFor(factor: Factor): Factor[] {
  if (!FUELS.has(factor.activity)) return [];
  if (factor.activity === 'heating-oil') return [standIn(factor, 'ireland', { region: 'IE' })];
  const elsewhere = standIn(factor, 'elsewhere', {});
  return factor.activity === 'gas-oil'
    ? [elsewhere, standIn(factor, 'heating-elsewhere', { activity: 'heating-oil' })]
    : [elsewhere];
}

/** For a year that starts in this month, by one of the two approaches that DESNZ states. */
export function unitedKingdom(month: number, approach: Policies['desnz-edition']): Factor[] {
  const dated = approach === 'blended' && month !== 1 ? blended : byMajority;
  const all = SERIES.map((editions) => dated(editions, month)).flatMap((series) => [
    ...series,
    carried(series.at(-1) as Factor),
  ]);
  return [...all, ...all.flatMap(standInsFor)];
}

/** For a publisher that gives no biogenic CO2 for its biofuels. */
export function withBritishBiogenic(factor: Factor): Factor {
  if (!isBiofuel(factor.activity)) return factor;
  const british = AS_PUBLISHED.find(
    (each) => yearOf(each) === 2025 && each.activity === factor.activity && each.per === factor.per,
  );
  return {
    ...factor,
    biogenicRate: british?.biogenicRate,
    working: `${factor.working}. The biogenic CO2 is from DESNZ 2025`,
  };
}
