// An inventory's figures as they are shown, in the app as on the command line.
import { z } from 'zod';
import { activityName } from '../meters/activity.ts';
import { countryName } from '../meters/places.ts';
import { type Decimal, sumKnown, times } from '../shared/decimal.ts';
import { capitalised, counted, periodName } from '../shared/wording.ts';
import type { Emissions, Grouping, Sums } from './inventory.ts';

const NAMES: Partial<Record<Grouping, (name: string) => string>> = {
  activity: (name) => capitalised(activityName(name)),
  country: countryName,
  month: periodName,
};
export const groupName = (by: Grouping, name: string): string => NAMES[by]?.(name) ?? name;

export const scope1And2 = (emissions: Emissions, market = false): Decimal | null =>
  sumKnown([emissions.scope1, market ? emissions.scope2Market : emissions.scope2Location]);

/** A zero beside a gap is no total. */
export function totalIn({ emissions, complete }: Sums): Decimal | null {
  const total = scope1And2(emissions);
  return total === '0' && !complete ? null : total;
}

export const sharesInWords = ({ estimatedPercent, provisionalPercent, provisionalMarketPercent }: Sums): string =>
  `Of Scope 1 and location-based Scope 2, ${estimatedPercent ?? 0}% rests on estimated quantities and ${provisionalPercent ?? 0}% on provisional factors. Of market-based Scope 2, ${provisionalMarketPercent ?? 0}% rests on provisional factors.`;

export const energyUnitSchema = z.enum(['kWh', 'MWh', 'GJ']);
export type EnergyUnit = z.infer<typeof energyUnitSchema>;
const IN_A_KWH: Record<EnergyUnit, Decimal> = { kWh: '1', MWh: '0.001', GJ: '0.0036' };
export const inEnergyUnit = (kWh: Decimal, unit: EnergyUnit): Decimal => times(kWh, IN_A_KWH[unit]);

/** Why a year on the path to the target is not final. */
export function caveatsOf(year: { months: number; approvedMonths: number; complete: boolean }): string[] {
  const { months, approvedMonths, complete } = year;
  return [
    months > 0 && months < 12 && counted(months, 'month'),
    approvedMonths < months && `${months - approvedMonths} not approved`,
    !complete && 'has gaps',
  ].filter((each) => each !== false);
}
