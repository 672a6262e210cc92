import { groupsOf } from '../domain/collections.ts';
import type { Ruling, Taught } from '../domain/ruling.ts';
import type { StoredTemplate } from '../domain/template.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

const keyOf = ({ id, version }: Taught): string => `${id}@${version}`;

/** The last of each subject that has not been taken back. */
async function standing<T extends Taught>(tx: Tx, table: string, subjectOf: (row: T) => string): Promise<T[]> {
  const retracted = new Set((await inOrder<Taught>(tx, 'retractions')).map(keyOf));
  const rows = (await inOrder<T>(tx, table)).filter((row) => !retracted.has(keyOf(row)));
  return groupsOf(rows, subjectOf).map((versions) => versions.at(-1) as T);
}

export const currentTemplates = (tx: Tx): Promise<StoredTemplate[]> =>
  standing<StoredTemplate>(tx, 'templates', ({ id }) => id);

export const currentRulings = (tx: Tx): Promise<Ruling[]> =>
  standing<Ruling>(tx, 'rulings', ({ document }) => document);

/** A version that was taken back keeps its number. */
export async function nextVersion(tx: Tx, id: string): Promise<number> {
  const all = [...(await inOrder<Taught>(tx, 'templates')), ...(await inOrder<Taught>(tx, 'rulings'))];
  return all.reduce((last, each) => (each.id === id ? Math.max(last, each.version) : last), 0) + 1;
}

const adder =
  <T>(table: string) =>
  async (tx: Tx, requestId: string, body: T): Promise<void> => {
    await insertOne(tx, table, { body: JSON.stringify(body), request_id: requestId });
  };

export const addTemplate = adder<StoredTemplate>('templates');
export const addRuling = adder<Ruling>('rulings');
export const addRetraction = adder<Taught>('retractions');
