import { times } from '../shared/decimal.ts';
import { figure } from '../shared/wording.ts';
import type { Factor } from './factor.ts';

/** How a factor comes about, and what to beware of, a sentence at a time. */
export function workingOf(factor: Factor): string[] {
  const { unit, per, gases, gwp, calorificValue, biogenicRate, nonKyotoRate } = factor;
  const sentences = [
    factor.working && `${factor.working}.`,
    gases &&
      `kg CO2e per ${unit}: CO2 ${figure(gases.co2, 6)}, CH4 ${figure(gases.ch4, 6)}, N2O ${figure(gases.n2o, 6)}.`,
    gwp && `Warming potentials: ${gwp}.`,
    calorificValue && `At ${calorificValue} calorific value.`,
    calorificValue === 'net' &&
      per === 'kWh' &&
      `Quantities are gross, so it is applied as ${figure(factor.rate, 6)} kg CO2e per gross kWh.`,
    factor.market === 'green-power' &&
      `${times(factor.renewableShare ?? '0', 100)}% of what the meter buys is green power.`,
    biogenicRate && `Reported apart: ${figure(biogenicRate, 6)} kg of biogenic CO2 per ${per}.`,
    nonKyotoRate && `Reported apart: ${figure(nonKyotoRate, 6)} kg CO2e per ${per} outside the Kyoto set.`,
    factor.status === 'provisional' && `Provisional${factor.caveat ? `: ${factor.caveat}` : '.'}`,
    factor.unconfirmed && `Unconfirmed: ${factor.unconfirmed}`,
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}
