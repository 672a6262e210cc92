// From a document's words to its outcome: read by a template, skipped, or held with a proposal.

import type { Draft, StoredTemplate } from '../../../domain/bills/template.ts';
import type { Reading } from '../../../domain/records/reading.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { hashOf } from '../../../domain/shared/hash.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { type Applied, applyTemplate, recognises } from './apply.ts';
import type { Bill } from './bill.ts';
import { isUnderstood, mayHoldConsumption, namesEnergyUnit, type Title, titleOf } from './classify.ts';
import { billDoubt, type PlacedDoubt, withoutPlaces } from './doubts.ts';
import { draftFor } from './draft.ts';
import { isProven } from './support.ts';

/** A reading, whose reader is named only where it is a template or a person. */
export type BillReading = Omit<Reading, 'reader'> & { reader?: string };

const MOST_WORDS = 1500;

const NO_BILL: Partial<Record<Title, string>> = {
  'purchase-order': 'It is an order. What was delivered counts from the invoice.',
  quote: 'It is a quotation, not a bill.',
  remittance: 'It is advice of a payment, not a bill.',
  statement: 'It is a statement of account. The invoices that it lists count by themselves.',
  instalment: 'It asks for an instalment and bills no consumption, which counts from the bill that settles it.',
  history: 'It is a history of earlier bills, which count by themselves.',
};

export function readingOf({ template, account, invoice, records, cost, currency }: Applied): BillReading {
  const kind =
    template.kind === 'credit'
      ? 'credit-note'
      : records.length > 0 || template.holds === 'metered'
        ? 'energy-invoice'
        : 'other-invoice';
  return {
    outcome: 'parsed',
    kind,
    supplier: template.supplier,
    account,
    invoice,
    cost,
    currency,
    records,
    problems: [],
  };
}

function held(bill: Bill, applied: Applied, opening: string, isNew: boolean): BillReading {
  const { doubts, template } = applied;
  // Bills that a template holds for doubts about their layout are settled by one answer.
  const ofLayout = doubts.every(({ lasting }) => lasting) ? hashOf(doubts.map(({ id }) => id)).slice(0, 6) : undefined;
  const draft: Draft = {
    template,
    isNew,
    lacks: applied.lacks,
    doubts: doubts.map(withoutPlaces),
    words: unique(bill.folded.split(' ')).slice(0, MOST_WORDS).join(' '),
  };
  return {
    ...readingOf(applied),
    outcome: 'needs-review',
    problems: [opening, ...doubts.map(({ message }) => message)].map((message) => ({ message })),
    doubts: doubts.map(({ about, message }) => ({ about, message })),
    layout: isNew ? template.id : ofLayout && `${template.id} ${ofLayout}`,
    toConfirm: { kind: 'template', draft },
  };
}

export interface Attempt {
  reading?: BillReading;
  applied?: Applied;
  /** Whether arithmetic confirms the quantities, so that it matters little how the text was made. */
  proven?: boolean;
  /** Why the nearest template does not fit. */
  changed?: string;
}

/** A template that counts a figure twice is wrong for every bill, so its correction replaces it. */
export const savesTemplate = (byTemplate: Applied | undefined): boolean => !byTemplate || Boolean(byTemplate.doubled);

const nameOf = ({ id, version }: StoredTemplate): string => `template:${id}@${version}`;
const figuresOf = ({ records }: Applied): string =>
  hashOf(records.map(({ place: _, cost: __, currency: ___, ...record }) => record));

/** The templates that recognise a bill most closely and find their fields on it decide it. */
export function byTemplates(bill: Bill, templates: readonly StoredTemplate[]): Attempt {
  const known = templates.filter((template) => recognises(template, bill));
  const title = known.length > 0 ? titleOf(bill) : undefined;
  const kind = title === 'credit' ? 'credit' : 'invoice';
  const isOther = title !== undefined && title !== 'invoice' && title !== 'credit';
  const tried = known
    // Some utilities call their bills statements, and a reviewer may have said that an untitled layout is a credit.
    .filter((template) =>
      isOther
        ? template.holds === 'metered' && title === 'statement'
        : template.kind === kind || (template.kind === 'credit' && !title),
    )
    .map((stored) => {
      const { version: _, ...template } = stored;
      return { stored, applied: applyTemplate(bill, template) };
    });
  const fitting = tried.filter(
    ({ applied }) => applied.misfits.length === 0 && !applied.stray && !(isOther && applied.lacks),
  );
  const sound = fitting.filter(({ applied }) => applied.doubts.length === 0);
  const chosen = sound.at(-1) ?? fitting.toSorted((a, b) => a.applied.doubts.length - b.applied.doubts.length)[0];
  if (!chosen) {
    const [nearest] = tried;
    return {
      changed:
        nearest && !isOther
          ? `It differs from the template ${nearest.stored.id}. ${[...nearest.applied.misfits, nearest.applied.stray ?? []].flat().join(' ')}`
          : undefined,
    };
  }
  const { stored } = chosen;
  const disagree = sound.some((other) => figuresOf(other.applied) !== figuresOf(chosen.applied));
  const doubts: PlacedDoubt[] = disagree
    ? [billDoubt('quantity', `The templates ${listed(sound.map((each) => each.stored.id))} read it differently.`)]
    : chosen.applied.doubts;
  const applied = { ...chosen.applied, doubts };
  const reading =
    doubts.length === 0
      ? readingOf(applied)
      : held(bill, applied, `It does not pass the checks of the template ${stored.id}.`, savesTemplate(applied));
  return {
    reading: { ...reading, reader: nameOf(stored) },
    applied,
    proven: isProven(applied),
  };
}

const skipped = (kind: string, message: string): BillReading => ({
  outcome: 'skipped',
  kind,
  records: [],
  problems: [{ message }],
});

/** A layout that no template reads. `insist` is set where a person has overruled a skip. */
export function atFirstSight(bill: Bill, { changed, insist }: { changed?: string; insist: boolean }): BillReading {
  const title = titleOf(bill);
  const reason = title && NO_BILL[title];
  if (!insist && !changed && !mayHoldConsumption(bill) && isUnderstood(bill)) {
    const kind = title === 'invoice' || title === 'credit' ? 'other-invoice' : (title ?? 'other');
    return skipped(kind, reason ?? 'It names no energy, fuel or gas.');
  }
  const applied = draftFor(bill, title);
  if (!insist && reason && !looksBilled(bill, title, applied)) return skipped(title, reason);
  const opening =
    changed ??
    (title === 'delivery-note'
      ? 'It is a delivery note. Skip it if its invoice will be imported too.'
      : 'This layout is new.');
  return held(bill, applied, opening, true);
}

/** Whether a document with another title is a bill all the same. */
function looksBilled(bill: Bill, title: Title, { checks, supplies, template, doubts }: Applied): boolean {
  if (title === 'history') return checks.includes('charges');
  if (title === 'instalment') return isProven({ checks });
  if (title === 'statement')
    return (
      supplies.length > 0 ||
      namesEnergyUnit(bill) ||
      (template.holds === 'deliveries' &&
        doubts.length > 0 &&
        bill.values.some(({ unit }) => unit && unit !== 'days' && unit !== 'other'))
    );
  return checks.includes('readings') || (supplies.length > 0 && template.fields.invoice !== undefined);
}
