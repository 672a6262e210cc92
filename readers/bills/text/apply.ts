// Reads a bill as a template says, and lists everything that speaks against the result.

import { TEMPLATE_FIELDS, type Template, type TemplateField } from '../../../domain/bills/template.ts';
import { isMetered } from '../../../domain/meters/activity.ts';
import { type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { lengthOf, type Span } from '../../../domain/shared/days.ts';
import { decimal, isPositive, negate } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { linkTo, unclearRelation } from '../../vocabulary/earlier-invoice.ts';
import { READING } from '../../vocabulary/metering.ts';
import { productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import { locate, textAt } from './anchors.ts';
import { type Bill, placeOf } from './bill.ts';
import { namesEnergyUnit } from './classify.ts';
import { costOf, partsOfCost } from './cost.ts';
import { currencyOf } from './country.ts';
import { readDeliveries } from './deliveries.ts';
import { billDoubt, unanswered } from './doubts.ts';
import { earlierInvoiceOf } from './earlier-invoice.ts';
import { coveredBy } from './end-date.ts';
import { FIELD_NAMES, faultsOf } from './faults.ts';
import { fieldOf } from './fields.ts';
import { type Findings, pageName, type Supply } from './findings.ts';
import { greenPercentOf } from './green.ts';
import { readMetered } from './metered.ts';
import { type ValuedBill, valued } from './notation.ts';
import { statedDays } from './ranges.ts';
import type { Token } from './tokens.ts';
import { centsOf, money, provenTotals } from './totals.ts';

export interface Applied extends Findings {
  template: Template;
  account?: string;
  invoice?: string;
  records: ReadRecord[];
  /** The totals that add up on this bill. */
  totals: string[];
  /** Values that are not where the template has them: the layout has changed. */
  misfits: string[];
  /** What no record can do without. */
  lacks?: string;
  unknown: string[];
  /** The charges of the period. */
  cost?: string;
  currency?: string;
  /** Consumption that the template has no place for, so the bill is of another layout. */
  stray?: string;
}

export const recognises = (template: Pick<Template, 'recognise'>, bill: Bill): boolean =>
  template.recognise.every((phrase) => ` ${bill.folded} `.includes(` ${fold(phrase)} `));

function fieldsOf(bill: Bill, template: Template, misfits: string[]): Partial<Record<TemplateField, Token>> {
  const found: Partial<Record<TemplateField, Token>> = { corrects: fieldOf(bill, 'corrects')?.token };
  for (const field of TEMPLATE_FIELDS) {
    const anchor = template.fields[field];
    const token = anchor && locate(bill, anchor, field === 'start' || field === 'end' ? 'date' : 'code');
    if (typeof token === 'string') misfits.push(`The ${FIELD_NAMES[field]} was not found: ${token}.`);
    else if (token) found[field] = token;
  }
  return found;
}

const given = ({ token, quantity, unit, activity }: Supply): string =>
  `${pageName(token)} gives ${amount(quantity, unit)} of ${activity}`;

function findingsOf(
  bill: ValuedBill,
  template: Template,
): Findings & Pick<Applied, 'unknown' | 'stray'> & { unread?: string } {
  if (template.holds === 'metered' || (template.holds === 'deliveries' && template.quantities.length > 0)) {
    const findings = readMetered(bill, template);
    const fuels = productIn(bill.folded) ? readDeliveries(bill, template.products) : undefined;
    const fuel = fuels?.checks.length
      ? fuels.supplies.find((each) => !findings.supplies.some(({ token }) => token.row === each.token.row))
      : undefined;
    if (fuel) findings.doubts.push(billDoubt('rows', `${given(fuel)} as well.`, fuel.token));
    return { ...findings, unknown: [], stray: fuel && findings.supplies.length === 0 ? `${given(fuel)}.` : undefined };
  }
  const findings = readDeliveries(bill, template.products);
  const metered = namesEnergyUnit(bill) || READING.in(bill.folded) ? readMetered(bill, {}) : undefined;
  // The size of a cylinder is no metered gas.
  const energy = metered?.supplies.find(({ token }) => !findings.supplies.some((each) => each.token.row === token.row));
  const supplies = template.holds === 'nothing' ? [] : findings.supplies;
  const other = energy ?? (template.holds === 'nothing' ? findings.supplies[0] : undefined);
  const isProven = (energy && metered ? metered : findings).checks.some((check) => check !== 'stated');
  const sold = template.holds === 'nothing' ? findings.unknown[0] : undefined;
  const unread = [
    ...findings.unknown.map((goods) =>
      billDoubt('activity', `It is not known what ${quoted(goods)} is. Name the product.`),
    ),
    ...findings.doubts,
  ];
  return {
    ...findings,
    doubts: [
      ...unread,
      ...(other ? [billDoubt('rows', `${given(other)}, which this layout does not hold.`, other.token)] : []),
    ],
    unread: unread[0]?.message,
    supplies,
    stray: other && isProven && supplies.length === 0 ? `${given(other)}.` : sold && `It sells ${quoted(sold)}.`,
  };
}

/** The bill's charges and each supply's part of them, in cents. An amount with no currency is no cost. */
function costsOf(
  bill: ValuedBill,
  template: Template,
  supplies: readonly Supply[],
): { currency?: string; total?: number; parts: Map<Supply, number> } {
  const currency = template.currency ?? currencyOf(bill);
  if (!currency) return { parts: new Map() };
  const cost = costOf(bill);
  const priced = supplies.flatMap((supply) => (supply.cents === undefined ? [] : [[supply, supply.cents] as const]));
  const used = supplies.filter(({ direction }) => direction === 'consumed');
  const parts = priced.length === 0 && cost ? partsOfCost(bill, used, cost) : new Map(priced);
  return { currency, total: cost ? centsOf(cost) : priced.length === 1 ? priced[0]?.[1] : undefined, parts };
}

/** The stated days may be split where a price changes. */
function daysFit(bill: ValuedBill, span: Span): boolean {
  const stated = statedDays(bill);
  return (
    stated.includes(lengthOf(span)) || stated.some((a, index) => stated.slice(index + 1).includes(lengthOf(span) - a))
  );
}

export function applyTemplate(page: Bill, template: Template): Applied {
  const bill = valued(page, template);
  const misfits: string[] = [];
  const fields = fieldsOf(bill, template, misfits);
  const findings = findingsOf(bill, template);
  const text = (field: TemplateField): string | undefined => fields[field] && textAt(fields[field]);
  const day = (field: TemplateField): string | undefined =>
    bill.dates.find(({ token }) => token === fields[field])?.day;
  const [account, invoice] = [text('account'), text('invoice')];
  const earlier = text('corrects') === invoice ? undefined : earlierInvoiceOf(bill, fields.corrects);
  // A credit note prints what it takes back with or without a minus.
  const turnsSign = template.kind === 'credit' && findings.supplies.every(({ quantity }) => !quantity.startsWith('-'));

  const isEmpty = (template.holds === 'metered' || template.quantities.length > 0) && findings.supplies.length === 0;
  let lacks =
    findings.doubled ||
    (findings.stray && `${findings.stray} It cannot count as no consumption.`) ||
    (findings.supplies.length === 0 && findings.unread) ||
    (isEmpty ? 'No quantity was found.' : undefined);
  const { currency, total, parts } = costsOf(bill, template, findings.supplies);
  const costIn = (cents: number | undefined): Pick<ReadRecord, 'cost' | 'currency'> =>
    cents === undefined
      ? {}
      : { cost: decimal(money(template.kind === 'credit' ? -Math.abs(cents) : cents)), currency };
  const greenPercent = greenPercentOf(bill);
  const recordOf = (supply: Supply, index: number): ReadRecord[] => {
    const start = fields.start ? day('start') : supply.span?.start;
    const end = fields.end ? day('end') : isMetered(supply.activity) ? supply.span?.end : start;
    const span = start && end && coveredBy({ start, end }, template.endDate);
    const fault = span ? spanFault(span) : 'its dates were not found';
    if (!span || fault) {
      lacks = `${pageName(supply.token)} gives ${amount(supply.quantity, supply.unit)}, but ${fault}.`;
      return [];
    }
    const { activity, direction, quality, quantity, token } = supply;
    // A gallon has two sizes, and only American bills put the month first.
    const unit = supply.unit === 'gal' && template.dateOrder === 'month-first' ? 'US gal' : supply.unit;
    const signed = turnsSign && isPositive(quantity) ? negate(quantity) : quantity;
    return [
      readRecord({
        meter: text('meter') ?? supply.meter,
        activity,
        direction,
        basis: 'bill',
        ...span,
        printed: span.end === end ? undefined : { start, end },
        original: { quantity: signed, unit },
        quality,
        supplier: template.supplier,
        account,
        invoice,
        line: invoice && String(index + 1),
        ...linkTo(earlier, signed),
        ...costIn(parts.get(supply)),
        ...(greenPercent && activity === 'electricity' && direction === 'consumed' ? { greenPercent } : {}),
        place: placeOf([token]),
      }),
    ];
  };
  const records = findings.supplies.flatMap(recordOf);
  const replaces = records.some(({ original }) => isPositive(original.quantity)) && template.kind !== 'credit';
  const unclear =
    replaces && earlier?.relation === 'unclear' ? [billDoubt('rebill', unclearRelation(earlier.invoice))] : [];
  const hasDays =
    template.holds === 'metered' && records.length > 0 && records.every((record) => daysFit(bill, record));
  const applied: Applied = {
    ...findings,
    template,
    account,
    invoice,
    records,
    misfits,
    lacks,
    ...costIn(total),
    totals: provenTotals(bill),
    checks: hasDays ? [...findings.checks, 'days'] : findings.checks,
    marks: [
      ...findings.marks.filter(([field]) => !fields[field]),
      ...TEMPLATE_FIELDS.flatMap((field): Findings['marks'] => (fields[field] ? [[field, fields[field]]] : [])),
    ],
  };
  // Dates that the template points at are not the reader's guess.
  const own = findings.doubts.filter(({ about }) => about !== 'dates' || !fields.start || !fields.end);
  const doubts = [
    ...(lacks && !own.some(({ message }) => message === lacks) ? [billDoubt('quantity', lacks)] : []),
    ...own,
    ...unclear,
    ...faultsOf(bill, template, applied),
  ];
  return { ...applied, doubts: unanswered(doubts, template) };
}
