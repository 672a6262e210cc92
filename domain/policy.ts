import { z } from 'zod';
import { isTimeZone } from './days.ts';
import { Refusal } from './refusal.ts';

const POLICY_VALUES = {
  allocation: z.enum(['days']),
  organisation: z.string().trim().min(1).max(200),
  'time-zone': z.string().refine(isTimeZone, 'must be a time zone such as Australia/Adelaide'),
  'year-start': z.string().regex(/^([1-9]|1[0-2])$/, 'must be a month from 1 to 12'),
};

export type PolicyName = keyof typeof POLICY_VALUES;
export const policyNameSchema = z.enum(Object.keys(POLICY_VALUES) as [PolicyName]);

/** What the organisation has agreed. Nothing is agreed by default. */
export type Policies = { [Name in PolicyName]?: z.infer<(typeof POLICY_VALUES)[Name]> };

/** Whether a change to this policy can move a figure. */
export const movesFigures = (name: PolicyName): boolean => name === 'allocation';

export const timeZoneOf = (policies: Policies): string => policies['time-zone'] ?? 'UTC';

export function policyValue(name: PolicyName, value: string): string {
  const parsed = POLICY_VALUES[name].safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Refusal('invalid', `"${value}" is no value for ${name}: ${parsed.error.issues[0]?.message}.`);
}
