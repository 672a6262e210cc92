// Only what the server would accept is offered.
import type { Choice, Item } from '../../../domain/review/item.ts';

/** These change the scope, which takes access to all sites. */
const FOR_ALL_SITES: readonly string[] = [
  'map-to',
  'add-meter',
  'ignore',
  'extend',
  'link-accounts',
] satisfies Choice[];

export const sharedSuggestions = ([first, ...rest]: readonly Item[]): string[] =>
  (first?.suggestions ?? []).filter((value) => rest.every(({ suggestions }) => suggestions?.includes(value)));

/** The choices that fit all of these items. A layout is confirmed on a screen of its own. */
export const offeredChoices = (items: readonly [Item, ...Item[]], everySite: boolean): string[] =>
  items[0].choices.filter(
    (choice) =>
      choice !== 'confirm' &&
      (everySite || !FOR_ALL_SITES.includes(choice)) &&
      (choice !== 'set-unit' || sharedSuggestions(items).length > 0) &&
      items.every((item) => item.choices.includes(choice)),
  );
