import { z } from 'zod';
import { groupsOf, unique } from '../shared/collections.ts';
import { sha256 } from '../shared/hash.ts';

export const CHOICES = {
  'possible-duplicate': ['duplicate', 'keep-both'],
  conflict: ['keep-current', 'use-new', 'keep-both'],
  overlap: ['keep-current', 'use-new', 'keep-both'],
  'unclear-unit': ['set-unit', 'reject'],
  'unknown-meter': ['map-to', 'add-meter', 'reject', 'ignore'],
  'outside-dates': ['cut', 'extend', 'reject'],
  'true-up': ['replace', 'add', 'reject'],
  implausible: ['accept', 'set-unit', 'reject'],
  'other-site': ['accept', 'reject'],
  'no-factor': ['accept-uncalculated'],
  'unmatched-credit': ['apply', 'reject'],
  allocation: [],
  'new-layout': ['confirm', 'skip'],
  'not-calculated': [],
} as const;

/** For a possible duplicate that differs from the record that counts, so that it matters which is kept. */
export const EITHER = [...CHOICES['possible-duplicate'], 'use-new'];

export type ItemKind = keyof typeof CHOICES;
export type Choice = (typeof CHOICES)[ItemKind][number] | 'link-accounts';

/** A question that holds data back until a person decides. */
export const itemSchema = z.object({
  id: z.string(),
  kind: z.enum(Object.keys(CHOICES) as [ItemKind]),
  meter: z.string().nullable().describe('Null where it is about several meters, or none.'),
  message: z.string(),
  choices: z.array(z.string()),
  periods: z.array(z.string()),
  meters: z.array(z.string()).describe('The meters in scope that it holds data back from.'),
  records: z.array(z.number()).describe('The records that it holds.'),
  others: z.array(z.number()).describe('The records that count now and that the held ones resemble.'),
  documents: z.array(z.string()).optional().describe('The documents that wait on a layout.'),
  subject: z.string().optional().describe('The source, layout or missing factor that it is about.'),
  teaches: z.enum(['template', 'contract']).optional().describe('What confirming a layout saves.'),
  suggestions: z.array(z.string()).optional().describe('Likely values for the choice that takes one.'),
  accounts: z.object({ counted: z.string(), copy: z.string() }).optional(),
});
export type Item = z.infer<typeof itemSchema>;

/** The same question always gets the same id, however often the ledger is resolved. */
export const itemId = (kind: string, ...about: (string | number)[]): string =>
  sha256([kind, ...about].join('|')).slice(0, 12);

type Asked = Pick<Item, 'id' | 'kind' | 'message'> & Partial<Item>;

export const item = (asked: Asked): Item => ({
  meter: null,
  choices: [...CHOICES[asked.kind]],
  periods: [],
  meters: [],
  records: [],
  others: [],
  ...asked,
});

/** A question that several meters raise, such as a missing factor or a reissued invoice, is put once. */
export function mergeItems(parts: readonly Item[]): Item[] {
  return groupsOf(parts, (part) => part.id).map((same) => {
    if (same.length === 1) return same[0];
    const meters = unique(same.flatMap((part) => part.meters));
    return {
      ...same[0],
      meter: meters.length > 1 ? null : same[0].meter,
      meters,
      periods: unique(same.flatMap((part) => part.periods)).sort(),
      records: same.flatMap((part) => part.records),
      others: unique(same.flatMap((part) => part.others)),
    };
  });
}
