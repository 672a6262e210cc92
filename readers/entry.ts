import { ENTRY_OPENING, entrySchema } from '../domain/entry.ts';
import { sourceRecord } from '../domain/record.ts';
import { validated } from '../domain/validation.ts';
import type { Reader } from './reader.ts';

export const entryReader: Reader = {
  id: 'entry@1',
  recognises: (content) => content.startsWith(ENTRY_OPENING),
  async read({ text }) {
    const { reason, records } = validated(entrySchema.loose(), JSON.parse(text));
    return {
      outcome: 'parsed',
      kind: 'entry',
      problems: [],
      records: records.map(({ meter, start, end, quantity, unit, quality, working }, index) =>
        sourceRecord({
          meter,
          start,
          end,
          quality,
          original: { quantity, unit },
          direction: 'consumed',
          basis: 'bill',
          place: { row: index + 1, text: working ? `${working}. ${reason}` : reason },
        }),
      ),
    };
  },
};
