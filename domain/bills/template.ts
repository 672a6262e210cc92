import { z } from 'zod';
import { activitySchema } from '../meters/meter.ts';
import { directionSchema, qualitySchema } from '../records/record.ts';
import { daySchema } from '../shared/days.ts';
import type { BillDoubt } from './doubts.ts';

export const TEMPLATE_FIELDS = ['account', 'invoice', 'corrects', 'meter', 'start', 'end'] as const;
export type TemplateField = (typeof TEMPLATE_FIELDS)[number];

export const CHECKS = ['readings', 'charges', 'stated', 'days', 'parts'] as const;
export type CheckName = (typeof CHECKS)[number];

const words = z.string().trim().min(1).max(300);
const unit = z.string().trim().min(1).max(50);

export const anchorSchema = z.strictObject({
  label: words.describe('The words that the value stands after, or under.'),
  side: z.enum(['after', 'under']).default('after'),
  nth: z.number().int().min(1).max(500).optional().describe('Which, where several values have the label.'),
  of: z.number().int().min(1).max(500).optional().describe('How many have it. Any other count holds the bill.'),
});
export type Anchor = z.infer<typeof anchorSchema>;

const pointedQuantitySchema = anchorSchema.extend({
  activity: activitySchema.optional(),
  unit: unit.optional(),
  direction: directionSchema.optional(),
});
export type PointedQuantity = z.infer<typeof pointedQuantitySchema>;

const settings = {
  supplier: z.string().trim().min(1).max(200),
  recognise: z.array(words).min(1).max(20).describe('Phrases that every document of the layout has.'),
  kind: z.enum(['invoice', 'credit']),
  holds: z.enum(['metered', 'deliveries', 'nothing']),
  activity: activitySchema.optional().describe('What a metered bill supplies, where its own words mislead.'),
  dateOrder: z.enum(['day-first', 'month-first']),
  decimalMark: z.enum(['.', ',']),
  endDate: z
    .enum(['covered', 'next-reading'])
    .describe('Whether the printed end date is the last day covered, or the day after.'),
  fields: z.partialRecord(z.enum(TEMPLATE_FIELDS), anchorSchema),
  quantities: z.array(pointedQuantitySchema).max(40).describe("Where none is given, the bill's arithmetic finds them."),
  products: z
    .array(
      z.strictObject({
        words,
        activity: activitySchema.nullable().describe('Null for goods that are no fuel or gas.'),
      }),
    )
    .max(200),
  checks: z.array(z.enum(CHECKS)).describe('What must confirm the quantities of every bill.'),
  totals: z.array(words).max(40).describe('The labels of the totals that the lines must add up to.'),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'must be a code such as EUR')
    .optional()
    .describe('Where the bill does not say.'),
  accepted: z
    .array(words)
    .max(200)
    .optional()
    .describe('The doubts about the layout that a reviewer has accepted. With no list, the layout is taken on trust.'),
};

/** How to read one supplier's layout. docs/bills.md explains each setting. */
export const templateSchema = z.strictObject({
  id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,60}$/, 'must be lower-case letters, digits and hyphens'),
  ...settings,
  kind: settings.kind.default('invoice'),
  fields: settings.fields.default({}),
  quantities: settings.quantities.default([]),
  products: settings.products.default([]),
  checks: settings.checks.default([]),
  totals: settings.totals.default([]),
});

export type Template = z.infer<typeof templateSchema>;
export type StoredTemplate = Template & { version: number };

const typedLineSchema = z.strictObject({
  meter: z.string().trim().min(1).max(200).optional(),
  activity: activitySchema,
  start: daySchema,
  end: daySchema.describe('The last day covered.'),
  quantity: z.string().regex(/^-?\d{1,15}(\.\d{1,9})?$/, 'must be a number such as 1250.5'),
  unit,
  direction: directionSchema.default('consumed'),
  quality: qualitySchema.default('actual'),
});
export type TypedLine = z.infer<typeof typedLineSchema>;

/** How a reviewer says that a proposal should differ. */
export const correctionSchema = z.strictObject({
  template: z.strictObject(settings).partial().optional().describe('Settings that replace those of the draft.'),
  accept: z
    .array(words)
    .max(200)
    .optional()
    .describe('The ids of the doubts on which the proposal is right as it stands.'),
  wholeLayout: z
    .boolean()
    .optional()
    .describe('For a bill that a template holds: save the changes as its next version, and read its bills again.'),
  lines: z
    .array(typedLineSchema)
    .min(1, 'needs a line; skip a document that holds nothing')
    .max(500)
    .optional()
    .describe('The figures of this one document, typed.'),
  invoice: z.string().trim().min(1).max(200).optional().describe('With typed lines.'),
  account: z.string().trim().min(1).max(200).optional().describe('With typed lines.'),
  corrects: z.string().trim().min(1).max(200).optional().describe('With typed lines.'),
});
export type Correction = z.infer<typeof correctionSchema>;
export type Changes = NonNullable<Correction['template']>;

/** What a held document offers its reviewer. */
export interface Draft {
  /** Absent for an e-invoice, which needs none. */
  template?: Template;
  /** Whether confirming saves the template, or settles this document alone. */
  isNew: boolean;
  /** Why the proposal cannot be confirmed as it stands. */
  lacks?: string;
  doubts?: BillDoubt[];
  /** The words that the document uses, by which a later template knows whether it may concern it. */
  words?: string;
}
