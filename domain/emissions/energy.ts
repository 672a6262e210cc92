// The energy in what was consumed. A fuel that is billed in kWh is gross, as on a gas bill.
import { z } from 'zod';
import { type Activity, type Blend, blendOf, isOwnActivity, traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import { type Decimal, divide, plus, sum, times } from '../shared/decimal.ts';
import type { Unit } from '../shared/units.ts';
import { AUSTRALIAN_CONTENT, FUELS, type Fuel, kgIn, netOverGross } from './fuels.ts';

export const calorificBasisSchema = z.enum(['gross', 'net']);
export type CalorificBasis = z.infer<typeof calorificBasisSchema>;

export interface Energy {
  kWh: Decimal;
  /** The part of it that is biofuel. For purchased energy, see `renewableKwhOf`. */
  renewableKwh: Decimal;
}

export interface Quantity {
  quantity: Decimal;
  unit: Unit;
}

/** A meter will do. Australia's own energy contents serve its sites, and the UK's all others. */
export type Supply = Pick<Meter, 'activity'> & Partial<Pick<Meter, 'region' | 'use'>>;

const PLACES = 6;
const LPG_IN_VEHICLES = '26.2';

/** Heating oil is kerosene in Britain and Ireland, and gas oil elsewhere. */
const fuelNameOf = ({ activity, region = 'GB' }: Supply): Activity =>
  activity === 'heating-oil' && !/^(GB|IE)/.test(region) ? 'gas-oil' : activity;

function grossKwhOf({ activity, region, use }: Supply, fuel: Fuel, { quantity, unit }: Quantity): Decimal | undefined {
  if (unit === 'kWh') return quantity;
  const [per, content] = (region?.startsWith('AU') && AUSTRALIAN_CONTENT[activity]) || ['kg', fuel.gross];
  const mj = content === AUSTRALIAN_CONTENT.lpg?.[1] && use === 'transport' ? LPG_IN_VEHICLES : content;
  const [given, stated] = [kgIn(fuel, unit), kgIn(fuel, per)];
  return given && stated && divide(times(times(quantity, given), mj), times(stated, '3.6'), PLACES);
}

/** A blend is stated by volume, so any other measure of it is first turned into litres. */
function energyOfBlend(supply: Supply, blend: Blend, { quantity, unit }: Quantity, basis: CalorificBasis): Energy {
  const parts: [Activity, Decimal][] = [
    [blend.fossil, divide(String(100 - blend.percent), 100)],
    [blend.bio, divide(String(blend.percent), 100)],
  ];
  const inLitres = (litres: Decimal, on: CalorificBasis): Energy[] =>
    parts.map(
      ([activity, share]) =>
        energyOf({ ...supply, activity }, { quantity: times(litres, share), unit: 'L' }, on) as Energy,
    );
  const aLitre = (): Decimal =>
    unit === 'kWh'
      ? sum(inLitres('1', 'gross').map(({ kWh }) => kWh))
      : sum(parts.map(([activity, share]) => times(share, kgIn(FUELS.get(activity) as Fuel, 'L') as Decimal)));
  const [fossil, bio] = inLitres(unit === 'L' ? quantity : divide(quantity, aLitre()), basis) as [Energy, Energy];
  return { kWh: unit === 'kWh' && basis === 'gross' ? quantity : plus(fossil.kWh, bio.kWh), renewableKwh: bio.kWh };
}

/** Zero for what is no source of energy, such as argon. Null where it is not known, as for steam by weight. */
export function energyOf(supply: Supply, amount: Quantity, basis: CalorificBasis = 'gross'): Energy | null {
  const { activity } = supply;
  const [blend, fuel] = [blendOf(activity), FUELS.get(fuelNameOf(supply))];
  if (blend) return energyOfBlend(supply, blend, amount, basis);
  if (!fuel) {
    if (amount.unit === 'kWh') return { kWh: amount.quantity, renewableKwh: '0' };
    const mayHoldEnergy = traitsOf(activity).scope === 2 || isOwnActivity(activity);
    return mayHoldEnergy && amount.quantity !== '0' ? null : { kWh: '0', renewableKwh: '0' };
  }
  const gross = grossKwhOf(supply, fuel, amount);
  if (gross === undefined) return null;
  const kWh = basis === 'gross' ? gross : times(gross, netOverGross(fuel));
  return { kWh, renewableKwh: fuel.origin === 'biomass' ? kWh : '0' };
}

/** What the part that is not renewable comes from, as ESRS E1 divides it. */
export function originOf(activity: Activity): Fuel['origin'] | 'purchased' {
  if (traitsOf(activity).scope === 2) return 'purchased';
  return FUELS.get(blendOf(activity)?.fossil ?? activity)?.origin ?? 'other';
}
