// From an e-invoice to its outcome. It counts unattended unless its sums fail or its meaning is in doubt.

import type { Draft } from '../../../domain/bills/template.ts';
import type { Doubt } from '../../../domain/records/reading.ts';
import { type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { abs, isNegative, negate, plus, round, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { quoted, Unreadable } from '../../reader.ts';
import { LABELS, MONEY_ONLY } from '../../vocabulary/documents.ts';
import { type EarlierInvoice, linkTo, relationTo, unclearRelation } from '../../vocabulary/earlier-invoice.ts';
import { SUPPLIES } from '../../vocabulary/energy.ts';
import { codeAfter } from '../../vocabulary/labels.ts';
import { productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import type { BillReading } from '../text/read.ts';
import { costsOf } from './costs.ts';
import { measuredLines } from './lines.ts';
import type { EInvoice } from './syntax.ts';
import { type Total, totalsOf } from './totals.ts';

function sumFaults({ lines, totals }: EInvoice): string[] {
  const added = round(sum(lines.map((line) => line.amount ?? '0')), 2);
  const gross = totals.net && round(plus(totals.net, totals.tax ?? '0'), 2);
  const grosses = gross ? [gross, plus(gross, totals.rounding ?? '0')] : [];
  return [
    totals.lines &&
      added !== round(totals.lines, 2) &&
      `Its lines add up to ${added}, but it gives their total as ${totals.lines}.`,
    gross &&
      totals.gross &&
      !grosses.includes(round(totals.gross, 2)) &&
      `Its net total and tax add up to ${gross}, but it gives its total as ${totals.gross}.`,
  ].filter((fault) => typeof fault === 'string');
}

/** An ordinary invoice may name the part payments that it settles, and replaces none of them. */
function earlierInvoice({ preceding, notes, type, number }: EInvoice): EarlierInvoice | undefined {
  const sentences = notes.flatMap((note) => note.split(/(?<=\d)[.;] /));
  const named = [...preceding, ...sentences.flatMap((text) => codeAfter(text, LABELS.corrects) ?? [])]
    .filter((invoice) => invoice !== number)
    .map((invoice) => ({ invoice, relation: relationTo(invoice, notes) }));
  const meant = named.find(({ relation }) => relation !== 'mentions') ?? named[0];
  if (!meant || (type.effect !== 'replaces' && type.effect !== 'adds')) return meant;
  return { invoice: preceding[0] ?? meant.invoice, relation: type.effect };
}

function recordsOf(invoice: EInvoice, totals: readonly Total[], doubts: Doubt[]): ReadRecord[] {
  const { supplier, account, number, currency } = invoice;
  const isCredit = invoice.type.effect === 'credits';
  const earlier = earlierInvoice(invoice);
  const costs = costsOf(totals, invoice);
  const takesBack = earlier !== undefined && totals.some((each) => isNegative(each.quantity));
  return totals.map((total, index) => {
    const { line, quantity: written, span } = total;
    const day = invoice.delivered ?? invoice.issued;
    const message = `It gives no period for ${amount(abs(written), line.unit)}, so the proposal covers one day.`;
    if (!span) doubts.push({ about: 'dates', message });
    const days = span ?? (day && { start: day, end: day });
    const fault = days ? spanFault(days) : 'it has no dates';
    if (!days || fault) throw new Unreadable(`The line ${quoted(line.name)} cannot count: ${fault}.`);
    // Energy fed in is printed with either sign, so it is taken back where the invoice as a whole takes back.
    const quantity = isCredit || (line.direction === 'fed-in' && takesBack) ? negate(written) : written;
    if (earlier?.relation === 'unclear' && !isNegative(quantity))
      doubts.push({ about: 'invoice', message: unclearRelation(earlier.invoice) });
    const cost = costs.get(total);
    return readRecord({
      meter: line.meter,
      activity: line.activity,
      direction: line.direction,
      basis: 'bill',
      ...days,
      original: { quantity, unit: line.unit },
      quality: total.isEstimate ? 'estimated' : 'actual',
      supplier,
      account,
      invoice: number,
      line: String(index + 1),
      ...linkTo(earlier, quantity),
      ...(cost && { cost: isCredit ? negate(cost) : cost, currency }),
      place: { path: line.path, text: line.name.slice(0, 200) },
    });
  });
}

/** Why the quantities of the whole document may not mean what they seem to. */
function meaningFaults(invoice: EInvoice, totals: readonly Total[], records: readonly ReadRecord[]): string[] {
  const { type, notes, number, preceding } = invoice;
  const takesBack = records.some(({ original }) => isNegative(original.quantity));
  const names = totals.map(({ line }) => line.name);
  const adjusts = takesBack || records.some(({ adds }) => adds) || type.effect === 'adds';
  return [
    type.doubt ?? type.setAside,
    type.selfBilled && 'The buyer wrote it. If we are the seller, its quantities were sold and not consumed.',
    adjusts &&
      MONEY_ONLY.in(fold([...notes, ...names].join(' '))) &&
      'It may correct only the price, which would leave the quantity as it was.',
    type.effect === 'credits' &&
      !takesBack &&
      'It is a credit note with negative quantities, which would add consumption.',
    type.effect === 'replaces' &&
      !records.some(({ corrects }) => corrects) &&
      !preceding.includes(number ?? '') &&
      'It is a corrected invoice, and does not name the invoice that it replaces.',
    records.some(({ corrects }) => corrects) &&
      preceding.length > 1 &&
      'It corrects several invoices, and does not say which line is for which.',
  ].filter((fault) => typeof fault === 'string');
}

export function readInvoice(whole: EInvoice, { insist }: { insist: boolean }): BillReading {
  const invoice = { ...whole, lines: measuredLines(whole.lines) };
  const { supplier, account, number, type } = invoice;
  if (!number) throw new Unreadable('The e-invoice has no number.');
  const isCredit = type.effect === 'credits';
  const named = { supplier, account, invoice: number };
  if (type.setAside && !insist) {
    const kind = isCredit ? 'credit-note' : 'other-invoice';
    return { ...named, kind, records: [], outcome: 'skipped', problems: [{ message: type.setAside }] };
  }
  const found: Doubt[] = [];
  const totals = totalsOf(invoice, found);
  const records = recordsOf(invoice, totals, found);
  const faults = records.length > 0 ? [...sumFaults(whole), ...meaningFaults(invoice, totals, records)] : [];
  if (invoice.lines.length === 0) faults.push('It has no lines.');
  found.push(...faults.map((message) => ({ about: 'quantity', message })));

  const takesAllBack = records.length > 0 && records.every(({ original }) => isNegative(original.quantity));
  const kind = isCredit || takesAllBack ? 'credit-note' : records.length > 0 ? 'energy-invoice' : 'other-invoice';
  const reading = { kind, ...named, records };
  const namesEnergy = invoice.lines
    .map(({ name }) => fold(name))
    .some((name) => productIn(name) || SUPPLIES.some(([, terms]) => terms.in(name)));
  if (found.length === 0 && (records.length > 0 || (namesEnergy && !insist)))
    return { ...reading, outcome: 'parsed', problems: [] };
  if (found.length === 0 && !insist)
    return { ...reading, outcome: 'skipped', problems: [{ message: 'None of its lines is for energy, fuel or gas.' }] };
  if (found.length === 0) found.push({ about: 'quantity', message: 'No line for energy, fuel or gas was found.' });
  const doubts = groupsOf(found, ({ message }) => message).map(([first]) => first);
  const draft: Draft = { isNew: false };
  return {
    ...reading,
    outcome: 'needs-review',
    problems: doubts.map(({ message }) => ({ message })),
    doubts,
    toConfirm: { kind: 'template', draft },
  };
}
