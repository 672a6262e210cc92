// From a record that counts to its lines in one month.

import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import { flatMap } from '../shared/collections.ts';
import type { Span } from '../shared/days.ts';
import type { Decimal } from '../shared/decimal.ts';
import type { Unit } from '../shared/units.ts';
import { type Allocation, shareOf } from './allocation.ts';
import { emissionsOf, NOT_PRICED } from './emissions.ts';
import type { FactorBook } from './factor.ts';
import { greenPercentOf } from './market.ts';
import { endsHere, type Line } from './meter-month.ts';

/** A credit that takes from a record, and so shares its days. */
export interface Credit {
  record: number;
  quantity: Decimal;
}

export function linesOn(
  meter: Meter,
  record: LedgerRecord,
  credits: readonly Credit[],
  days: Span,
  allocation: Allocation | undefined,
  factors: FactorBook,
): Line[] {
  const { direction, quality } = record;
  const unit = record.unit as Unit;
  const parts = [{ record: record.id, quantity: record.quantity as Decimal }, ...credits];
  const runs = direction === 'consumed' ? factors.over(meter, unit, days) : [{ ...days, factor: null }];
  return flatMap(runs, (run) =>
    parts.map((part, index): Line => {
      const quantity = shareOf(part.quantity, record, run, allocation);
      const { factor, rate, provisional, kgCo2e, biogenicKg, nonKyotoKgCo2e } =
        direction === 'consumed' ? emissionsOf(quantity, run.factor) : NOT_PRICED;
      return {
        record: part.record,
        takesFrom: index > 0 ? record.id : undefined,
        direction,
        quality,
        start: run.start,
        end: run.end,
        quantity,
        unit,
        method: allocation?.method,
        later: (allocation?.method === 'end-month' && allocation.weights?.[1] === '0') || undefined,
        factor,
        rate,
        provisional,
        kgCo2e,
        biogenicKg,
        nonKyotoKgCo2e,
        greenPercent: greenPercentOf(meter, record),
      };
    }),
  );
}

/** Once a bill has ended in a month, the next one's first days there belong to a later month, and do not move it. */
export const withoutLaterBills = (month: Line[]): Line[] =>
  month.some(endsHere) ? month.filter((line) => !line.later) : month;
