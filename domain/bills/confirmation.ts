// From a reviewer's answer about a held bill, to what is saved.

import type { Reading } from '../records/reading.ts';
import { type ReadRecord, readRecord, recordFault } from '../records/record.ts';
import { unique } from '../shared/collections.ts';
import { decimal } from '../shared/decimal.ts';
import { hashOf } from '../shared/hash.ts';
import { Refusal } from '../shared/refusal.ts';
import { aboutOneBill, isLasting, requireSettled } from './doubts.ts';
import { repeatedAnchorIn } from './pointing.ts';
import type { Correction, Draft, Template, TypedLine } from './template.ts';
import type { Confirmed, Finding } from './verdict.ts';

export interface Confirmation {
  /** Saved for every document of the layout. */
  template?: Template;
  finding: Finding;
}

function typedRecord({ quantity, unit, ...line }: TypedLine, index: number, named: Partial<ReadRecord>): ReadRecord {
  const record = readRecord({
    ...named,
    ...line,
    basis: 'bill',
    original: { quantity: decimal(quantity), unit },
    line: named.invoice && String(index + 1),
    place: { row: index + 1, text: 'Typed by the reviewer' },
  });
  const fault = recordFault(record);
  if (fault) throw new Refusal('invalid', `Line ${index + 1} cannot count: ${fault}.`);
  if (!record.unit) throw new Refusal('invalid', `Line ${index + 1}: "${unit}" is not a known unit.`);
  return record;
}

export function confirmationOf(proposal: Confirmed, draft: Draft, correction: Correction): Confirmation {
  const { template: changes = {}, lines, accept = [], wholeLayout, ...names } = correction;
  if (lines) {
    // Typing shows that the draft misreads the layout, so it is not saved.
    const { corrects = proposal.records[0]?.corrects, account = proposal.account, invoice = proposal.invoice } = names;
    const supplier = changes.supplier ?? proposal.supplier;
    const records = lines.map((line, index) => typedRecord(line, index, { supplier, account, invoice, corrects }));
    return {
      finding: { verdict: 'as-typed', confirmed: { kind: proposal.kind, supplier, account, invoice, records } },
    };
  }
  if (Object.keys(names).length > 0)
    throw new Refusal(
      'invalid',
      'A typed invoice, account or corrected invoice goes with typed lines. Otherwise point at it under template.fields.',
    );
  if (!draft.template && Object.keys(changes).length > 0)
    throw new Refusal('invalid', 'An e-invoice has no template. Correct it with typed lines.');

  const before = draft.template;
  const changed = before && { ...before, ...changes };
  const isCorrected = changed !== undefined && hashOf(changed) !== hashOf(before);
  // The doubts of a corrected proposal show only on the page, where the API has tried it.
  if (isCorrected) requireCountedOnce(changed);
  else requireSettled(draft, accept);
  const asProposed: Finding = { verdict: 'as-proposed', confirmed: proposal };
  if (!before || !changed) return { finding: asProposed };

  const accepted = changed.accepted && unique([...changed.accepted, ...accept.filter(isLasting)]);
  const template = { ...changed, accepted };
  // One odd bill does not move a template that reads the others well. Only products and answers are added to it.
  const saved = draft.isNew || wholeLayout ? template : { ...before, products: template.products, accepted };
  return {
    template: draft.isNew || hashOf(saved) !== hashOf(before) ? saved : undefined,
    finding: isCorrected ? { verdict: 'as-pointed', template } : asProposed,
  };
}

export function requireCountedOnce(template: Template): void {
  const repeated = repeatedAnchorIn(template);
  if (repeated)
    throw new Refusal(
      'invalid',
      `The quantity ${repeated.side} "${repeated.label}" is listed twice, so it would count twice.`,
    );
}

/** The reviewer names the document that they looked at, unless it was the first. */
export function shownAmong<T extends { sha256: string; name: string }>(waiting: readonly T[], value?: string): T {
  const shown = value ? waiting.find(({ sha256, name }) => sha256 === value || name === value) : waiting[0];
  if (!shown) throw new Refusal('not-found', `No document called "${value}" waits on this item.`);
  return shown;
}

/** An e-invoice's doubts are each about that invoice alone. */
export function draftIn({ toConfirm, doubts = [] }: Pick<Reading, 'toConfirm' | 'doubts'>): Draft | undefined {
  return toConfirm?.kind === 'template'
    ? { doubts: doubts.map(aboutOneBill), ...(toConfirm.draft as Draft) }
    : undefined;
}
