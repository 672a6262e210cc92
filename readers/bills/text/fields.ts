// The values that name a bill: its number, account, meters and date.

import type { Anchor } from '../../../domain/bills/template.ts';
import { DATE, DATED, LABELS, NOT_OWN } from '../../vocabulary/documents.ts';
import { WAS_READ } from '../../vocabulary/metering.ts';
import type { Terms } from '../../vocabulary/terms.ts';
import { codeAt, isKind, otherOnLaterPage, textAt } from './anchors.ts';
import { type Bill, followsLabel, headingOf, isProse, labelOf, leadWordsOf } from './bill.ts';
import type { Dated, ValuedBill } from './notation.ts';
import type { Token } from './tokens.ts';

export interface Labelled {
  token: Token;
  anchor: Anchor;
}

const SHORTEST_CODE = 3;
const opensCell = (token: Token): boolean => token.row.tokens[token.index - 1]?.cell !== token.cell;

/** `reach` is how far under its heading a value may stand, in heights of type. */
function labelled(bill: Bill, labels: Terms, reach: number): Labelled[] {
  return bill.values.flatMap((token): Labelled[] => {
    if (!isKind(token, 'code') || textAt(token).length < SHORTEST_CODE) return [];
    const label = followsLabel(token) && labels.ending(labelOf(token));
    if (label) return [{ token, anchor: { label, side: 'after' } }];
    if (!opensCell(token)) return [];
    const { text, distance } = headingOf(token);
    const heading = distance <= reach && labels.ending(text);
    return heading ? [{ token, anchor: { label: heading, side: 'under' } }] : [];
  });
}

const contextOf = ({ token, anchor }: Labelled): string =>
  anchor.side === 'under'
    ? headingOf(token).text
    : opensCell(token)
      ? labelOf(token)
      : leadWordsOf(token).split(' ').slice(-6).join(' ');

/** A bill for many meters may give each its own number. Then the one that is the same throughout is the bill's. */
export function fieldOf(
  bill: Bill,
  field: 'invoice' | 'account' | 'corrects',
  manyMeters = false,
): Labelled | undefined {
  const isOwn = (found: Labelled): boolean =>
    field === 'corrects' || !(NOT_OWN.in(contextOf(found)) || LABELS.corrects[0]?.ending(labelOf(found.token)));
  for (const labels of LABELS[field]) {
    const own = labelled(bill, labels, 2).filter(isOwn);
    const found = own.find(({ token }) => !isProse(token.cell)) ?? own[0];
    if (!found || (manyMeters && otherOnLaterPage(bill, found.anchor))) continue;
    // An anchor takes the first value with its label, which may be one that was passed over here.
    const passedOver = labelled(bill, labels, 2).find(({ anchor }) => anchor.label === found.anchor.label) !== found;
    const whole = found.anchor.side === 'after' ? labelOf(found.token) : found.anchor.label;
    return passedOver && whole.length > found.anchor.label.length
      ? { ...found, anchor: { ...found.anchor, label: whole } }
      : found;
  }
  return undefined;
}

/** Every mention of a meter's serial number or, on a bill with none, of a supply point. */
export function meterTokens(bill: Bill): Token[] {
  for (const labels of LABELS.meter) {
    const found = labelled(bill, labels, 12).filter(
      // A number in a column of meters fills its cell.
      ({ token, anchor }) =>
        !/[.,]/.test(token.text) &&
        !WAS_READ.ending(labelOf(token)) &&
        (anchor.side === 'after' || token.cell.text === textAt(token)),
    );
    if (found.length > 0) return found.map(({ token }) => token);
  }
  return [];
}

export function dateLabelled({ dates }: ValuedBill, matches: (label: string) => unknown): Dated | undefined {
  return dates.find(({ token }) => {
    const { text, distance } = headingOf(token);
    const labels = [followsLabel(token) ? labelOf(token) : '', distance <= 2 ? text : ''];
    return labels.some((label) => matches(label) && !NOT_OWN.in(label));
  });
}

/** "Invoice no. 4410 dated 14 May 2026" */
function dateAfterNumber(bill: ValuedBill): Dated | undefined {
  const number = fieldOf(bill, 'invoice')?.token;
  const last = number && codeAt(number).at(-1);
  const [joint, next] = last ? last.row.tokens.slice(last.index + 1) : [];
  return joint && DATED.in(joint.folded) ? bill.dates.find(({ token }) => token === next) : undefined;
}

export const labelledIssueDate = (bill: ValuedBill): Dated | undefined =>
  dateLabelled(bill, (label) => LABELS.issued[0]?.ending(label)) ?? dateAfterNumber(bill);

export const issueDateOf = (bill: ValuedBill): Dated | undefined =>
  labelledIssueDate(bill) ?? dateLabelled(bill, (label) => DATE.ending(label) === label && label);
