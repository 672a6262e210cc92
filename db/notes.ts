import type { Person } from '../domain/shared/access.ts';
import type { Period } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { bodiesOf, insertOne } from './sql.ts';

/** What a person added to one change of an explanation. */
export interface Note {
  change: string;
  text: string;
  by: Person;
  at: string;
}

export async function addNote(tx: Tx, period: Period, note: Note): Promise<void> {
  await insertOne(tx, 'notes', { period, body: JSON.stringify(note) });
}

export const notesOf = async (tx: Tx, period: Period): Promise<Note[]> =>
  bodiesOf(await tx('notes').where({ period }).orderBy('id').select('body'));
