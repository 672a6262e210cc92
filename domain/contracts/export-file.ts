// What became of one file under its contract, and how it compares with the one before.
import { z } from 'zod';
import type { Contract } from './contract.ts';
import type { Question } from './questions.ts';

const fateSchema = z.enum(['counted', 'repeated', 'excluded', 'flagged']);
export type Fate = z.infer<typeof fateSchema>;

export const stepRunSchema = z.object({
  layer: z.enum(['load', 'clean', 'map']),
  name: z.string(),
  sql: z.string(),
  rows: z.number(),
  keys: z.number().nullable().describe('Null until the columns of the key exist.'),
});
export type StepRun = z.infer<typeof stepRunSchema>;

const exportFactsSchema = z.object({
  contract: z.string(),
  version: z.number().nullable().describe('Null for a proposal.'),
  rows: z.number(),
  fates: z.record(fateSchema, z.number()).describe('They add up to `rows`.'),
  setAside: z
    .array(z.object({ fate: fateSchema, why: z.string(), count: z.number(), rows: z.string() }))
    .describe('The rows that did not count, by step or cause.'),
  firstDay: z.string().nullable(),
  lastDay: z.string().nullable(),
  daysPresent: z.number(),
  totals: z.array(z.object({ activity: z.string().nullable(), unit: z.string(), quantity: z.string() })),
  categories: z.record(z.string(), z.array(z.string())),
  forms: z.object({ dateOrder: z.enum(['day-first', 'month-first']), decimalMark: z.enum(['.', ',']) }),
  steps: z.array(stepRunSchema),
});
export type ExportFacts = z.infer<typeof exportFactsSchema>;

export const exportSummarySchema = exportFactsSchema
  .omit({ categories: true, forms: true })
  .extend({ steps: z.array(stepRunSchema.omit({ sql: true })) });
export type ExportSummary = z.infer<typeof exportSummarySchema>;
export const summaryOf = (facts: ExportFacts): ExportSummary => exportSummarySchema.parse(facts);

/** What a held file's reviewer is shown, and what confirming it saves. */
export interface ContractDraft {
  contract: Contract;
  /** The version that read it, or null where the contract is new. */
  basedOn: number | null;
  questions: Question[];
  /** What a person may accept for this one file. */
  findings: string[];
  /** What stands in the way until the contract or the file is changed. */
  obstacles: string[];
}

export const categoryChangeSchema = z.object({
  column: z.string(),
  appeared: z.array(
    z.object({ value: z.string(), like: z.string().optional().describe('A vanished value that it resembles.') }),
  ),
  vanished: z.array(z.string()),
});
export type CategoryChange = z.infer<typeof categoryChangeSchema>;
