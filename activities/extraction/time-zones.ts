// A meter's days are cut by its time zone, which may be given only after its files have been read.
import { allZones } from '../../db/contracts.ts';
import type { Tx } from '../../db/database.ts';
import { loadAnswers } from '../../db/decisions.ts';
import { currentMeters, currentPolicies } from '../../db/settings.ts';
import { queueRereading } from '../../db/work.ts';
import { Scope } from '../../domain/meters/scope.ts';
import type { ZoneUsed } from '../../domain/records/reading.ts';

export async function meterZones(tx: Tx): Promise<(record: ZoneUsed) => string | undefined> {
  const meters = await currentMeters(tx);
  const scope = meters.some(({ timeZone }) => timeZone) ? new Scope(meters, await loadAnswers(tx)) : undefined;
  return (record) => scope?.meterOf(record)?.timeZone ?? undefined;
}

/** Queues the documents that were read under a time zone that no longer holds. */
export async function rereadForZones(tx: Tx, requestId: string): Promise<void> {
  const documents = await allZones(tx);
  if (documents.length === 0) return;
  const [zoneOf, policies] = [await meterZones(tx), await currentPolicies(tx)];
  const stale = documents.filter(({ organisation, zones }) =>
    zones.some((used) => zoneOf(used) !== used.timeZone || (!used.timeZone && organisation !== policies['time-zone'])),
  );
  await queueRereading(
    tx,
    requestId,
    stale.map(({ sha256 }) => sha256),
  );
}
