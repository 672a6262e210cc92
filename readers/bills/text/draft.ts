// The template that one bill suggests for its layout.

import type { Template } from '../../../domain/bills/template.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { hashOf } from '../../../domain/shared/hash.ts';
import { OWED, PERIOD, TOTAL } from '../../vocabulary/documents.ts';
import { ESTIMATED } from '../../vocabulary/energy.ts';
import { ACTUAL, READING } from '../../vocabulary/metering.ts';
import { fold } from '../../vocabulary/terms.ts';
import { anchorOf, locate } from './anchors.ts';
import { type Applied, applyTemplate, recognises } from './apply.ts';
import { type Bill, foldedOf } from './bill.ts';
import { namesEnergyUnit, type Title } from './classify.ts';
import { readDeliveries } from './deliveries.ts';
import { endDateOf } from './end-date.ts';
import { fieldOf } from './fields.ts';
import { type MeteredFindings, readMetered } from './metered.ts';
import { notationOf, type ValuedBill, valued } from './notation.ts';
import { supplierOf } from './supplier.ts';
import { isProven } from './support.ts';

const UNNAMED = 'Unnamed supplier';

function holdingOf(bill: ValuedBill, metered: MeteredFindings): Template['holds'] {
  const { supplies, checks, rented, doubts, unknown } = readDeliveries(bill, []);
  if (metered.checks.includes('readings') && metered.supplies.some(({ unit }) => unit !== 'm3')) return 'metered';
  if (supplies.length > 0 && (checks.length > 0 || metered.supplies.length === 0)) return 'deliveries';
  if (rented > 0 && doubts.length + unknown.length === 0) return 'nothing';
  // Cylinders of a gas with a brand name are sold by the cubic metre too.
  if (unknown.length > 0 && !isProven(metered) && !namesEnergyUnit(bill)) return 'deliveries';
  if (metered.supplies.length > 0 || namesEnergyUnit(bill)) return 'metered';
  return doubts.length + unknown.length > 0 ? 'deliveries' : 'nothing';
}

/** Words at the head of the first page, for a bill that names neither its sender nor its fields. */
const letterheadOf = ({ rows }: Bill): string[] =>
  rows
    .flatMap(({ cells }) => cells)
    .filter(({ text }) => /^\D{8,80}$/.test(text))
    .slice(0, 3)
    .map(({ text }) => fold(text));

/** Short labels that every bill of a layout prints, for one that names its sender and no field. */
const labelsOf = ({ rows }: Bill): string[] =>
  unique(
    rows
      .flatMap(({ cells }) => cells)
      .filter(({ text, words }) => !/\d/.test(text) && words.length <= 4)
      .map(foldedOf),
  )
    .filter(
      (text) => [PERIOD, TOTAL, READING].some((terms) => terms.in(text)) && !ESTIMATED.in(text) && !ACTUAL.in(text),
    )
    .slice(0, 2);

/** With no arithmetic to find it by, the quantity must stand in the same place on every bill. */
function pinnedQuantities(
  bill: ValuedBill,
  { checks, supplies: [supply, other] }: MeteredFindings,
): Template['quantities'] {
  if (!supply || other || isProven({ checks })) return [];
  const isWhole = bill.figures.some(({ token, exact }) => token === supply.token && exact === supply.quantity);
  const anchor = isWhole && anchorOf(bill, supply.token, 'quantity');
  return anchor ? [{ ...anchor, unit: supply.unit }] : [];
}

/** What holds on this bill becomes what must hold on the next. */
export function withOwnChecks(bill: Bill, template: Template): Applied {
  const { checks, totals: all } = applyTemplate(bill, { ...template, checks: [], totals: [] });
  // What is owed also moves with payments and arrears, which need not stand in the column.
  const own = all.filter((label) => !OWED.in(label));
  const totals = own.length > 0 ? own : all;
  return applyTemplate(bill, {
    ...template,
    checks,
    totals: totals.slice(0, 40).filter((label) => label.length <= 300),
  });
}

export function draftFor(page: Bill, title: Title | undefined): Applied {
  const notation = notationOf(page);
  const bill = valued(page, notation);
  const metered = readMetered(bill, {});
  const holds = holdingOf(bill, metered);
  const supplier = supplierOf(bill);
  const fields: Template['fields'] = {};
  for (const field of ['invoice', 'account'] as const) {
    const found = fieldOf(bill, field, metered.supplies.length > 2);
    const anchor =
      found &&
      (locate(bill, found.anchor, 'code') === found.token ? found.anchor : anchorOf(bill, found.token, 'code'));
    if (anchor) fields[field] = anchor;
  }
  const kind = title === 'credit' ? 'credit' : 'invoice';
  // A label over two lines is not one phrase of the text.
  const isPrinted = (phrase: string): boolean => recognises({ recognise: [phrase] }, bill);
  const names = [supplier ?? '', ...Object.values(fields).map(({ label }) => label)]
    .map(fold)
    .filter((phrase) => phrase && isPrinted(phrase));
  const more = supplier && labelsOf(bill).length > 0 ? labelsOf(bill) : letterheadOf(bill);
  const phrases = unique([...names, ...(supplier && names.length > 1 ? [] : more.filter(isPrinted))]);
  const name = fold(supplier ?? 'layout')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 40)
    .replace(/^-|-$/g, '');
  return withOwnChecks(page, {
    id: `${name || 'layout'}-${hashOf([phrases, kind, holds, fields, notation.decimalMark]).slice(0, 6)}`,
    supplier: supplier ?? UNNAMED,
    recognise: phrases.length > 0 ? phrases : [bill.folded.slice(0, 200) || UNNAMED],
    kind,
    holds,
    ...notation,
    endDate: holds === 'metered' && metered.range ? endDateOf(bill, metered.range, metered.read) : 'covered',
    fields,
    quantities: holds === 'metered' ? pinnedQuantities(bill, metered) : [],
    products: [],
    checks: [],
    totals: [],
    accepted: [],
  });
}
