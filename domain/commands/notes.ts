import { z } from 'zod';
import { periodSchema } from '../days.ts';
import { reasonSchema } from './fields.ts';

const view = z.union([z.literal('latest'), z.number().int().min(1)], 'must be a version number or "latest"');

export const noteCommands = {
  'add-note': z.object({
    period: periodSchema,
    change: z.string().max(100).describe('Its id in the explanation between these two views.'),
    from: view,
    to: view.default('latest'),
    text: reasonSchema,
  }),
};
