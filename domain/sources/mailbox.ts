// A mailbox as a source: each message is a file.
import type { ListedFile, Listing } from './sync.ts';

export interface ListedMail {
  key: string;
  from: string;
  subject: string;
  /** When it arrived, as an ISO instant. */
  at: string;
  size?: number;
}

/** A domain stands for its subdomains too. */
export function isKnownSender(address: string, senders: readonly string[]): boolean {
  const from = address.toLowerCase();
  const isFrom = (sender: string): boolean =>
    sender.includes('@') ? from === sender : from.endsWith(`@${sender}`) || from.endsWith(`.${sender}`);
  return senders.length === 0 || senders.some(isFrom);
}

/** A message never changes, so its key says whether it has been fetched. Graph gives no size, and 0 means unfinished. */
export const fileOfMail = ({ key, subject, at, size }: Omit<ListedMail, 'from'>): ListedFile => ({
  key,
  name: `${`${at.slice(0, 10)} ${subject.replace(/[\s\p{Cc}/\\]+/gu, ' ').slice(0, 100)}`.trim()}.eml`,
  size: size || 1,
  stamp: '',
});

/** Oldest first, so that a correction is read after what it corrects. */
export function listingOfMail(mails: readonly ListedMail[], senders: readonly string[]): Listing {
  const inOrder = mails.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const strangers = inOrder.filter(({ from }) => !isKnownSender(from, senders)).reverse();
  return {
    files: inOrder.filter(({ from }) => isKnownSender(from, senders)).map(fileOfMail),
    passedOver: [...new Set(strangers.map(({ from }) => `mail from ${from.slice(0, 200) || 'no address'}`))],
    arrivalsOnly: true,
  };
}
