// Reads a bill as a template says, and lists everything that speaks against the result.

import { type CheckName, TEMPLATE_FIELDS, type Template, type TemplateField } from '../../../domain/bills/template.ts';
import { isMetered } from '../../../domain/meters/activity.ts';
import { type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { lengthOf, type Span } from '../../../domain/shared/days.ts';
import { isPositive, negate } from '../../../domain/shared/decimal.ts';
import { amount, listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { linkTo, unclearRelation } from '../../vocabulary/earlier-invoice.ts';
import { READING } from '../../vocabulary/metering.ts';
import { productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import { locate, otherOnLaterPage, textAt } from './anchors.ts';
import { type Bill, placeOf } from './bill.ts';
import { namesEnergyUnit } from './classify.ts';
import { readDeliveries } from './deliveries.ts';
import { earlierInvoiceOf } from './earlier-invoice.ts';
import { fieldOf } from './fields.ts';
import { type Findings, pageName, type Supply } from './findings.ts';
import { readMetered } from './metered.ts';
import { decimalMarkOf, type ValuedBill, valued } from './notation.ts';
import { coveredBy, statedDays } from './period.ts';
import type { Token } from './tokens.ts';
import { provenTotals, totalFaults, totalsOf } from './totals.ts';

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
}

const FIELD_NAMES: Record<TemplateField, string> = {
  account: 'account',
  invoice: 'invoice number',
  corrects: 'invoice that it corrects',
  meter: 'meter',
  start: 'start date',
  end: 'end date',
};

const FAILED: Record<CheckName, string> = {
  readings: 'The meter readings do not lead to',
  charges: 'Quantity × rate on the charge lines does not account for',
  stated: 'The bill does not state its consumption as',
  days: 'The number of days that the bill states does not fit the dates of',
};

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

function findingsOf(bill: ValuedBill, template: Template): Findings & { unknown: string[] } {
  if (template.holds === 'metered' || (template.holds === 'deliveries' && template.quantities.length > 0)) {
    const findings = readMetered(bill, template);
    const fuels = productIn(bill.folded) ? readDeliveries(bill, template.products).supplies : [];
    const fuel = fuels.find((each) => !findings.supplies.some(({ token }) => token.row === each.token.row));
    if (fuel)
      findings.doubts.push(
        `${pageName(fuel.token)} also charges for ${amount(fuel.quantity, fuel.unit)} of ${fuel.activity}.`,
      );
    return { ...findings, unknown: [] };
  }
  const findings = readDeliveries(bill, template.products);
  const energy = namesEnergyUnit(bill) || READING.in(bill.folded) ? readMetered(bill, {}).supplies[0] : undefined;
  const stray = energy ?? (template.holds === 'nothing' ? findings.supplies[0] : undefined);
  const doubts = [
    ...findings.doubts,
    ...(stray
      ? [
          `${pageName(stray.token)} gives ${amount(stray.quantity, stray.unit)} of ${stray.activity}, which this layout did not hold before.`,
        ]
      : []),
    ...(findings.unknown.length > 0 ? [`It is not known what ${listed(findings.unknown.map(quoted))} is.`] : []),
  ];
  return { ...findings, doubts, supplies: template.holds === 'nothing' ? [] : findings.supplies };
}

/** The stated days may be split where a price changes. */
function daysFit(bill: ValuedBill, span: Span): boolean {
  const stated = statedDays(bill);
  return (
    stated.includes(lengthOf(span)) || stated.some((a, index) => stated.slice(index + 1).includes(lengthOf(span) - a))
  );
}

function secondBills(bill: Bill, { fields }: Template): string[] {
  return (['invoice', 'account'] as const).flatMap((field) => {
    const other = fields[field] && otherOnLaterPage(bill, fields[field]);
    return other
      ? [
          `${pageName(other)} has another ${FIELD_NAMES[field]}, ${textAt(other)}. If the file holds several bills, split it.`,
        ]
      : [];
  });
}

function faultsOf(bill: ValuedBill, template: Template, { checks, records }: Applied): string[] {
  const figures = listed(records.map(({ original }) => amount(original.quantity, original.unit)));
  // Nothing is charged on no consumption.
  const isNil = records.every(({ original }) => original.quantity === '0');
  const failed =
    records.length === 0
      ? []
      : template.checks.filter((check) => !checks.includes(check) && !(isNil && check === 'charges'));
  const isProven = checks.includes('readings') || checks.includes('charges');
  const mark = decimalMarkOf(bill);
  return [
    ...failed.map((check) => `${FAILED[check]} ${figures}.`),
    ...(!bill.scanned &&
    records.length > 0 &&
    !isProven &&
    !checks.includes('stated') &&
    template.quantities.length === 0
      ? [`Nothing on the bill confirms ${figures}.`]
      : []),
    ...secondBills(bill, template),
    ...totalFaults(bill, template.totals.map(fold)),
    ...(bill.scanned && records.length > 0 && !isProven
      ? [`It is a scan, and no arithmetic on it confirms ${figures}.`]
      : []),
    ...(bill.scanned && template.holds !== 'metered' && !totalsOf(bill).some(({ parts }) => parts)
      ? ['It is a scan, and no total confirms that every row was read.']
      : []),
    ...(mark && mark !== template.decimalMark
      ? [`Its decimal mark is "${mark}", where the template has "${template.decimalMark}".`]
      : []),
  ];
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

  let lacks =
    (template.holds === 'metered' || template.quantities.length > 0) && findings.supplies.length === 0
      ? 'No quantity was found.'
      : undefined;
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
        place: placeOf([token]),
      }),
    ];
  };
  const records = findings.supplies.flatMap(recordOf);
  const replaces = records.some(({ original }) => isPositive(original.quantity)) && template.kind !== 'credit';
  const unclear = replaces && earlier?.relation === 'unclear' ? [unclearRelation(earlier.invoice)] : [];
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
    totals: provenTotals(bill),
    checks: hasDays ? [...findings.checks, 'days'] : findings.checks,
    marks: [
      ...findings.marks.filter(([field]) => !fields[field]),
      ...TEMPLATE_FIELDS.flatMap((field): Findings['marks'] => (fields[field] ? [[field, fields[field]]] : [])),
    ],
  };
  return {
    ...applied,
    doubts: [...(lacks ? [lacks] : []), ...findings.doubts, ...unclear, ...faultsOf(bill, template, applied)],
  };
}
