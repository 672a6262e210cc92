import { z } from 'zod';
import { daySchema, periodSchema } from '../days.ts';
import { ownFactorSchema } from '../factor.ts';
import { meterChangeSchema } from '../meter.ts';
import { policyNameSchema } from '../policy.ts';
import { qualitySchema } from '../record.ts';
import { quantitySchema, reasonSchema, sha256Schema } from './fields.ts';

const period = periodSchema;
const reason = reasonSchema;

const uploadSchema = z.object({ name: z.string(), sha256: sha256Schema, size: z.number() });
export type Upload = z.infer<typeof uploadSchema>;

export const coreCommands = {
  import: z.object({ source: z.string(), files: z.array(uploadSchema) }),
  'change-scope': z.object({ meters: z.array(meterChangeSchema), document: sha256Schema.optional() }),
  'add-factors': z.object({ factors: z.array(ownFactorSchema), document: sha256Schema.optional() }),
  'set-policy': z.object({
    name: policyNameSchema,
    value: z.string().max(500),
    meter: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe('For allocation: only this meter. The value `none` ends that.'),
    reason,
  }),
  rebuild: z.object({}),
  decide: z.object({
    items: z.array(z.string().max(100)).min(1).max(20_000),
    choice: z.string().max(100),
    reason,
    value: z.string().max(200).optional(),
    meter: meterChangeSchema
      .partial()
      .extend({ another: z.boolean().optional().describe('Confirms a second meter for a site and activity.') })
      .optional()
      .describe('For add-meter.'),
    correction: z.unknown().optional().describe('For confirm: how the proposed template or contract should differ.'),
  }),
  undo: z.object({ item: z.string().max(100), reason }),
  'withdraw-record': z.object({ record: z.number().int(), reason }),
  'correct-record': z.object({
    record: z.number().int(),
    reason,
    quantity: quantitySchema.optional(),
    unit: z.string().max(50).optional(),
    start: daySchema.optional(),
    end: daySchema.optional(),
    quality: qualitySchema.optional(),
  }),
  'withdraw-document': z.object({ document: sha256Schema, reason }),
  submit: z.object({
    period,
    acceptGaps: z.boolean().default(false),
    reason: reason.optional(),
    digest: z.string().max(100).optional(),
  }),
  return: z.object({ period, reason }),
  approve: z.object({ period, digest: z.string().max(100) }),
  revise: z.object({ period, reason }),
  keep: z.object({ period, reason, digest: z.string().max(100).optional() }),
};
