import { z } from 'zod';
import { personSchema } from '../shared/access.ts';
import { unitSchema } from '../shared/units.ts';

/** In the order in which they are applied. */
export const causeSchema = z.enum([
  'scope',
  'new-record',
  'estimate-replaced',
  'correction',
  'withdrawn',
  'method',
  'factor',
]);
export type Cause = z.infer<typeof causeSchema>;

export const changeSchema = z.object({
  id: z.string().describe('The same for the same change, whichever two views are compared.'),
  cause: causeSchema,
  meter: z.string(),
  site: z.string(),
  activity: z.string(),
  quantity: z.string().describe('The signed difference in what was consumed.'),
  unit: unitSchema,
  fedIn: z.string().optional().describe('The signed difference in what was fed to the grid.'),
  kgCo2e: z.string().nullable().describe('Scope 1 plus location-based Scope 2. Null where no factor applied.'),
  marketKgCo2e: z.string().optional().describe('Present on a change that moves only the market-based figure.'),
  sentence: z.string(),
  records: z.array(
    z.object({ id: z.number(), name: z.string(), document: z.string(), side: z.enum(['before', 'after']) }),
  ),
  reviewed: z.array(z.object({ by: personSchema, at: z.string(), choice: z.string(), reason: z.string() })),
});
export type Change = z.infer<typeof changeSchema>;
