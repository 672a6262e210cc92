// From a reviewer's answer about a held bill, to what is saved.

import type { Reading } from '../records/reading.ts';
import { type ReadRecord, readRecord, recordFault } from '../records/record.ts';
import { decimal } from '../shared/decimal.ts';
import { hashOf } from '../shared/hash.ts';
import { Refusal } from '../shared/refusal.ts';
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
  const { template: changes = {}, lines, ...names } = correction;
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

  const template = draft.template && { ...draft.template, ...changes };
  if (!template || hashOf(template) === hashOf(draft.template)) {
    if (draft.lacks)
      throw new Refusal('invalid', `${draft.lacks} Point at what is missing, type the lines, or skip the document.`);
    return { template: draft.isNew ? template : undefined, finding: { verdict: 'as-proposed', confirmed: proposal } };
  }
  // One odd bill does not move a template that reads the others well. Only the names of products are added to it.
  const namesMore = draft.template && hashOf(template.products) !== hashOf(draft.template.products);
  const extended = namesMore ? { ...(draft.template as Template), products: template.products } : undefined;
  return { template: draft.isNew ? template : extended, finding: { verdict: 'as-pointed', template } };
}

export const draftIn = ({ lesson }: Pick<Reading, 'lesson'>): Draft | undefined =>
  lesson?.teaches === 'template' ? (lesson.draft as Draft) : undefined;
