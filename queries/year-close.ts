import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { currentPolicies } from '../db/settings.ts';
import { statusSchema } from '../domain/close/close.ts';
import { earlyCaution, rangeName } from '../domain/close/range.ts';
import { restatementSchema } from '../domain/close/restatement.ts';
import { monthsChangedSince } from '../domain/close/year.ts';
import { totalsOf, totalsSchema } from '../domain/emissions/totals.ts';
import { personSchema, type User } from '../domain/shared/access.ts';
import { presentMonth } from './overview.ts';
import { loadYear, longerSubjectOf, restatementOf } from './years.ts';

const decisionSchema = z.object({ by: personSchema, at: z.string(), reason: z.string().nullable() }).nullable();

export const yearCloseSchema = z.object({
  subject: z.string(),
  name: z.string(),
  status: statusSchema,
  digest: z.string(),
  version: z.number().nullable().describe('The last approved one.'),
  moved: z.boolean().describe('Whether what it is made of differs from that version.'),
  emissions: totalsSchema.shape.emissions.describe('What its next step would sign, which a kept version leaves out.'),
  months: z.array(z.object({ period: z.string(), version: z.number() })),
  obstacles: z.array(z.string()).describe('What must be settled before it can be submitted or approved.'),
  caution: z.string().nullable(),
  submission: decisionSchema.describe('While it is in review.'),
  kept: decisionSchema,
  restatement: restatementSchema.nullable().describe('As submitted with these figures, or else as a draft.'),
  earlierNote: z.string().nullable().describe('The note that was submitted with figures that have changed since.'),
  sinceSubmission: z
    .array(z.object({ period: z.string(), from: z.number().nullable(), to: z.number() }))
    .describe('The months that have a newer version than the one submitted.'),
});
export type YearClose = z.infer<typeof yearCloseSchema>;

export async function yearCloseOf(tx: Tx, written: string, user: User, at: string): Promise<YearClose> {
  const { year, months } = await loadYear(tx, await longerSubjectOf(tx, written));
  const { subject, status, digest, last, close, obstacles } = year;
  const { submission, kept } = close;
  const decision = (event: typeof submission | typeof kept): YearClose['kept'] =>
    event?.by ? { by: event.by, at: event.at, reason: event.reason ?? null } : null;
  return {
    subject,
    name: rangeName(subject),
    status,
    digest,
    version: last?.version ?? null,
    moved: last !== undefined && last.digest !== digest,
    emissions: (year.disclosure?.document.exact ?? totalsOf(months.flatMap(({ counted }) => counted.meters))).emissions,
    months: year.months.map(({ period, version }) => ({ period, version })),
    obstacles,
    caution: earlyCaution(subject, presentMonth(at, await currentPolicies(tx))),
    submission: status === 'in-review' ? decision(submission) : null,
    kept: kept?.digest === digest ? decision(kept) : null,
    restatement: await restatementOf(tx, year, months, user),
    earlierNote: (submission?.digest !== digest && submission?.restatement?.note) || null,
    sinceSubmission: submission?.months ? monthsChangedSince(submission.months, year.months) : [],
  };
}
