// Single sign-on lets in only people whom an admin has added.
import type { User } from './access.ts';

/** A person's account at the provider. Its subject never changes, though its address may. */
export interface Account {
  issuer: string;
  subject: string;
}

export interface Identity extends Account {
  /** Only if the provider vouches for it. */
  email: string | undefined;
}

export interface Provider {
  /** Where to send the browser, and what it must hold until it is back. */
  begin(returnUrl: string): Promise<{ url: string; proof: string }>;
  finish(arrivedAt: URL, proof: string): Promise<Identity>;
}

/** The browser is told only the key, so that no link can put words on the sign-in page. */
export const SIGN_ON_FAULTS = {
  failed: 'The sign-in was cancelled, took too long or could not be checked. Try again.',
  'not-invited': 'That account has no access to Closebook. Ask an admin to invite you.',
  unverified: 'Your provider does not vouch for your email address. Ask an admin for a sign-in link, and open that.',
  'other-account':
    'That address belongs to someone who signs in with another account. Ask an admin for a sign-in link.',
  'account-taken': 'That account belongs to another person in Closebook. Sign in with your own.',
  'stale-link': 'The link has been used, has expired or was replaced. Ask an admin for a new one.',
} as const;
export type SignOnFault = keyof typeof SIGN_ON_FAULTS;

export interface Candidates {
  /** Who has signed in with this account before. */
  known: User | undefined;
  /** Whose one-time link was opened. Null where the link is no longer good. */
  invited: User | null | undefined;
  /** Who has the account's address, and whether they have another account at this provider. */
  addressed: { user: User; hasAccount: boolean } | undefined;
}

/** An address finds a person only once: it may later be given to a newcomer. */
export function whoSignsOn({ email }: Identity, { known, invited, addressed }: Candidates): User | SignOnFault {
  if (invited === null) return 'stale-link';
  if (invited) return known && known.id !== invited.id ? 'account-taken' : invited;
  if (known) return known.active ? known : 'not-invited';
  if (!email) return 'unverified';
  if (!addressed?.user.active) return 'not-invited';
  return addressed.hasAccount ? 'other-account' : addressed.user;
}

/** An admin needs a way in when the provider fails, and an auditor is seldom in the company's directory. */
export const mayUsePassword = ({ role }: User, singleSignOn: boolean): boolean =>
  !singleSignOn || role === 'admin' || role === 'auditor';
