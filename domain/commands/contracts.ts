import { z } from 'zod';
import { contractSchema } from '../contract/contract.ts';
import { periodSchema } from '../days.ts';
import { reasonSchema } from './fields.ts';

const id = contractSchema.shape.id;

export const contractCommands = {
  'add-contract': z.object({
    contract: contractSchema,
    reread: z.boolean().optional().describe('Also read again the files that earlier versions read.'),
  }),
  'retire-contract': z.object({ id }),
  'set-control-total': z.object({
    contract: id,
    period: periodSchema,
    total: z
      .string()
      .regex(/^-?\d{1,15}(\.\d{1,9})?$/, 'must be a plain decimal such as 11900.50')
      .nullable()
      .describe('It must agree to its last decimal place. Null takes an earlier one back.'),
    unit: z.string().trim().min(1).max(30).optional().describe('Unless the contract names a column to add up.'),
    source: reasonSchema.describe('Where it came from, such as the finance system.'),
  }),
};
