import type { Tx } from '../db/database.ts';
import { unreadDocuments } from '../db/documents.ts';
import { monthsOfMeters } from '../db/figures.ts';
import { payablesOf } from '../db/payables.ts';
import { allReferences, recordsOfReferences } from '../db/records.ts';
import { currentMeters } from '../db/settings.ts';
import { type Arrived, type Completeness, matchPayables } from '../domain/audit/payables.ts';
import { chunks } from '../domain/shared/collections.ts';

const AT_ONCE = 200;

/** The records that count in some month, or did until a later document took their place. */
async function settledRecords(tx: Tx): Promise<Set<number>> {
  const settled = new Set<number>();
  for (const some of chunks(await currentMeters(tx), AT_ONCE)) {
    const months = await monthsOfMeters(
      tx,
      some.map(({ meter }) => meter),
    );
    for (const { record, state, repeats = [] } of months.flatMap(({ entries }) => entries))
      if (state === 'accepted' || state === 'superseded') for (const id of [record, ...repeats]) settled.add(id);
  }
  return settled;
}

/** Of all time, since an invoice may be paid long after its days. */
async function arrivedInvoices(tx: Tx): Promise<Arrived[]> {
  const settled = await settledRecords(tx);
  const arrived = new Map<string, Arrived>();
  const add = (each: Arrived): unknown =>
    arrived.set([each.supplier, each.invoice, each.end, each.counts].join('|'), each);
  for (const some of chunks(await allReferences(tx), AT_ONCE))
    for (const { id, supplier, invoice, end, document } of await recordsOfReferences(tx, some))
      add({ supplier, invoice, end: invoice ? end : undefined, document, counts: settled.has(id) });
  for (const { sha256: document, reading } of await unreadDocuments(tx))
    for (const { supplier, invoice } of [reading, ...(reading.proposal ?? [])])
      add({ supplier, invoice, document, counts: false });
  return [...arrived.values()];
}

/** Against the ledger as it is now. Undefined until a list has been brought in. */
export async function completenessOf(tx: Tx, subject: string): Promise<Completeness | undefined> {
  const list = await payablesOf(tx, subject);
  return (
    list && {
      document: list.document,
      by: list.by,
      at: list.at,
      invoices: matchPayables(list.payables, await arrivedInvoices(tx)),
    }
  );
}
