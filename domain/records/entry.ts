import { z } from 'zod';
import { daySchema } from '../shared/days.ts';
import { quantitySchema, reasonSchema } from '../shared/fields.ts';
import { normalise } from '../shared/units.ts';
import { dialSchema } from './dial.ts';
import { qualitySchema, recordFault } from './record.ts';

export const typedRecordSchema = z
  .strictObject({
    meter: z.string().trim().min(1).max(200),
    start: daySchema,
    end: daySchema,
    quantity: quantitySchema,
    unit: z.string().max(50),
    quality: qualitySchema,
    dial: dialSchema.optional(),
    method: z.string().max(100).optional().describe('How an estimate was made.'),
    working: z.string().max(500).optional().describe('The same in words, with its figures.'),
    inputs: z.record(z.string(), z.unknown()).optional().describe('What an estimate was made from.'),
  })
  .superRefine((typed, context) => {
    const measure = quantitySchema.safeParse(typed.quantity).success ? normalise(typed.quantity, typed.unit) : null;
    const fault = recordFault({ ...typed, quantity: measure?.quantity ?? null, unit: measure?.unit ?? null });
    if (fault) context.addIssue({ code: 'custom', message: fault });
  });

/** Figures that a person typed or asked for. They are kept as a document, so they are traced like any other. */
export const entrySchema = z.strictObject({
  reason: reasonSchema,
  records: z.array(typedRecordSchema).min(1).max(20_000),
});
export type TypedEntry = z.infer<typeof entrySchema>;

export const ENTRY_OPENING = '{\n  "closebook": "entry"';

/** The key makes a second entry of the same figures a new document, and a retry the same one. */
export const entryDocument = (entry: TypedEntry, key: string): Buffer =>
  Buffer.from(`${JSON.stringify({ closebook: 'entry', key, ...entry }, null, 2)}\n`);
