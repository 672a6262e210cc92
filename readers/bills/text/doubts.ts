import { aboutOneBill, type BillDoubt } from '../../../domain/bills/doubts.ts';
import type { Template } from '../../../domain/bills/template.ts';
import type { Token } from './tokens.ts';

/** A doubt, with the values on the page that it is about. */
export interface PlacedDoubt extends BillDoubt {
  candidates: Token[];
}

/** About this bill alone, so its answer settles no other. */
export const billDoubt = (about: string, message: string, ...candidates: Token[]): PlacedDoubt => ({
  ...aboutOneBill({ about, message }),
  candidates,
});

/** About how the layout is read. Every bill of the layout raises it under the same id, so it is answered once. */
export const layoutDoubt = (id: string, about: string, message: string, ...candidates: Token[]): PlacedDoubt => ({
  id: id.trim().replaceAll(' ', '-').slice(0, 100),
  about,
  message,
  lasting: true,
  candidates,
});

/** Whoever wrote or confirmed a template with no list of answers has vouched for its layout as a whole. */
export const unanswered = (doubts: readonly PlacedDoubt[], { accepted }: Template): PlacedDoubt[] =>
  [...new Map(doubts.map((doubt) => [doubt.id, doubt])).values()].filter(
    ({ id, lasting }) => !lasting || (accepted !== undefined && !accepted.includes(id)),
  );

export const withoutPlaces = ({ candidates: _, ...doubt }: PlacedDoubt): BillDoubt => doubt;
