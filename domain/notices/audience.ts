// A notice was written for the sites that its reader had then. What they are shown follows the sites they have now.
import type { Meter } from '../meters/meter.ts';
import { seesSite, type User } from '../shared/access.ts';
import { nameKey } from '../shared/names.ts';
import { missingDataText, type Notice } from './notices.ts';

type Told = Omit<Notice, 'key'>;

/** Only a chase for missing data is about particular sites. Every other notice speaks of the whole organisation. */
export function noticesFor<T extends Told>(user: User, notices: readonly T[], meters: readonly Meter[]): T[] {
  if (user.sites === null) return [...notices];
  const seen = new Set(meters.filter(({ site }) => seesSite(user, site)).map(({ meter }) => nameKey(meter)));
  return notices.flatMap((notice) => {
    const lacking = notice.lacking?.filter(({ meter }) => seen.has(nameKey(meter))) ?? [];
    if (!notice.period || lacking.length === 0) return [];
    return { ...notice, lacking, text: missingDataText(notice.period, lacking) };
  });
}

/** Whether a message that was written for someone with these sites may still be sent. */
export const isStillFor = (user: User | undefined, sites: User['sites']): boolean =>
  Boolean(user?.active && (user.sites === null || sites?.every((site) => seesSite(user, site))));
