import type { Tx } from '../../db/database.ts';
import { type DocumentState, findDocuments } from '../../db/documents.ts';
import { recordsOfReading } from '../../db/records.ts';
import { addRemovals, membersOfZips, presentInSources, takeDepartures } from '../../db/removals.ts';
import { findRequest, markApplied } from '../../db/requests.ts';
import { listUsers } from '../../db/users.ts';
import { removalNotices } from '../../domain/notices/notices.ts';
import type { LedgerRecord } from '../../domain/records/record.ts';
import { groupBy, unique } from '../../domain/shared/collections.ts';
import { repeatsAll } from '../../domain/sources/removals.ts';
import { removedFiles, syncResultOf } from '../../queries/sources.ts';
import type { Context } from '../context.ts';
import { tell } from '../notices/reminders.ts';

const recordsOf = (tx: Tx, { readingId, reading }: DocumentState): Promise<LedgerRecord[]> =>
  recordsOfReading(tx, readingId, 0, reading.recordCount);

async function hasOnlyGrown(tx: Tx, older: DocumentState, newer: DocumentState | undefined): Promise<boolean> {
  if (older.outcome !== 'parsed' || newer?.outcome !== 'parsed') return false;
  return repeatsAll(await recordsOf(tx, newer), await recordsOf(tx, older));
}

async function noteRemovals(tx: Tx, requestId: string, at: string): Promise<void> {
  const files = await takeDepartures(tx, requestId);
  const zips = groupBy(await membersOfZips(tx, unique(files.map(({ sha256 }) => sha256))), ({ archive }) => archive);
  const departures = files.flatMap(
    (file) => zips.get(file.sha256)?.map(({ sha256, name }) => ({ ...file, sha256, name, successor: null })) ?? [file],
  );
  const hashes = unique(departures.flatMap(({ sha256, successor }) => [sha256, successor ?? sha256]));
  const [documents, present] = [await findDocuments(tx, hashes), await presentInSources(tx, hashes)];
  const removals = [];
  for (const { source, name, sha256, successor } of new Map(departures.map((each) => [each.sha256, each])).values()) {
    if (present.has(sha256)) continue;
    const older = documents.get(sha256);
    const grown = older && successor && (await hasOnlyGrown(tx, older, documents.get(successor)));
    const change = successor ? ('replaced' as const) : ('removed' as const);
    removals.push({ source, name, document: sha256, change, repeatedIn: grown ? successor : null, at });
  }
  await addRemovals(tx, removals);
}

/** Once the new files have been read: raises the warnings about those that left, and stores the request's result. */
export async function settleSync(context: Context, requestId: string): Promise<void> {
  const { db, now } = context;
  await db.write(async (tx) => {
    const request = await findRequest(tx, requestId);
    if (request?.type !== 'sync-sources' || request.status !== 'applied') return;
    await noteRemovals(tx, requestId, now());
    await markApplied(tx, requestId, await syncResultOf(tx, requestId));
  });
  await tell(context, await db.read(async (tx) => removalNotices(await removedFiles(tx), await listUsers(tx))));
}
