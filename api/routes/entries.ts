import { randomUUID } from 'node:crypto';
import { loadLedger } from '../../db/ledger.ts';
import { requireContinuous, usedBetween } from '../../domain/records/dial.ts';
import { entryDocument, entrySchema, type TypedEntry } from '../../domain/records/entry.ts';
import { requireMeter, requireUnit } from '../../domain/review/review.ts';
import { seesSite } from '../../domain/shared/access.ts';
import { compare } from '../../domain/shared/decimal.ts';
import { sha256 } from '../../domain/shared/hash.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { dialReadingsOf } from '../../queries/dials.ts';
import { importResultSchema } from '../../queries/documents.ts';
import { ask, type Caller } from '../commands.ts';
import { route } from '../route.ts';

/** Imports typed figures as a document of this name. */
export async function enter(call: Caller, name: string, entry: TypedEntry): Promise<unknown> {
  const { scope } = await call.db.read(loadLedger);
  for (const record of entry.records) {
    const meter = requireMeter(scope, record.meter);
    if (!seesSite(call.user, meter.site))
      throw new Refusal('forbidden', 'This needs access to the site of that meter.');
    requireUnit(meter, record.unit);
    const { dial } = record;
    if (!dial) continue;
    if (compare(usedBetween(dial.first, dial.last), record.quantity) !== 0)
      throw new Refusal('invalid', 'The quantity is not the difference between the two readings.');
    requireContinuous({ ...record, dial }, await call.db.read((tx) => dialReadingsOf(tx, meter.meter)));
  }
  const key = sha256(`${call.user.id} ${call.request.get('idempotency-key') ?? randomUUID()}`).slice(0, 16);
  const stored = await call.originals.put(entryDocument(entry, key));
  return ask(call, {
    type: 'import',
    input: { source: 'typed', files: [{ name, sha256: stored.sha256, size: stored.size }] },
  });
}

export const entryRoutes = [
  route({
    method: 'post',
    path: '/entries',
    summary: 'Enter readings or estimates by hand. A quantity of 0 over a month declares it nil',
    command: 'import',
    body: entrySchema,
    result: importResultSchema,
    handle: (call) => enter(call, `Typed by ${call.user.name}.json`, call.body),
  }),
];
