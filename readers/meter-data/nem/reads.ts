// NEM13: the energy between two readings of one register.

import { type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { addDays } from '../../../domain/shared/days.ts';
import { abs } from '../../../domain/shared/decimal.ts';
import { parseNumber } from '../../numbers.ts';
import { quoted } from '../../reader.ts';
import { BadRow, dayIn, fieldsOf, mayBeEnergy, type NemRow, qualityIn, revisionIn } from './fields.ts';

export function recordsOfRead(row: NemRow): ReadRecord[] {
  const fields = fieldsOf(row);
  const [, meter, , , suffix, , , flow = '', , from, , , , , to, flag, , , written = '', unit = '', , updated] = fields;
  if (!meter || !suffix || fields.length < 20) throw new BadRow('the 250 record lacks some of its fields');
  const printed = { start: dayIn(from), end: dayIn(to) };
  // The day of a reading belongs to the days after it.
  const span = { start: printed.start, end: printed.end === printed.start ? printed.end : addDays(printed.end, -1) };
  const fault = spanFault(span);
  if (fault) throw new BadRow(fault);
  if (!/^[EI]$/i.test(flow)) throw new BadRow(`the direction ${quoted(flow)} is neither E nor I`);
  // The quantity field allows for the multiplier and for a rollover, which the readings do not.
  const quantity = /^-?[\d.]+$/.test(written) ? parseNumber(written, '.') : null;
  if (quantity === null) throw new BadRow(`cannot read ${quoted(written)} as a quantity`);
  const quality = qualityIn(flag);
  if (!quality || !mayBeEnergy(unit)) return [];

  const fedIn = /^I$/i.test(flow);
  return [
    readRecord({
      meter,
      activity: 'electricity',
      channel: suffix.toUpperCase(),
      direction: fedIn ? 'fed-in' : 'consumed',
      basis: 'meter-data',
      ...span,
      printed,
      // Older files sign what is fed in as negative, on top of its direction.
      original: { quantity: fedIn ? abs(quantity) : quantity, unit },
      quality,
      revision: revisionIn(updated),
      place: { row: row.number, text: written },
    }),
  ];
}
