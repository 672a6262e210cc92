import { ENTRY_OPENING, entrySchema, type TypedEntry } from '../domain/records/entry.ts';
import { readRecord } from '../domain/records/record.ts';
import { validated } from '../domain/shared/validation.ts';
import { type Reader, Unreadable } from './reader.ts';

function entryIn(text: string): TypedEntry {
  try {
    return validated(entrySchema.loose(), JSON.parse(text));
  } catch (error) {
    throw new Unreadable(`This typed entry is damaged: ${(error as Error).message}`);
  }
}

export const entryReader: Reader = {
  id: 'entry@1',
  recognises: (content) => content.startsWith(ENTRY_OPENING),
  async read({ text }) {
    const { reason, records } = entryIn(text);
    return {
      outcome: 'parsed',
      kind: 'entry',
      problems: [],
      records: records.map(({ meter, start, end, quantity, unit, quality, dial, working }, index) =>
        readRecord({
          meter,
          start,
          end,
          quality,
          original: { quantity, unit },
          dial,
          direction: 'consumed',
          basis: 'bill',
          place: { row: index + 1, text: working ? `${working}. ${reason}` : reason },
        }),
      ),
    };
  },
};
