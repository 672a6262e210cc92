import { z } from 'zod';
import { templateSchema } from '../template.ts';
import { reasonSchema, sha256Schema } from './fields.ts';

export const layoutCommands = {
  'add-template': z.object({ template: templateSchema }),
  'overrule-skip': z.object({ document: sha256Schema, reason: reasonSchema }),
};
