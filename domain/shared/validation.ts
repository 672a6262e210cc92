import type { ZodType } from 'zod';
import { Refusal } from './refusal.ts';

export function validated<T>(schema: ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? 'is required' : undefined) });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 20).map(({ path, message }) => ({ path: path.join('.'), message }));
  throw new Refusal('invalid', issues.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('; '), {
    issues,
  });
}
