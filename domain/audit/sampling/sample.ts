// A monetary-unit sample, whose unit is a kilogram of CO2e: what is asked for, drawn, and marked.
import { z } from 'zod';
import { placeSchema } from '../../records/record.ts';
import { personSchema } from '../../shared/access.ts';
import { unitSchema } from '../../shared/units.ts';

export const MOST_ITEMS = 1000;

const percent = z.string().regex(/^\d{1,2}(\.\d{1,2})?$/, 'must be a percentage below 100, such as 5');

export const planSchema = z.object({
  number: z
    .string()
    .regex(/^\d{1,30}$/, 'must be a whole number')
    .overwrite((digits) => digits.replace(/^0+(?=.)/, ''))
    .describe("The auditor's own number. With the seal, it decides the sample."),
  size: z.coerce
    .number()
    .int()
    .min(1)
    .max(MOST_ITEMS)
    .optional()
    .describe('Without it, it follows from the next three.'),
  confidence: percent.refine((value) => Number(value) >= 50, 'must be at least 50').default('95'),
  tolerable: percent.refine((value) => Number(value) > 0, 'must be above 0').default('5'),
  expected: percent.default('0'),
  distribution: z.enum(['poisson', 'binomial']).default('poisson'),
});
export type Plan = z.infer<typeof planSchema>;

const measureSchema = z.object({ quantity: z.string(), unit: z.string() });

export const sampledSchema = z.object({
  item: z.number().describe('Its place in the sample, from 1.'),
  record: z.number(),
  name: z.string(),
  meter: z.string(),
  site: z.string(),
  period: z.string().describe('The first month in which it counts.'),
  version: z.number().describe('Of that month.'),
  start: z.string(),
  end: z.string(),
  original: measureSchema.describe('As it was read.'),
  book: measureSchema.describe("The whole record as it counts, in the bill's unit."),
  quantity: z.string(),
  unit: unitSchema,
  heatContent: z.string().optional(),
  kgCo2e: z.string().describe('Its part in the approved figures.'),
  certain: z.boolean().describe('At least one interval, so in every sample.'),
  document: z.string(),
  place: placeSchema,
});
export type Sampled = z.infer<typeof sampledSchema>;

export const drawSchema = z.object({
  seal: z.string(),
  plan: planSchema.required({ size: true }),
  records: z.number().describe('In the population.'),
  bookKgCo2e: z.string().describe('Scope 1 plus location-based Scope 2, before what is deducted.'),
  deductedKgCo2e: z.string().describe("Credits and tenants' use, which no such sample can draw."),
  interval: z.string(),
  items: z.array(sampledSchema),
});
export type Draw = z.infer<typeof drawSchema>;

export const markSchema = z.object({
  item: z.number(),
  right: measureSchema.nullable().describe('Null where the auditor agreed.'),
  note: z.string().optional(),
  by: personSchema,
  at: z.string(),
});
export type Mark = z.infer<typeof markSchema>;

export const evaluationSchema = z.object({
  errors: z.number(),
  foundKgCo2e: z.string().describe('In the items themselves. An overstatement is positive.'),
  projectedKgCo2e: z.string(),
  upperKgCo2e: z.string().describe('The upper limit of overstatement.'),
  upperUnderKgCo2e: z.string().describe('The same for understatement, of the records that exist.'),
  tolerableKgCo2e: z.string(),
  accepted: z.boolean().describe('Whether both limits are below the tolerable error.'),
});
export type Evaluation = z.infer<typeof evaluationSchema>;

export const sampleSchema = drawSchema.extend({
  id: z.number(),
  subject: z.string(),
  version: z.number(),
  by: personSchema,
  at: z.string(),
  marks: z.array(markSchema).describe('Oldest first. The last on an item holds.'),
  evaluation: evaluationSchema.nullable().describe('Null until every item is marked.'),
});
export type Sample = z.infer<typeof sampleSchema>;

export const marksByItem = (marks: readonly Mark[]): Map<number, Mark> =>
  new Map(marks.map((mark) => [mark.item, mark]));
