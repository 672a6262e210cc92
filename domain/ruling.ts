import type { Reading } from './reading.ts';
import type { Template } from './template.ts';

/** What one confirmation or overruling saved, and so what undoing it takes back. */
export interface Taught {
  id: string;
  version: number;
}

export type Confirmed = Pick<Reading, 'kind' | 'supplier' | 'account' | 'invoice' | 'records'>;

export type Finding =
  | { verdict: 'review' }
  | { verdict: 'as-proposed' | 'as-typed'; confirmed: Confirmed }
  | { verdict: 'as-pointed'; template: Template };

/** A person's word on one document. It outranks the reader's own doubts, and teaches nothing about other documents. */
export type Ruling = Taught & { document: string } & Finding;

/** The id of a ruling that came with no template. */
export const rulingId = (document: string): string => `document:${document}`;
export const readerOf = ({ id, version }: Taught): string =>
  id.startsWith('document:') ? `ruling@${version}` : `template:${id}@${version}`;
