import type { Tx } from './database.ts';
import { presentFailures } from './faults.ts';
import { countOf } from './sql.ts';
import { countExtractions, countStale } from './work.ts';

export interface Count {
  name: string;
  help: string;
  value: number;
}

/** What an operator would want an alarm on. */
export async function ledgerCounts(tx: Tx, now: string): Promise<Count[]> {
  const unfinished = tx('requests').whereIn('status', ['pending', 'applied']);
  const oldest: string | undefined = (await unfinished.clone().orderBy('created_at').first('created_at'))?.created_at;
  const [items] = await tx('items').countDistinct({ count: 'id' });
  return [
    { name: 'unfinished_requests', help: 'Requests that are stored and not done', value: await countOf(unfinished) },
    {
      name: 'oldest_request_seconds',
      help: 'Age of the oldest of them',
      value: (Date.parse(now) - Date.parse(oldest ?? now)) / 1000,
    },
    { name: 'documents_to_read', help: 'Documents that wait to be read', value: await countExtractions(tx) },
    { name: 'stale_meters', help: 'Meters and sources that wait to be calculated', value: await countStale(tx) },
    {
      name: 'failed_documents',
      help: 'Documents that failed and are not set aside',
      value: await countOf(tx('document_states').where({ outcome: 'failed' })),
    },
    { name: 'open_items', help: 'Questions about records that hold data back', value: Number(items?.count ?? 0) },
    {
      name: 'undelivered_digests',
      help: 'Mails and webhooks that are being tried again',
      value: await countOf(tx('digests').where({ status: 'waiting' }).whereNotNull('error')),
    },
    {
      name: 'failing_steps',
      help: 'Steps that failed and have not worked since, and supplies that cannot be calculated',
      value: (await presentFailures(tx)).length,
    },
    { name: 'mismatches', help: 'Months of meters that do not reconcile', value: await countOf(tx('mismatches')) },
  ];
}
