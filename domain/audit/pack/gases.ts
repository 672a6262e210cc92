// Scope 1 by gas, which inventory standards ask for beside the total.

import type { Snapshot } from '../../close/snapshot.ts';
import { factorKey, withRate } from '../../emissions/factor.ts';
import { traitsOf } from '../../meters/activity.ts';
import { append, groupsOf } from '../../shared/collections.ts';
import { type Decimal, sum, times } from '../../shared/decimal.ts';

const GAS_NAMES = {
  co2: 'CO2',
  ch4: 'CH4',
  n2o: 'N2O',
  refrigerants: 'Refrigerants',
  whole: 'Not split by its factor',
} as const;

/** kg CO2e. Publishers round each gas, so the parts may miss the total in its last places. */
export function scope1ByGas(months: readonly Snapshot[]): [gas: string, kgCo2e: Decimal][] {
  const parts = new Map<string, Decimal[]>();
  for (const { basis, meters } of months) {
    const factors = new Map(basis.factors.map((factor) => [factorKey(factor), factor]));
    const lines = meters.flatMap(({ meter, lines }) => (traitsOf(meter.activity).scope === 1 ? lines : []));
    for (const same of groupsOf(lines, ({ factor }) => factor && factorKey(factor))) {
      const factor = same[0].factor && factors.get(factorKey(same[0].factor));
      if (!factor) continue;
      const quantity = sum(same.map((line) => line.quantity));
      const unsplit = factor.activity.startsWith('refrigerant') ? 'refrigerants' : 'whole';
      for (const [gas, kgCo2e] of Object.entries(factor.gases ?? { [unsplit]: factor.kgCo2e }))
        append(parts, gas, times(quantity, withRate({ ...factor, kgCo2e }).rate));
    }
  }
  return Object.entries(GAS_NAMES).flatMap(([gas, name]) => {
    const own = parts.get(gas);
    return own ? [[name, sum(own)]] : [];
  });
}
