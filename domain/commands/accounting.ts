import { z } from 'zod';
import { claimInputSchema } from '../certificates.ts';
import { periodSchema } from '../days.ts';
import { assignmentSchema } from '../factor-effects.ts';
import { statedSchema } from '../stated-factors.ts';
import { quantitySchema, reasonSchema as reason } from './fields.ts';

const year = z.string().max(30);
const digest = z.string().max(100);

export const accountingCommands = {
  'state-factor': statedSchema,
  'assign-factor': assignmentSchema,
  'claim-certificates': claimInputSchema,
  'withdraw-claim': z.object({ claim: z.number().int(), reason }),
  'split-record': z.object({
    record: z.number().int(),
    parts: z
      .record(periodSchema, quantitySchema)
      .nullable()
      .describe('For each of its months, a quantity or a percentage. Null ends the split.'),
    reason,
  }),
  'submit-year': z.object({
    year,
    digest: digest.optional(),
    note: z.string().trim().min(1).max(20_000).optional().describe('Takes the place of the drafted restatement note.'),
  }),
  'return-year': z.object({ year, reason }),
  'approve-year': z.object({ year, digest }),
};
