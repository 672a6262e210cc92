// What a person can ask of the ledger. The API stores a command as a request, and a workflow has it applied.
import { z } from 'zod';
import { daySchema, periodSchema } from './days.ts';
import { decimal } from './decimal.ts';
import { ownFactorSchema } from './factor.ts';
import { meterChangeSchema } from './meter.ts';
import { policyNameSchema } from './policy.ts';
import { qualitySchema } from './record.ts';
import { templateSchema } from './template.ts';

export const reasonSchema = z.string().trim().min(1, 'must not be empty').max(2000);
export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits');
export const quantitySchema = z
  .string()
  .regex(/^-?\d{1,15}(\.\d{1,20})?$/, 'must be a plain decimal such as 11900.5')
  .overwrite((text) => (/^-?\d+(\.\d+)?$/.test(text) ? decimal(text) : text));

const period = periodSchema;
const reason = reasonSchema;

export const uploadSchema = z.object({ name: z.string(), sha256: sha256Schema, size: z.number() });
export type Upload = z.infer<typeof uploadSchema>;

export const commandSchemas = {
  import: z.object({ source: z.string(), files: z.array(uploadSchema) }),
  'change-scope': z.object({ meters: z.array(meterChangeSchema), document: sha256Schema.optional() }),
  'add-factors': z.object({ factors: z.array(ownFactorSchema), document: sha256Schema.optional() }),
  'add-template': z.object({ template: templateSchema }),
  'set-policy': z.object({ name: policyNameSchema, value: z.string(), reason }),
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

export type CommandType = keyof typeof commandSchemas;
export type CommandOf<T extends CommandType> = z.infer<(typeof commandSchemas)[T]>;
export type Command = { [T in CommandType]: { type: T; input: CommandOf<T> } }[CommandType];
