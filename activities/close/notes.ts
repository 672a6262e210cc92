import { addNote } from '../../db/notes.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { changesBetween } from '../../queries/explanation.ts';
import { viewOf } from '../../queries/views.ts';
import type { Handler } from '../handler.ts';

const addNoteToChange: Handler<'add-note'> = async (tx, { period, change, from, to, text }, { user, by, at }) => {
  const changes = await changesBetween(await viewOf(tx, period, from), await viewOf(tx, period, to), user);
  if (!changes.some(({ id }) => id === change))
    throw new Refusal('not-found', `These two views differ by no change ${change}. Newer data may have replaced it.`);
  await addNote(tx, period, { change, text, by, at });
  return { change };
};

export const noteHandlers = { 'add-note': addNoteToChange };
