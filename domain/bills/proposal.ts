import { z } from 'zod';
import { placeSchema, readRecordSchema } from '../records/record.ts';
import { billDoubtSchema } from './doubts.ts';
import { anchorSchema, TEMPLATE_FIELDS, templateSchema } from './template.ts';

const located = placeSchema.pick({ page: true, box: true, text: true }).required();

/** How a bill reads, in enough detail to check it against the page and to correct it by pointing. */
export const proposalSchema = z.object({
  template: templateSchema.optional().describe('Absent for an e-invoice.'),
  isNew: z.boolean().describe('Whether confirming would save the template.'),
  pages: z.number(),
  scanned: z.boolean(),
  supplier: z.string().optional(),
  account: z.string().optional(),
  invoice: z.string().optional(),
  cost: z.string().optional().describe('The charges of the period.'),
  currency: z.string().optional(),
  records: z.array(readRecordSchema),
  proofs: z.array(z.string()).describe("The bill's own arithmetic that holds."),
  doubts: z.array(z.string()),
  questions: z
    .array(
      billDoubtSchema.extend({ candidates: z.array(located).describe('The values on the page that it is about.') }),
    )
    .describe('The doubts that must each be accepted, or removed by a correction, before it can be confirmed.'),
  lacks: z.string().optional().describe('Why it cannot be confirmed as it stands.'),
  unknown: z.array(z.string()).describe('Goods that may be a fuel or gas.'),
  marks: z.array(located.extend({ field: z.enum([...TEMPLATE_FIELDS, 'quantity']) })),
  values: z
    .array(
      located.extend({
        unit: z.string().optional(),
        anchors: z.partialRecord(z.enum(['code', 'date', 'quantity']), anchorSchema),
      }),
    )
    .describe('What can be pointed at, each with the anchors that a template would find it by.'),
});
export type Proposal = z.infer<typeof proposalSchema>;
