import { monthsOfMeters } from '../../db/figures.ts';
import { recordsById } from '../../db/records.ts';
import { addPolicy } from '../../db/settings.ts';
import { mark } from '../../db/work.ts';
import { splitValue } from '../../domain/emissions/allocation.ts';
import { asCounted } from '../../domain/emissions/meter-month.ts';
import { NO_EXCEPTION } from '../../domain/shared/policy.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Handler } from '../handler.ts';

/** The split is kept for the meter and the days, so it also holds for the invoice's other lines and for a reissue. */
export const splitRecord: Handler<'split-record'> = async (tx, { record: id, parts, reason }, { by, at }) => {
  const { scope } = await calculateAll(tx);
  const [stored] = await recordsById(tx, [id]);
  const meter = stored && scope.meterOf(stored)?.meter;
  if (!stored || !meter) throw new Refusal('not-found', `No meter in scope has a record ${id}.`);
  const entry = (await monthsOfMeters(tx, [meter]))
    .flatMap(({ entries }) => entries)
    .find(({ record }) => record === id);
  if (parts && entry?.cut)
    throw new Refusal('invalid', 'Another record has taken some of its days, so what is left of it goes by days.');
  const record = entry ? asCounted(stored, entry) : stored;
  const [value, days] = [parts ? splitValue(record, parts) : NO_EXCEPTION, { start: record.start, end: record.end }];
  await addPolicy(tx, { name: 'split', value, meter, days, reason, by, at });
  await mark(tx, 'stale-meter', [meter]);
  return { meter, ...days };
};
