import type { Choice, Item, ItemKind } from '../../../domain/review/item.ts';
import { periodName, words } from '../../format.ts';

const KINDS: Record<ItemKind, string> = {
  'possible-duplicate': 'Possible duplicate',
  conflict: 'Conflicting versions',
  overlap: 'Overlapping days',
  'unclear-unit': 'Unclear unit',
  'unknown-meter': 'Unknown meter',
  'outside-dates': "Outside the meter's dates",
  'true-up': 'Possible true-up',
  implausible: 'Implausible figure',
  'other-site': 'Sent from another site',
  'not-calculated': 'Could not be calculated',
  'no-factor': 'No emission factor',
  'unmatched-credit': 'Unmatched credit',
  allocation: 'Bills that span months',
  'new-layout': 'New layout',
};

export const kindName = (kind: string): string => KINDS[kind as ItemKind] ?? words(kind);

const CHOICES: Record<Choice, [name: string, meaning: string]> = {
  duplicate: ['It is a duplicate', 'The new record does not count.'],
  'keep-both': ['Keep both', 'They are separate, and add up.'],
  'keep-current': ['Keep the current', 'The new record does not count.'],
  'use-new': ['Use the new', 'It replaces what counts now.'],
  'link-accounts': ['Link the accounts', "From now on the second account's matching bills are copies."],
  'set-unit': ['Set the unit', 'The quantity counts in the unit that you give.'],
  reject: ['Reject', 'It does not count.'],
  ignore: ['Ignore this name', 'These records, and later ones with this name, do not count.'],
  accept: ['Accept', 'It counts as it is.'],
  cut: ["Count the meter's days", "Only the share that falls within the meter's dates counts."],
  replace: ['It replaces them', 'It is the whole use for these days.'],
  add: ['It adds to them', 'It is a difference, on top of what counts now.'],
  confirm: ['Confirm', 'The documents are read this way from now on.'],
  'map-to': ['It is a known meter', 'These records, and later ones with this name, count there.'],
  'add-meter': ['Add a meter', 'It joins the scope, and is expected every month.'],
  extend: ['Extend the meter', "The meter's dates widen to take the record in."],
  'accept-uncalculated': ['Accept without emissions', 'The approved version lists the gap.'],
  apply: ['Count it', 'It counts on its own dates.'],
  skip: ['Skip', 'The documents are set aside, and nothing in them counts.'],
};

export const choiceName = (choice: string): string => CHOICES[choice as Choice]?.[0] ?? words(choice);

export const meaningOf = (choice: string, { kind }: Pick<Item, 'kind'>): string =>
  choice === 'reject' && kind === 'unknown-meter'
    ? 'These records do not count. A later one with this name is asked about again.'
    : (CHOICES[choice as Choice]?.[1] ?? '');

export const monthsOf = ({ periods }: Pick<Item, 'periods'>): string =>
  [...new Set([...periods.slice(0, 1), ...periods.slice(-1)])].map(periodName).join(' to ');
