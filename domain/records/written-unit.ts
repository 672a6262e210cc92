// A record in the unit of its own bill, in which a person compares it with the page.
import { type Decimal, divide } from '../shared/decimal.ts';
import { fitTo, normalise } from '../shared/units.ts';
import type { ReadRecord } from './record.ts';

type Counted = Pick<ReadRecord, 'original' | 'heatContent' | 'quantity' | 'unit'>;

/** A quantity in the unit that the record counts in. Null if it is of another kind. */
export function asCountedUnit({ heatContent, unit }: Counted, quantity: Decimal, written: string): Decimal | null {
  const measure = normalise(quantity, written, heatContent);
  return (measure && unit && fitTo(measure, { units: [unit] })?.quantity) ?? null;
}

/** What counts, corrections included. Where the bill's unit was unclear, it is in the unit that counts. */
export function inWrittenUnit(record: Counted): { quantity: Decimal; unit: string } {
  const { original, quantity, unit } = record;
  if (quantity === null || unit === null || asCountedUnit(record, original.quantity, original.unit) === quantity)
    return original;
  // A large measure, so that the rounding of the conversion is lost in the division.
  const million = asCountedUnit(record, '1000000', original.unit);
  return million ? { quantity: divide(`${quantity}e6`, million, 6), unit: original.unit } : { quantity, unit };
}
