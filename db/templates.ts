import type { StoredTemplate } from '../domain/bills/template.ts';
import type { BillVerdict, Saved } from '../domain/bills/verdict.ts';
import { groupsOf } from '../domain/shared/collections.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

const keyOf = ({ id, version }: Saved): string => `${id}@${version}`;

/** The last of each subject that has not been taken back. */
async function standing<T extends Saved>(tx: Tx, table: string, subjectOf: (row: T) => string): Promise<T[]> {
  const retracted = new Set((await inOrder<Saved>(tx, 'retractions')).map(keyOf));
  const rows = (await inOrder<T>(tx, table)).filter((row) => !retracted.has(keyOf(row)));
  return groupsOf(rows, subjectOf).map((versions) => versions.at(-1) as T);
}

export const currentTemplates = (tx: Tx): Promise<StoredTemplate[]> =>
  standing<StoredTemplate>(tx, 'templates', ({ id }) => id);

export const currentVerdicts = (tx: Tx): Promise<BillVerdict[]> =>
  standing<BillVerdict>(tx, 'rulings', ({ document }) => document);

/** A version that was taken back keeps its number. */
export async function nextVersion(tx: Tx, id: string): Promise<number> {
  const all = [...(await inOrder<Saved>(tx, 'templates')), ...(await inOrder<Saved>(tx, 'rulings'))];
  return all.reduce((last, each) => (each.id === id ? Math.max(last, each.version) : last), 0) + 1;
}

const adder =
  <T>(table: string) =>
  async (tx: Tx, requestId: string, body: T): Promise<void> => {
    await insertOne(tx, table, { body: JSON.stringify(body), request_id: requestId });
  };

export const addTemplate = adder<StoredTemplate>('templates');
export const addVerdict = adder<BillVerdict>('rulings');
export const addRetraction = adder<Saved>('retractions');
