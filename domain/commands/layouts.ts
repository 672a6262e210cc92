import { z } from 'zod';
import { templateSchema } from '../template.ts';

export const layoutCommands = { 'add-template': z.object({ template: templateSchema }) };
