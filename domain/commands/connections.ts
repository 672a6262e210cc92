import { z } from 'zod';
import { connectionNameSchema, destinationSettingsSchema, sourceSettingsSchema } from '../connections.ts';
import { periodSchema } from '../days.ts';
import { reasonSchema } from './fields.ts';

const name = connectionNameSchema;
const replace = z.boolean().default(false).describe('Allows the settings of an existing one to be replaced.');

export const connectionCommands = {
  'set-source': z.object({ name, settings: sourceSettingsSchema, replace }),
  'remove-source': z.object({ name }),
  'sync-sources': z.object({
    source: name.optional().describe('Without it, every source is synced.'),
    acceptRemovals: z
      .boolean()
      .optional()
      .describe('Confirms that the source has really lost all or most of its files.'),
  }),
  'answer-removals': z.object({
    removals: z.array(z.number().int()).min(1).max(20_000),
    choice: z.enum(['withdraw', 'keep']),
    reason: reasonSchema,
  }),
  'set-destination': z.object({ name, settings: destinationSettingsSchema, replace }),
  'remove-destination': z.object({ name }),
  'hand-off': z.object({
    period: periodSchema,
    destination: name,
    version: z.number().int().min(1).optional().describe('If given, it must be the last approved version.'),
    checkOnly: z.boolean().optional(),
  }),
};
