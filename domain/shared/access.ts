import { z } from 'zod';
import { nameKey } from './names.ts';
import { Refusal } from './refusal.ts';

export const roleSchema = z.enum(['viewer', 'contributor', 'reviewer', 'owner', 'auditor', 'admin']);
export type Role = z.infer<typeof roleSchema>;

/** How a person is named on what they did. */
export const personSchema = z.object({ id: z.number(), email: z.string(), name: z.string() });
export const signOffSchema = z.object({ by: personSchema, at: z.string() });
export type Person = z.infer<typeof personSchema>;

export const userSchema = personSchema.extend({
  role: roleSchema,
  sites: z.array(z.string()).nullable().describe('The sites that the user is limited to, or null for all.'),
  active: z.boolean(),
});
export type User = z.infer<typeof userSchema>;

const HOLDERS = {
  'read-figures': ['viewer', 'contributor', 'reviewer', 'owner', 'auditor', 'admin'],
  'read-evidence': ['contributor', 'reviewer', 'owner', 'auditor', 'admin'],
  'read-settings': ['auditor', 'admin'],
  audit: ['auditor', 'admin'],
  'support-audit': ['reviewer', 'owner', 'auditor', 'admin'],
  upload: ['contributor', 'reviewer', 'owner', 'admin'],
  review: ['reviewer', 'owner', 'admin'],
  own: ['owner', 'admin'],
  administer: ['admin'],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof HOLDERS;

export const holdersOf = (permission: Permission): readonly Role[] => HOLDERS[permission];
export const may = (user: User, permission: Permission): boolean =>
  user.active && holdersOf(permission).includes(user.role);

export const personOf = ({ id, email, name }: Person): Person => ({ id, email, name });

export const seesSite = (user: User, site: string): boolean =>
  user.sites === null || user.sites.some((own) => nameKey(own) === nameKey(site));

export function requirePermission(user: User, permission: Permission): void {
  if (may(user, permission)) return;
  const roles = holdersOf(permission).join(', ');
  throw new Refusal('forbidden', `This needs one of these roles: ${roles}. Your role is ${user.role}.`);
}

export function requireAllSites(user: User): void {
  if (user.sites !== null) throw new Refusal('forbidden', 'This needs access to all sites.');
}

/** Whether this user could stand on the other side of a sign-off. */
export const canSignOff = (user: User): boolean => may(user, 'review') && user.sites === null;
