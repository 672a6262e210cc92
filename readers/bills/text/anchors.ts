// Finding a value again on the next bill, by the words beside it.
import type { Anchor } from '../../../domain/bills/template.ts';
import { fold } from '../../vocabulary/terms.ts';
import { type Bill, followsLabel, headingOf, labelOf } from './bill.ts';
import { heightOf, overlapOf } from './sheet.ts';
import type { Token } from './tokens.ts';

export type ValueKind = 'code' | 'date' | 'quantity';

const IS_KIND: Record<ValueKind, (token: Token) => boolean> = {
  code: ({ kind, money, unit, text }) =>
    kind === 'code' || (kind === 'number' && !money && !unit && !/[.,]\d\d?$/.test(text)),
  date: ({ kind }) => kind === 'date',
  quantity: ({ kind, money, unit }) => kind === 'number' && !money && unit !== 'days' && unit !== 'other',
};

export const isKind = (token: Token, kind: ValueKind): boolean => IS_KIND[kind](token);

/** An identifier may be printed in groups: "1 23 4 567". */
export function codeAt(token: Token): [Token, ...Token[]] {
  const parts: [Token, ...Token[]] = [token];
  for (const next of token.row.tokens.slice(token.index + 1)) {
    if (next.cell !== token.cell || next.kind !== 'number' || !IS_KIND.code(next) || /\d{5}/.test(next.text)) break;
    parts.push(next);
  }
  return parts;
}

export const textAt = (token: Token): string =>
  codeAt(token)
    .map(({ text }) => text)
    .join(' ');

const endsWith = (text: string, label: string): boolean => text === label || text.endsWith(` ${label}`);

function bearers(bill: Bill, { label, side }: Anchor, kind: ValueKind): Token[] {
  const wanted = fold(label);
  return bill.values.filter(
    (token) =>
      isKind(token, kind) &&
      (side === 'after'
        ? endsWith(labelOf(token), wanted) && (kind !== 'code' || followsLabel(token))
        : endsWith(headingOf(token).text, wanted)),
  );
}

/** The value, or what is wrong. An identifier is the first with the label; a figure must be the only one. */
export function locate(bill: Bill, anchor: Anchor, kind: ValueKind): Token | string {
  const found = bearers(bill, anchor, kind);
  const where = `${anchor.side} "${anchor.label}"`;
  const token = found[(anchor.nth ?? 1) - 1];
  if (!token) return `nothing stands ${where}`;
  if (anchor.of && anchor.of !== found.length)
    return `${found.length} values stand ${where}, where the template has ${anchor.of}`;
  const rival = kind !== 'code' && !anchor.nth && found.find(({ text }) => text !== token.text);
  return rival ? `both ${token.text} and ${rival.text} stand ${where}` : token;
}

/** Another identifier in the very same place on a later page. */
export function otherOnLaterPage(bill: Bill, anchor: Anchor): Token | undefined {
  const found = bearers(bill, anchor, 'code');
  const first = found[(anchor.nth ?? 1) - 1];
  const isLevel = (a: Token, b: Token): boolean => Math.abs(a.top - b.top) < heightOf(a) && overlapOf(a, b) > 0;
  return (
    first &&
    found.find((other) => other.row.page !== first.row.page && isLevel(first, other) && textAt(other) !== textAt(first))
  );
}

/** The plainest anchor that leads back to this token. */
export function anchorOf(bill: Bill, token: Token, kind: ValueKind): Anchor | undefined {
  const options: Anchor[] = [
    { label: labelOf(token), side: 'after' },
    { label: headingOf(token).text, side: 'under' },
  ];
  if (!followsLabel(token)) options.reverse();
  const leading = options
    .filter(({ label }) => label)
    .map((anchor) => ({ anchor, found: bearers(bill, anchor, kind) }))
    .filter(({ found }) => found.includes(token));
  const plain = leading.find(({ found }) => found.every(({ text }) => text === token.text));
  const [first] = leading;
  if (plain || !first) return plain?.anchor;
  const nth = first.found.indexOf(token) + 1;
  return { ...first.anchor, nth, ...(kind === 'quantity' ? { of: first.found.length } : {}) };
}
