import { z } from 'zod';
import { decimal } from './decimal.ts';

export const reasonSchema = z.string().trim().min(1, 'must not be empty').max(2000);
export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits');
export const quantitySchema = z
  .string()
  .regex(/^-?\d{1,15}(\.\d{1,20})?$/, 'must be a plain decimal such as 11900.5')
  .overwrite((text) => (/^-?\d+(\.\d+)?$/.test(text) ? decimal(text) : text));
