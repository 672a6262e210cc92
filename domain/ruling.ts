import type { SourceRecord } from './record.ts';
import type { Template } from './template.ts';

/** What one confirmation or overruling saved, and so what undoing it takes back. */
export interface Taught {
  id: string;
  version: number;
}

/** A person's word on one document. It outranks the reader's own doubts, and teaches nothing about other documents. */
export type Ruling = Taught & { document: string } & (
    | { verdict: 'review' }
    | { verdict: 'as-proposed' | 'as-typed'; records: SourceRecord[] }
    | { verdict: 'as-pointed'; template: Template }
  );
