import { z } from 'zod';
import type { DeliveryFacts } from './contract/delivery.ts';
import type { Span } from './days.ts';
import type { SourceRecord } from './record.ts';

export const outcomeSchema = z.enum(['parsed', 'skipped', 'needs-review', 'failed']);
export type Outcome = z.infer<typeof outcomeSchema>;

/** Says the place and the cause. Whoever shows it adds the name of the file. */
export interface Problem {
  message: string;
}

/** A meter and days that a document is about, known even though it could not be read. */
export interface Concern extends Span {
  meter: string;
}

export interface ZoneUsed extends Pick<SourceRecord, 'meter' | 'account' | 'activity'>, Span {
  timeZone?: string;
}

/** What a reader made of a document. Records count only under `parsed`; under `needs-review` they are a proposal. */
export interface Reading {
  /** The reader and its version, such as `nem@1` or `template:acme@2`. */
  reader: string;
  outcome: Outcome;
  kind: string;
  supplier?: string;
  account?: string;
  invoice?: string;
  records: SourceRecord[];
  problems: Problem[];
  /** Left out unless it is known to be complete. */
  concerns?: Concern[];
  /** Under `needs-review`: documents with the same layout share one question. */
  layout?: string;
  /** Under `needs-review`: what confirming it would teach. */
  lesson?: { teaches: 'template' | 'contract'; draft: unknown };
  /** For a table read under a contract: its checks, its steps and the fate of its rows. */
  delivery?: DeliveryFacts;
  /** Where days were cut by a meter's time zone: the zone that each was given, so that a change is noticed. */
  zones?: ZoneUsed[];
}

export const problemsIn = (name: string, problems: readonly Problem[]): Problem[] =>
  problems.map((problem) => ({ ...problem, message: `${name}: ${problem.message}` }));
