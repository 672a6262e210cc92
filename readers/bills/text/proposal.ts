import type { Proposal } from '../../../domain/bills/proposal.ts';
import { anchorOf, codeAt, isKind, type ValueKind } from './anchors.ts';
import type { Applied } from './apply.ts';
import { type Bill, placeOf } from './bill.ts';
import { unitOf } from './quantities.ts';

const KINDS: ValueKind[] = ['code', 'date', 'quantity'];
const MOST_VALUES = 2000;

export function proposalOf(bill: Bill, applied: Applied, isNew: boolean): Proposal {
  const { template, account, invoice, records, proofs, totals, lacks, unknown, supplies } = applied;
  const marks = [...applied.marks, ...supplies.map(({ token }) => ['quantity', token] as const)].map(
    ([field, token]) => ({
      ...placeOf(isKind(token, 'code') && field !== 'quantity' ? codeAt(token) : [token]),
      text: token.text,
      field,
    }),
  );
  const values = bill.values.slice(0, MOST_VALUES).flatMap((token) => {
    const anchors = KINDS.filter((kind) => isKind(token, kind)).flatMap((kind) => {
      const anchor = anchorOf(bill, token, kind);
      return anchor ? [[kind, anchor]] : [];
    });
    return anchors.length > 0
      ? [{ ...placeOf([token]), text: token.text, unit: unitOf(token), anchors: Object.fromEntries(anchors) }]
      : [];
  });
  return {
    template,
    isNew,
    pages: bill.rows.at(-1)?.page.number ?? 1,
    scanned: bill.scanned,
    supplier: template.supplier,
    account,
    invoice,
    records,
    proofs: [...proofs, ...totals.map((label) => `The lines add up to "${label}" to the cent.`)],
    cost: applied.cost,
    currency: applied.currency,
    doubts: [...applied.misfits, ...applied.doubts.map(({ message }) => message)],
    questions: applied.doubts
      .filter(({ message }) => message !== lacks)
      .map(({ candidates, ...doubt }) => ({
        ...doubt,
        candidates: candidates.map((token) => ({ ...placeOf([token]), text: token.text })),
      })),
    lacks: lacks ?? applied.misfits[0],
    unknown,
    marks,
    values,
  };
}
