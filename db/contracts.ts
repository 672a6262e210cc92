import type { Controlled, ControlTotal } from '../domain/contracts/control.ts';
import { type ContractEvent, ContractHistory } from '../domain/contracts/history.ts';
import type { ZoneUsed } from '../domain/records/reading.ts';
import { groupsOf } from '../domain/shared/collections.ts';
import { type Period, spanOf } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { unpackRecord } from './packing.ts';
import { bodiesOf, inOrder, insertOne } from './sql.ts';

export const contractHistory = async (tx: Tx): Promise<ContractHistory> =>
  new ContractHistory(await inOrder(tx, 'contract_events'));

export async function addContractEvent(tx: Tx, event: ContractEvent): Promise<void> {
  await insertOne(tx, 'contract_events', { body: JSON.stringify(event) });
}

export async function addControlTotal(tx: Tx, total: ControlTotal): Promise<void> {
  await insertOne(tx, 'control_totals', {
    contract: total.contract,
    period: total.period,
    body: JSON.stringify(total),
  });
}

/** Every one ever given, oldest first. */
export const controlTotals = async (
  tx: Tx,
  where: { contract: string } | { period: Period },
): Promise<ControlTotal[]> => bodiesOf(await tx('control_totals').where(where).orderBy('id').select('body'));

const filesUnder = (tx: Tx, id: string) => {
  const prefix = `contract:${id}@`;
  return tx('document_states as s')
    .join('readings as r', 'r.id', 's.reading_id')
    .whereRaw('substr(r.reader, 1, ?) = ?', [prefix.length, prefix]);
};

/** The documents that a contract has read or holds, newest first. */
export const documentsUnder = (tx: Tx, id: string): Promise<{ sha256: string; reader: string; outcome: string }[]> =>
  filesUnder(tx, id).orderBy('s.delivery_id', 'desc').select('s.sha256', 'r.reader', 's.outcome');

/** The last document that came before this one and counts under the contract. */
export async function documentBefore(tx: Tx, id: string, sha256: string): Promise<string | undefined> {
  const own = await tx('document_states').where({ sha256 }).first('delivery_id');
  const earlier = filesUnder(tx, id)
    .where('s.outcome', 'parsed')
    .where('s.delivery_id', '<', own?.delivery_id ?? 2 ** 31 - 1);
  return (await earlier.orderBy('s.delivery_id', 'desc').first('s.sha256'))?.sha256;
}

/** The records that end in a period, of each file that counts under a contract, in order of arrival. */
export async function recordsUnder(tx: Tx, id: string, period: Period): Promise<Controlled[][]> {
  const { start, end } = spanOf(period);
  const rows: { id: number; file: number; sha256: string; body: string }[] = await filesUnder(tx, id)
    .join('records as c', 'c.reading_id', 'r.id')
    .where('s.outcome', 'parsed')
    .whereBetween('c.end_day', [start, end])
    .orderBy(['s.delivery_id', 'c.id'])
    .select('c.id', 'c.body', 's.sha256', { file: 'r.id' });
  return groupsOf(rows, ({ file }) => file).map((own) =>
    own.map(({ body, id, file, sha256 }) => unpackRecord(body, id, file, sha256)),
  );
}

export interface DocumentZones {
  sha256: string;
  organisation?: string;
  zones: ZoneUsed[];
}

export async function setZones(tx: Tx, used: DocumentZones): Promise<void> {
  const { sha256, zones } = used;
  await tx('document_zones').where({ sha256 }).delete();
  if (zones.length > 0) await tx('document_zones').insert({ sha256, body: JSON.stringify(used) });
}

export const allZones = async (tx: Tx): Promise<DocumentZones[]> =>
  bodiesOf(await tx('document_zones').orderBy('sha256').select('body'));
