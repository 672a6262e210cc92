import type { Reading } from '../records/reading.ts';
import type { Template } from './template.ts';

/** What one confirmation or overruling saved, and so what undoing it takes back. */
export interface Saved {
  id: string;
  version: number;
}

export type Confirmed = Pick<Reading, 'kind' | 'supplier' | 'account' | 'invoice' | 'cost' | 'currency' | 'records'>;

export type Finding =
  | { verdict: 'review' }
  | { verdict: 'as-proposed' | 'as-typed'; confirmed: Confirmed }
  | { verdict: 'as-pointed'; template: Template };

/** A person's word on one document. It outranks the reader's own doubts, and teaches nothing about other documents. */
export type BillVerdict = Saved & { document: string } & Finding;

/** The id of a verdict that came with no template. */
export const verdictId = (document: string): string => `document:${document}`;
export const isForOneDocument = ({ id }: Saved): boolean => id.startsWith('document:');
/** As stored with each reading, and shown in traces. */
export const readerOf = (saved: Saved): string =>
  isForOneDocument(saved) ? `ruling@${saved.version}` : `template:${saved.id}@${saved.version}`;
