// What pointing at a value on the page changes in a template, for the app and the command line alike.
import { groupsOf } from '../shared/collections.ts';
import type { Proposal } from './proposal.ts';
import type { Anchor, Changes, Template } from './template.ts';

export type Field = Proposal['marks'][number]['field'];
export type Value = Proposal['values'][number];
/** A field to fill, or one more quantity, as for a bill that prints its bands and no total. */
export type Target = Field | 'another-quantity';

const isQuantity = (target: Target): target is 'quantity' | 'another-quantity' => target.endsWith('quantity');

export const anchorFor = (target: Target, { anchors }: Value): Anchor | undefined =>
  anchors[isQuantity(target) ? 'quantity' : target === 'start' || target === 'end' ? 'date' : 'code'];

const keyOf = ({ label, side, nth = 1 }: Anchor): string => `${side} ${nth} ${label.toLowerCase()}`;

/** An anchor that the template has twice. Two anchors that lead to one figure show only on a bill. */
export const repeatedAnchorIn = ({ quantities }: Pick<Template, 'quantities'>): Anchor | undefined =>
  groupsOf(quantities, keyOf).find((same) => same.length > 1)?.[0];

export function pointedAt(template: Template, target: Target, value: Value): Changes {
  const anchor = anchorFor(target, value);
  if (!anchor) return {};
  if (!isQuantity(target)) return { fields: { ...template.fields, [target]: anchor } };
  const kept = target === 'quantity' ? [] : template.quantities.filter((each) => keyOf(each) !== keyOf(anchor));
  return {
    holds: template.holds === 'nothing' ? 'metered' : template.holds,
    quantities: [...kept, { ...anchor, unit: value.unit }],
  };
}
