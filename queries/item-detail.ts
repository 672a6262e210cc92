// One item with its candidates, and what each answer would do.
import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { findDocuments } from '../db/documents.ts';
import { monthsOfMeters } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { recordsById } from '../db/records.ts';
import { asCounted } from '../domain/emissions/meter-month.ts';
import { readRecordSchema } from '../domain/records/record.ts';
import { type Item, itemSchema } from '../domain/review/item.ts';
import type { User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { type ChoiceEffect, effectSchema, Rehearsal } from './choice-effect.ts';
import { findItems, requireItems, seesItem } from './items.ts';

const MOST_SHOWN = 20;
/** These answers are not complete without a value, or without a reading of the documents. */
const INCOMPLETE = ['set-unit', 'map-to', 'add-meter', 'confirm'];

const documentSchema = z.object({ sha256: z.string(), name: z.string(), receivedAt: z.string() });
const candidateSchema = readRecordSchema.extend({ id: z.number(), document: documentSchema });
export type Candidate = z.infer<typeof candidateSchema>;

export const itemDetailSchema = z.object({
  item: itemSchema,
  held: z.array(candidateSchema).describe(`The first ${MOST_SHOWN}, as for the others and the documents.`),
  others: z.array(candidateSchema).describe('As they count now, with any correction.'),
  documents: z.array(documentSchema).describe('Those that wait on a layout.'),
  effects: z.array(effectSchema).describe('Of the choices that take no value.'),
  otherSites: z
    .boolean()
    .describe('Whether it also concerns sites that the user lacks, so that they cannot decide it.'),
});
export type ItemDetail = z.infer<typeof itemDetailSchema>;

async function documentsOf(tx: Tx, hashes: readonly string[]): Promise<ItemDetail['documents']> {
  const states = await findDocuments(tx, unique(hashes));
  return hashes.map((sha256) => {
    const { name = '', receivedAt = '' } = states.get(sha256) ?? {};
    return { sha256, name, receivedAt };
  });
}

async function candidatesOf(tx: Tx, item: Item, ids: readonly number[]): Promise<Candidate[]> {
  const records = await recordsById(tx, ids.slice(0, MOST_SHOWN));
  const documents = await documentsOf(
    tx,
    records.map(({ document }) => document),
  );
  // What concerns many meters is a question of policy or factors, which no correction bears on.
  const months = await monthsOfMeters(tx, item.meters.slice(0, MOST_SHOWN));
  const entries = new Map(months.flatMap((month) => month.entries.map((entry) => [entry.record, entry])));
  return records.map((stored, index) => {
    const entry = entries.get(stored.id);
    const { reading: _, retired: __, ...record } = entry ? asCounted(stored, entry) : stored;
    return { ...record, document: documents[index] as Candidate['document'] };
  });
}

export async function itemDetailOf(tx: Tx, id: string, user: User): Promise<ItemDetail> {
  const ledger = await loadLedger(tx);
  const [item] = (await requireItems(tx, [id], ledger, user)) as [Item];
  const whole = (await findItems(tx, [id], ledger)).get(id) ?? item;
  const rehearsal = new Rehearsal(tx, ledger, user);
  const effects: ChoiceEffect[] = [];
  for (const choice of item.choices)
    if (!INCOMPLETE.includes(choice)) effects.push(await rehearsal.effectOf([item], { choice }));
  return {
    item,
    held: await candidatesOf(tx, item, item.records),
    others: await candidatesOf(tx, item, item.others),
    documents: await documentsOf(tx, item.documents?.slice(0, MOST_SHOWN) ?? []),
    effects,
    otherSites: !seesItem(user, whole, ledger.scope),
  };
}
