// What the reader could not settle about a bill, and whether a reviewer has answered it.
import { z } from 'zod';
import type { Doubt } from '../records/reading.ts';
import { hashOf } from '../shared/hash.ts';
import { Refusal } from '../shared/refusal.ts';

export const billDoubtSchema = z.object({
  id: z.string().describe('What to accept it by.'),
  about: z.string(),
  message: z.string(),
  lasting: z.boolean().describe('Whether the answer holds for every bill of the layout, and is kept in its template.'),
});
export type BillDoubt = z.infer<typeof billDoubtSchema>;

/** The id follows the message, so accepting one figure never accepts another. */
export const aboutOneBill = ({ about, message }: Doubt): BillDoubt => ({
  id: `${about}@${hashOf(message).slice(0, 6)}`,
  about,
  message,
  lasting: false,
});

export const isLasting = (id: string): boolean => !id.includes('@');

/** Refuses a proposal that is incomplete, or that has a doubt which the reviewer has not accepted. */
export function requireSettled(
  { lacks, doubts = [] }: { lacks?: string; doubts?: readonly BillDoubt[] },
  accept: readonly string[],
): void {
  if (lacks) throw new Refusal('invalid', `${lacks} Correct it, type the figures, or skip the document.`);
  const open = doubts.filter(({ id }) => !accept.includes(id));
  if (open.length > 0)
    throw new Refusal(
      'invalid',
      `${open.map(({ id, message }) => `${message} [${id}]`).join(' ')} Nothing was saved. Correct the proposal, or accept each doubt by its id where the proposal is right: --accept for "closebook bills confirm", or correction.accept in the API.`,
      { doubts: open },
    );
}
