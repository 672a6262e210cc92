import { z } from 'zod';
import { activitySchema } from './meter.ts';

export const TEMPLATE_FIELDS = [
  'meter',
  'account',
  'invoice',
  'issued',
  'start',
  'end',
  'days',
  'quantity',
  'unit',
] as const;
export type TemplateField = (typeof TEMPLATE_FIELDS)[number];

export const PLACEHOLDER = /\{([^{}]*)\}/g;
export const fieldsIn = (phrase: string): string[] => [...phrase.matchAll(PLACEHOLDER)].map((match) => match[1] ?? '');

const words = z.string().trim().min(3).max(300);
const phraseSchema = words
  .refine(
    (phrase) => fieldsIn(phrase).every((name) => (TEMPLATE_FIELDS as readonly string[]).includes(name)),
    `may only use ${TEMPLATE_FIELDS.map((name) => `{${name}}`).join(', ')}`,
  )
  .refine(
    (phrase) => /^[^{]*\p{L}/u.test(phrase) && !/\}\{/.test(phrase),
    'must start with words, and keep its fields apart',
  );

/** How to read one supplier's layout from the text of a PDF. docs/templates.md has an example. */
export const templateSchema = z
  .strictObject({
    id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,60}$/, 'must be lower-case letters, digits and hyphens'),
    supplier: z.string().trim().min(1).max(200),
    activity: activitySchema,
    recognise: z.array(words).min(1).max(20).describe('Phrases that every document of the layout has.'),
    find: z.array(phraseSchema).min(1).max(20).describe('Phrases with {fields} where the values stand.'),
    unit: z.string().max(50).optional(),
    dateOrder: z.enum(['day-first', 'month-first']),
    decimalMark: z.enum(['.', ',']),
    endDate: z
      .enum(['covered', 'next-reading'])
      .describe('Whether the printed end date is the last day covered, or the day after.'),
    estimatedWhen: z.array(words).max(20).default([]),
    holdWhen: z
      .array(words)
      .max(20)
      .default([])
      .describe('Phrases that mark a document which the template must not read.'),
  })
  .superRefine((template, context) => {
    const fields = template.find.flatMap(fieldsIn);
    const missing = [
      !fields.includes('quantity') && '{quantity}',
      !fields.includes('start') && '{start}',
      !fields.includes('meter') && !fields.includes('account') && '{meter} or {account}',
      !fields.includes('unit') && !template.unit && '{unit}, as no unit is given',
    ];
    for (const field of missing.filter(Boolean))
      context.addIssue({ code: 'custom', path: ['find'], message: `needs ${field}` });
  });

export type Template = z.infer<typeof templateSchema>;
export type StoredTemplate = Template & { version: number };
