// What speaks against a bill as a whole, once its figures have been read.

import type { CheckName, Template, TemplateField } from '../../../domain/bills/template.ts';
import type { ReadRecord } from '../../../domain/records/record.ts';
import { addDays } from '../../../domain/shared/days.ts';
import { amount, dayName, listed } from '../../../domain/shared/wording.ts';
import { DATE } from '../../vocabulary/documents.ts';
import { isKnownLanguage } from '../../vocabulary/language.ts';
import { fold } from '../../vocabulary/terms.ts';
import { otherOnLaterPage, textAt } from './anchors.ts';
import { labelOf } from './bill.ts';
import { type Title, titleOf } from './classify.ts';
import { billDoubt, layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { issueDateOf, labelledIssueDate } from './fields.ts';
import { type Findings, pageName } from './findings.ts';
import { dateOrderOf, decimalMarkOf, isAmbiguous, type ValuedBill } from './notation.ts';
import { oddPeriod, unreadPeriod } from './period-checks.ts';
import { isProven } from './support.ts';
import { totalFaults, totalsOf } from './totals.ts';

export const FIELD_NAMES: Record<TemplateField, string> = {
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
  parts: 'No figures on the bill add up to',
  days: 'The number of days that the bill states does not fit the dates of',
};

const NOT_YET_BILLED: Partial<Record<Title, string>> = {
  'purchase-order': 'an order',
  quote: 'a quotation or a pro forma invoice',
};

type Read = Findings & { records: ReadRecord[]; unknown: string[]; rented?: number };
const present = (doubts: readonly (PlacedDoubt | false | undefined)[]): PlacedDoubt[] =>
  doubts.flatMap((doubt) => doubt || []);

function secondBills(bill: ValuedBill, { fields }: Template): PlacedDoubt[] {
  return (['invoice', 'account'] as const).flatMap((field) => {
    const other = fields[field] && otherOnLaterPage(bill, fields[field]);
    if (!other) return [];
    const message = `${pageName(other)} has another ${FIELD_NAMES[field]}, ${textAt(other)}. If the file holds several bills, split it.`;
    return [billDoubt('rows', message, other)];
  });
}

/** A bill is issued a little before its period ends at the earliest, and seldom three years after. */
const [DAYS_EARLY, DAYS_LATE] = [7, 1100];

/** What a reviewer must vouch for once, because the bill does not show it. */
function layoutDoubts(bill: ValuedBill, template: Template, read: Read): PlacedDoubt[] {
  const { records, marks, checks, supplies, rented } = read;
  const dates = marks.flatMap(([field, token]) => (field === 'start' || field === 'end' ? [token] : []));
  const either = dates.find(isAmbiguous);
  const dated = issueDateOf(bill);
  // "Date" at the head of a column is each row's own.
  const issued = labelledIssueDate(bill) ?? (dated && DATE.ending(labelOf(dated.token)) ? dated : undefined);
  const end = records
    .map((record) => record.end)
    .sort()
    .at(-1);
  const grouped = supplies.find(({ token }) => /^\d{1,3}[.,]\d{3}$/.test(token.text));
  return present([
    template.holds === 'metered' && (oddPeriod(bill, read, dates) ?? unreadPeriod(bill, read, dates)),
    !isKnownLanguage(bill.folded) &&
      layoutDoubt(
        'language',
        'language',
        'The reader does not know the language of this bill, or cannot make out its words.',
      ),
    either &&
      !checks.includes('days') &&
      !dateOrderOf(bill) &&
      layoutDoubt(
        'date-order',
        'dates',
        `${either.text} is read with the ${template.dateOrder.replace('-', ' ')}, but nothing on the bill shows that.`,
        either,
      ),
    grouped &&
      !decimalMarkOf(bill) &&
      layoutDoubt(
        'decimal-mark',
        'quantity',
        `${grouped.token.text} is read as ${bill.figures.find(({ token }) => token === grouped.token)?.exact}, but nothing on the bill shows its decimal mark.`,
        grouped.token,
      ),
    issued?.hasYear &&
      end !== undefined &&
      (end > addDays(issued.day, DAYS_EARLY) || end < addDays(issued.day, -DAYS_LATE)) &&
      layoutDoubt(
        'far-from-issue',
        'dates',
        `The supply ends on ${dayName(end)}, but the bill is dated ${dayName(issued.day)}.`,
        issued.token,
        ...dates,
      ),
    records.length === 0 &&
      template.holds === 'nothing' &&
      !rented &&
      layoutDoubt(
        'no-consumption',
        'quantity',
        'No consumption was found, but nothing shows that the bill holds none.',
      ),
  ]);
}

export function faultsOf(bill: ValuedBill, template: Template, read: Read): PlacedDoubt[] {
  const { checks, records, supplies } = read;
  const figures = listed(records.map(({ original }) => amount(original.quantity, original.unit)));
  const onFigures = (message: string): PlacedDoubt =>
    billDoubt('quantity', message, ...supplies.map(({ token }) => token));
  // Nothing is charged on no consumption.
  const isNil = records.every(({ original }) => original.quantity === '0');
  const holds = (check: CheckName): boolean =>
    checks.includes(check) || (isNil && check === 'charges') || (check === 'parts' && (isNil || isProven(read)));
  const isUnproven = records.length > 0 && !isProven(read);
  const mark = decimalMarkOf(bill);
  const unbilled = NOT_YET_BILLED[titleOf(bill) ?? 'invoice'];
  return present([
    ...template.checks.map((check) => records.length > 0 && !holds(check) && onFigures(`${FAILED[check]} ${figures}.`)),
    !bill.scanned &&
      isUnproven &&
      !checks.includes('stated') &&
      template.quantities.length === 0 &&
      onFigures(`Nothing on the bill confirms ${figures}.`),
    records.length > 0 &&
      unbilled !== undefined &&
      billDoubt('rows', `It calls itself ${unbilled}, so an invoice may bill the same supply.`),
    ...secondBills(bill, template),
    ...totalFaults(bill, template.totals.map(fold)).map((message) => billDoubt('rows', message)),
    bill.scanned && isUnproven && onFigures(`It is a scan, and no arithmetic on it confirms ${figures}.`),
    bill.scanned &&
      template.holds !== 'metered' &&
      !read.isReceipt &&
      !totalsOf(bill).some(({ parts }) => parts) &&
      billDoubt('rows', 'It is a scan, and no total confirms that every row was read.'),
    mark &&
      mark !== template.decimalMark &&
      billDoubt('quantity', `Its decimal mark is "${mark}", where the template has "${template.decimalMark}".`),
    ...(template.accepted ? layoutDoubts(bill, template, read) : []),
  ]);
}
