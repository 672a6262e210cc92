import type { Handler } from '../handler.ts';

/** The answer to an uploaded table names what was not read of it, since a misspelt heading would otherwise pass unseen. */
export const withTableNotes =
  <T extends 'change-scope' | 'change-entities' | 'add-factors'>(handler: Handler<T>): Handler<T> =>
  async (tx, input, asker) => {
    const result = (await handler(tx, input, asker)) as { notes?: string[] };
    const { notes = [] } = input as { notes?: string[] };
    return notes.length > 0 ? { ...result, notes: [...notes, ...(result.notes ?? [])] } : result;
  };
