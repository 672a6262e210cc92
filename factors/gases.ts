// Industrial gases and refrigerants, whose effect does not depend on the place or the year.

import { EVERYWHERE, type Factor } from '../domain/emissions/factor.ts';
import { shieldingGas } from '../domain/emissions/shielding-gas.ts';
import type { Decimal } from '../domain/shared/decimal.ts';
import { ALWAYS, type Details, type Edition, published, rowsOf } from './published.ts';
import { REFRIGERANTS } from './tables/desnz.ts';
import { desnzEdition } from './united-kingdom.ts';

/** The top of the range in common use for welding steel, so that the default does not understate. */
const DEFAULT_CO2_PERCENT = '25';

const CHEMISTRY: Edition = {
  key: 'chemistry',
  publisher: 'Closebook',
  edition: 'derived from physical constants',
  licence: 'No official factor; free to use',
  ...ALWAYS,
};

const gas = (activity: string, details: Pick<Details, 'unit' | 'kgCo2e' | 'working' | 'caveat'>): Factor =>
  published(CHEMISTRY, `${activity}/${details.unit}`, {
    activity,
    region: EVERYWHERE,
    table: 'industrial gases',
    gases: { co2: details.kgCo2e, ch4: '0', n2o: '0' },
    ...details,
  });

const UNLISTED = 'No official table names acetylene. The value assumes that all of it is burned.';
const BURNED = '2 × 44.0095 g/mol of CO2 ÷ 26.03728 g/mol of acetylene';

/** Blends that DESNZ does not list: their HFCs by mass (ASHRAE Standard 34) at the potentials of IPCC AR5. */
const NEWER_BLENDS = { r448a: '1273.22', r449a: '1281.601', r452a: '1944.77', r454b: '466.453', r513a: '572' };
const BLENDED: Edition = { ...CHEMISTRY, key: 'ashrae', edition: 'derived from ASHRAE Standard 34 and IPCC AR5' };

export const GASES: Factor[] = [
  ...['argon', 'oxygen', 'nitrogen'].flatMap((activity) =>
    ['m3', 'kg'].map((unit) =>
      gas(activity, { unit, kgCo2e: '0', working: `Zero, since ${activity} is no greenhouse gas and holds no carbon` }),
    ),
  ),
  gas('acetylene', { unit: 'kg', kgCo2e: '3.3805', working: BURNED, caveat: UNLISTED }),
  gas('acetylene', { unit: 'm3', kgCo2e: '3.76', working: `1.112 kg per m3 at 15 °C × ${BURNED}`, caveat: UNLISTED }),
  ...shieldingGas(DEFAULT_CO2_PERCENT).map((details) =>
    gas('shielding-gas', {
      ...details,
      caveat: `The supplier's share of CO2 is not known, so ${DEFAULT_CO2_PERCENT}% is assumed.`,
    }),
  ),
  gas('carbon-dioxide', { unit: 'kg', kgCo2e: '1', working: 'All of it is released' }),
  gas('carbon-dioxide', { unit: 'm3', kgCo2e: '1.872', working: '1.872 kg per m3 at 15 °C, all released' }),
  ...rowsOf<[string, Decimal, Decimal?]>(REFRIGERANTS).map(([name, kgCo2e, nonKyotoRate]) =>
    published({ ...desnzEdition(2025), ...ALWAYS }, `refrigerant-${name}`, {
      activity: `refrigerant-${name}`,
      region: EVERYWHERE,
      table: 'Refrigerant & other',
      unit: 'kg',
      kgCo2e,
      nonKyotoRate,
      gwp: 'AR5',
      working: `What is topped up is taken as released, at a warming potential of ${kgCo2e} for its Kyoto gases`,
      unconfirmed: name === 'r424a' ? 'Published copies of this value differ.' : undefined,
    }),
  ),
  ...Object.entries(NEWER_BLENDS).map(([name, kgCo2e]) =>
    published(BLENDED, `refrigerant-${name}`, {
      activity: `refrigerant-${name}`,
      region: EVERYWHERE,
      table: 'refrigerant blends',
      unit: 'kg',
      kgCo2e,
      gwp: 'AR5',
      working: `What is topped up is taken as released, at a warming potential of ${kgCo2e} for its HFCs`,
    }),
  ),
  gas('refrigerant-r717', { unit: 'kg', kgCo2e: '0', working: 'Zero, since ammonia is no greenhouse gas' }),
];
