import { createContext, use } from 'react';
import type { Session } from '../api/routes/sessions.ts';
import { may, type Permission, type User } from '../domain/shared/access.ts';

/** Who is shown something. The API decides who may do it. */
export interface Audience {
  permission?: Permission;
  allSites?: true;
}

export const SessionContext = createContext<Session | null>(null);
export const useSession = (): Session => use(SessionContext) as Session;

export const isFor = (user: User, { permission = 'read-figures', allSites }: Audience): boolean =>
  may(user, permission) && (!allSites || user.sites === null);

/** Whether to offer something: `useMay('own', 'all-sites')`. */
export const useMay = (permission: Audience['permission'], sites?: 'all-sites'): boolean =>
  isFor(useSession().user, { permission, allSites: sites && true });
