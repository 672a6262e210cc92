// What each fuel weighs, and the energy that it holds.
import type { Activity } from '../meters/activity.ts';
import { type Decimal, divide, times } from '../shared/decimal.ts';
import type { Unit } from '../shared/units.ts';

export interface Fuel {
  /** MJ per kg. */
  net: Decimal;
  gross: Decimal;
  /** kg per m3, for those that are sold by volume. */
  density?: Decimal;
  origin: 'coal' | 'oil' | 'gas' | 'biomass' | 'other';
}

const fuel = (origin: Fuel['origin'], net: Decimal, gross: Decimal, density?: Decimal): Fuel => ({
  origin,
  net,
  gross,
  density,
});

/** DESNZ, GHG Conversion Factors 2025, full set, sheet Fuel properties. Open Government Licence v3.0. */
export const FUELS: ReadonlyMap<Activity, Fuel> = new Map([
  ['natural-gas', fuel('gas', '45.745', '50.678', '0.802')],
  ['lng', fuel('gas', '45.745', '50.678', '452.489')],
  ['cng', fuel('gas', '45.745', '50.678')],
  ['diesel', fuel('oil', '42.839', '45.545', '832.361')],
  ['petrol', fuel('oil', '43.061', '45.46', '746.204')],
  ['heating-oil', fuel('oil', '43.865', '46.174', '802.568')],
  ['kerosene', fuel('oil', '43.865', '46.174', '802.568')],
  ['gas-oil', fuel('oil', '42.569', '45.286', '853.971')],
  ['fuel-oil', fuel('oil', '40.752', '43.353', '983.284')],
  ['jet-fuel', fuel('oil', '43.905', '46.215', '800')],
  ['aviation-gasoline', fuel('oil', '44.797', '47.155', '729.927')],
  ['lpg', fuel('oil', '45.944', '49.333', '529.749')],
  ['propane', fuel('oil', '46.4', '50.4', '514.933')],
  ['butane', fuel('oil', '45.3', '49.1', '575.374')],
  ['petroleum-coke', fuel('oil', '33.972', '35.76')],
  ['coal', fuel('coal', '25.405', '26.742')],
  ['coking-coal', fuel('coal', '30.24', '31.832')],
  ['biodiesel', fuel('biomass', '37.2', '38.7', '890')],
  ['hvo', fuel('biomass', '44', '45.833', '780')],
  ['ethanol', fuel('biomass', '26.8', '29.7', '794')],
  ['wood-logs', fuel('biomass', '14.71', '16.256')],
  ['wood-chips', fuel('biomass', '13.6', '14.713')],
  ['wood-pellets', fuel('biomass', '17.28', '18.694')],
  ['biogas', fuel('biomass', '20', '21.978', '1.15')],
  ['biomethane', fuel('biomass', '49', '54.298', '0.725')],
  // No official table names it. These are its heats of combustion, and its density at 15 °C.
  ['acetylene', fuel('other', '48.2', '49.9', '1.112')],
]);

/** The kg in one unit of a fuel, where that is known. */
export function kgIn({ density }: Fuel, unit: Unit): Decimal | undefined {
  if (unit === 'kg') return '1';
  if (!density || unit === 'kWh') return undefined;
  return unit === 'm3' ? density : times(density, '0.001');
}

export const netOverGross = ({ net, gross }: Fuel): Decimal => divide(net, gross, 5);

/**
 * Gross MJ in one unit. DCCEEW, National Greenhouse Accounts Factors 2025, tables 4, 5 and 8. CC BY 4.0.
 * Its biogas is methane alone, so the raw gas that a meter measures is not here.
 */
export const AUSTRALIAN_CONTENT: Readonly<Record<Activity, [unit: Unit, mj: Decimal]>> = {
  'natural-gas': ['m3', '39.3'],
  biomethane: ['m3', '39.3'],
  lng: ['L', '25.3'],
  diesel: ['L', '38.6'],
  'gas-oil': ['L', '38.6'],
  petrol: ['L', '34.2'],
  'heating-oil': ['L', '37.3'],
  kerosene: ['L', '37.5'],
  'fuel-oil': ['L', '39.7'],
  'jet-fuel': ['L', '36.8'],
  'aviation-gasoline': ['L', '33.1'],
  lpg: ['L', '25.7'],
  propane: ['L', '25.7'],
  butane: ['L', '25.7'],
  biodiesel: ['L', '34.6'],
  hvo: ['L', '38.6'],
  ethanol: ['L', '23.4'],
  coal: ['kg', '27'],
  'coking-coal': ['kg', '30'],
  'petroleum-coke': ['kg', '34.2'],
  'wood-pellets': ['kg', '16.2'],
  'wood-logs': ['kg', '10.4'],
  'wood-chips': ['kg', '10.4'],
};

export const isBiofuel = (activity: Activity): boolean => FUELS.get(activity)?.origin === 'biomass';
