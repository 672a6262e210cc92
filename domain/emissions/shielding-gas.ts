// Shielding gas is released, not burned, so only its CO2 counts.
import { type Decimal, divide, minus, plus, times } from '../shared/decimal.ts';

/** kg for one m3 of CO2 in a mixture at 15 °C and 101.325 kPa, as an ideal gas. */
const CO2_DENSITY = '1.861';
const MOLAR_MASS = { co2: '44.0095', argon: '39.948' };

/** kg CO2 for one m3 and for one kg of a mixture with argon, from its percentage of CO2 by volume. */
export function shieldingGas(percent: Decimal): { unit: 'm3' | 'kg'; kgCo2e: Decimal; working: string }[] {
  const co2 = times(percent, MOLAR_MASS.co2);
  return [
    {
      unit: 'm3',
      kgCo2e: times(times(percent, '0.01'), CO2_DENSITY),
      working: `${percent}% CO2 by volume × ${CO2_DENSITY} kg per m3 at 15 °C, released`,
    },
    {
      unit: 'kg',
      kgCo2e: divide(co2, plus(co2, times(minus('100', percent), MOLAR_MASS.argon)), 4),
      working: `${percent}% CO2 by volume in argon, as a share of the mass, released`,
    },
  ];
}
