import type { Tx } from '../db/database.ts';
import { handoffsWhere } from '../db/handoffs.ts';
import { syncsOfRequest } from '../db/syncs.ts';
import { counted } from '../domain/shared/wording.ts';

/** What a sync or a handoff is doing in the world outside, if anything. */
export async function connectionProgress(tx: Tx, requestId: string): Promise<string | undefined> {
  const sync = (await syncsOfRequest(tx, requestId)).find(({ outcome }) => !outcome);
  if (sync?.taken) return `Fetching from ${sync.name}: ${counted(sync.taken, 'file')} so far`;
  if (sync) return `Looking through ${sync.name}, and waiting for any fresh files to settle`;
  const [handoff] = await handoffsWhere(tx, { request_id: requestId });
  const sending = handoff?.steps.at(-1)?.type === 'sending';
  return handoff && `${sending ? 'Sending to' : 'Reading back from'} ${handoff.destination}`;
}
