import { z } from 'zod';
import type { ExportFacts } from '../contracts/export-file.ts';
import type { Span } from '../shared/days.ts';
import type { ReadRecord } from './record.ts';

export const outcomeSchema = z.enum(['parsed', 'skipped', 'needs-review', 'failed']);
export type Outcome = z.infer<typeof outcomeSchema>;

/** Says the place and the cause. Whoever shows it adds the name of the file. */
export interface Problem {
  message: string;
}

/** What a reader could not settle. A proposal cannot be confirmed until each is answered. */
export interface Doubt {
  /** `meter` where only whose it is is open; else `quantity`, `unit`, `dates`, `activity`, `rows` or the like. */
  about: string;
  message: string;
}

/** A meter and days that a document is about, known even though it could not be read. */
export interface Concern extends Span {
  meter: string;
}

export interface ZoneUsed extends Pick<ReadRecord, 'meter' | 'account' | 'activity'>, Span {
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
  /** A bill's charges for its period, which may also be for water and other things that no record holds. */
  cost?: string;
  currency?: string;
  records: ReadRecord[];
  problems: Problem[];
  /** Under `needs-review`. With none, the reader claims that its proposal is right. */
  doubts?: Doubt[];
  /** Left out unless it is known to be complete. */
  concerns?: Concern[];
  /** Under `needs-review`: documents with the same layout share one question. */
  layout?: string;
  /** Under `needs-review`: the template or contract that confirming it would save. */
  toConfirm?: { kind: 'template' | 'contract'; draft: unknown };
  /** For a table read under a contract: its checks, its steps and the fate of its rows. */
  exportFacts?: ExportFacts;
  /** Where days were cut by a meter's time zone: the zone that each was given, so that a change is noticed. */
  zones?: ZoneUsed[];
  /** Some records are as an earlier reading gave them, since a person has corrected them. */
  keepsCorrected?: true;
  /** Under `skipped`: the document that counts in place of this incomplete one. */
  wholeCopy?: string;
}

export const problemsIn = (name: string, problems: readonly Problem[]): Problem[] =>
  problems.map((problem) => ({ ...problem, message: `${name}: ${problem.message}` }));

/** The days that a held bill is a gap in, where nothing that is open could move it to others. */
export function concernsOfProposal({ outcome, toConfirm, records, doubts }: Reading): Concern[] | undefined {
  if (outcome !== 'needs-review' || toConfirm?.kind !== 'template' || records.length === 0) return undefined;
  const isDated = doubts?.every(({ about }) => about === 'meter' || about === 'unit');
  // A credit or a rebill also changes the months of the invoice that it names.
  if (!isDated || records.some(({ corrects, original }) => corrects || original.quantity.startsWith('-')))
    return undefined;
  return records.map(({ meter = '', start, end }) => ({ meter, start, end }));
}
