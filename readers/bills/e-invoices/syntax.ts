// UBL and CII say the same things (EN 16931) under different names. ZUGFeRD 1 is CII under older names.
import { type Day, dayOf, type Span, spanOf } from '../../../domain/shared/days.ts';
import { type Decimal, decimal } from '../../../domain/shared/decimal.ts';
import { quoted, Unreadable } from '../../reader.ts';
import { type DocumentType, documentType } from './document-types.ts';
import { all, type Element, textAt, textsAt } from './xml.ts';

export interface InvoiceLine {
  path: string;
  name: string;
  /** Its notes and properties, each as "name value". */
  details: string[];
  /** What it is billed for, such as a supply point. */
  object?: string;
  quantity?: Decimal;
  unitCode?: string;
  amount?: Decimal;
  span?: Span;
  /** Whether it gives a period at all, readable or not. */
  hasPeriod: boolean;
  delivered?: Day;
  /** The lines that it sums. */
  parts: InvoiceLine[];
}

export interface EInvoice {
  number?: string;
  type: DocumentType;
  currency?: string;
  issued?: Day;
  supplier?: string;
  account?: string;
  preceding: string[];
  notes: string[];
  object?: string;
  span?: Span;
  delivered?: Day;
  lines: InvoiceLine[];
  totals: Partial<Record<'lines' | 'net' | 'tax' | 'gross' | 'rounding', Decimal>>;
}

function numberAt(from: Element | undefined, path: string): Decimal | undefined {
  const text = textAt(from, path);
  if (text === undefined) return undefined;
  if (!/^[-+]?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})$/.test(text))
    throw new Unreadable(`${path.replace(/.*\//, '')}: cannot read ${quoted(text)} as a number.`);
  return decimal(text.replace(/^\+|\.$/g, ''));
}

/** A month stands for its first or last day. A week, or a date that the calendar lacks, gives none. */
function dayAt(from: Element | undefined, path: string, edge: keyof Span = 'start'): Day | undefined {
  const [element] = all(from, path);
  const text = element?.text.trim();
  if (!text || element?.attributes.format === '616') return undefined;
  if (element?.attributes.format === '610' && /^\d{4}(0[1-9]|1[0-2])$/.test(text))
    return spanOf(`${text.slice(0, 4)}-${text.slice(4)}`)[edge];
  const [, year, month, date] = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(text) ?? [];
  return dayOf(Number(year), Number(month), Number(date)) ?? undefined;
}

function spanAt(from: Element | undefined, startPath: string, endPath: string): Span | undefined {
  const [start, end] = [dayAt(from, startPath), dayAt(from, endPath, 'end')];
  return start && end ? { start, end } : undefined;
}

const INVOICED_OBJECT = '130';
/** The 18 digits by which European grids name a connection. */
const CONNECTION = /^\d{18}$/;

function objectAmong(references: Element[], idPath: string, typePath: string): string | undefined {
  const typed = references.find((each) => textAt(each, typePath) === INVOICED_OBJECT);
  return textAt(typed, idPath) ?? references.flatMap((each) => textsAt(each, idPath)).find((id) => CONNECTION.test(id));
}

const pairsIn = (properties: Element[], name: string): string[] =>
  properties.map((each) => textsAt(each, name, 'Value').join(' '));

const ublPeriod = (from: Element): Span | undefined => spanAt(from, 'InvoicePeriod/StartDate', 'InvoicePeriod/EndDate');
const QUANTITY = 'InvoicedQuantity|CreditedQuantity|DebitedQuantity';

function ublLines(parent: Element, above: string): InvoiceLine[] {
  const names = 'InvoiceLine|CreditNoteLine|DebitNoteLine|SubInvoiceLine|SubCreditNoteLine|SubDebitNoteLine';
  return all(parent, names).map((line, index) => {
    const path = `${above}/${line.name}[${index + 1}]`;
    return {
      path,
      name: textsAt(line, 'Item/Name', 'Item/Description').join(', '),
      details: [...textsAt(line, 'Note'), ...pairsIn(all(line, 'Item/AdditionalItemProperty'), 'Name')],
      object: objectAmong(all(line, 'DocumentReference'), 'ID', 'DocumentTypeCode'),
      quantity: numberAt(line, QUANTITY),
      unitCode: all(line, QUANTITY)[0]?.attributes.unitCode,
      amount: numberAt(line, 'LineExtensionAmount'),
      span: ublPeriod(line),
      hasPeriod: all(line, 'InvoicePeriod').length > 0,
      delivered: dayAt(line, 'Delivery/ActualDeliveryDate'),
      parts: ublLines(line, path),
    };
  });
}

function ublType(root: Element): DocumentType {
  const selfBilled = root.name.startsWith('SelfBilled');
  const code = textAt(root, 'InvoiceTypeCode|CreditNoteTypeCode');
  if (root.name.endsWith('CreditNote')) return documentType(code ?? (selfBilled ? '261' : '381'), 'credits');
  if (root.name === 'DebitNote') return documentType('383');
  return documentType(code ?? (selfBilled ? '389' : '380'));
}

function fromUbl(root: Element): EInvoice {
  const totals = all(root, 'LegalMonetaryTotal|RequestedMonetaryTotal')[0];
  const currency = textAt(root, 'DocumentCurrencyCode');
  const tax = all(root, 'TaxTotal').find((each) =>
    [undefined, currency].includes(all(each, 'TaxAmount')[0]?.attributes.currencyID),
  );
  return {
    number: textAt(root, 'ID'),
    type: ublType(root),
    currency: currency ?? all(root, '*/LineExtensionAmount')[0]?.attributes.currencyID,
    issued: dayAt(root, 'IssueDate'),
    supplier: textAt(
      root,
      'AccountingSupplierParty/Party/PartyLegalEntity/RegistrationName',
      'AccountingSupplierParty/Party/PartyName/Name',
    ),
    account: textAt(
      root,
      'AccountingCustomerParty/SupplierAssignedAccountID',
      'AccountingCustomerParty/Party/PartyIdentification/ID',
    ),
    preceding: textsAt(root, 'BillingReference/InvoiceDocumentReference/ID'),
    notes: textsAt(root, 'Note', 'DiscrepancyResponse/Description'),
    object: objectAmong(all(root, 'AdditionalDocumentReference'), 'ID', 'DocumentTypeCode'),
    span: ublPeriod(root),
    delivered: dayAt(root, 'Delivery/ActualDeliveryDate'),
    lines: ublLines(root, `/${root.name}`),
    totals: {
      lines: numberAt(totals, 'LineExtensionAmount'),
      net: numberAt(totals, 'TaxExclusiveAmount'),
      tax: numberAt(tax, 'TaxAmount'),
      gross: numberAt(totals, 'TaxInclusiveAmount'),
      rounding: numberAt(totals, 'PayableRoundingAmount'),
    },
  };
}

function fromCii(root: Element): EInvoice {
  const [head] = all(root, 'ExchangedDocument|HeaderExchangedDocument');
  const [trade] = all(root, 'SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction');
  // Agreement, delivery and settlement have children of different names, so one step of `*` finds each.
  const period = (from: Element | undefined): Span | undefined =>
    spanAt(all(from, '*/BillingSpecifiedPeriod')[0], 'StartDateTime/DateTimeString', 'EndDateTime/DateTimeString');
  const delivered = (from: Element | undefined): Day | undefined =>
    dayAt(from, '*/ActualDeliverySupplyChainEvent/OccurrenceDateTime/DateTimeString');
  const object = (from: Element | undefined): string | undefined =>
    objectAmong(all(from, '*/AdditionalReferencedDocument'), 'IssuerAssignedID', 'TypeCode');
  const [totals] = all(
    trade,
    '*/SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation',
  );
  const lines = all(trade, 'IncludedSupplyChainTradeLineItem').map((line, index) => ({ line, index }));
  return {
    number: textAt(head, 'ID'),
    type: documentType(textAt(head, 'TypeCode') ?? '380'),
    currency: textAt(trade, '*/InvoiceCurrencyCode'),
    issued: dayAt(head, 'IssueDateTime/DateTimeString'),
    supplier: textAt(trade, '*/SellerTradeParty/Name'),
    account: textAt(trade, '*/BuyerTradeParty/ID'),
    preceding: textsAt(trade, '*/InvoiceReferencedDocument/IssuerAssignedID'),
    notes: textsAt(head, 'IncludedNote/Content'),
    object: object(trade),
    span: period(trade),
    delivered: delivered(trade),
    lines: lines
      // Groups repeat the sums of their own lines.
      .filter(
        ({ line }) =>
          !['GROUP', 'INFORMATION'].includes(textAt(line, 'AssociatedDocumentLineDocument/LineStatusReasonCode') ?? ''),
      )
      .map(({ line, index }) => ({
        path: `/${root.name}/${trade?.name}/${line.name}[${index + 1}]`,
        name: textsAt(line, 'SpecifiedTradeProduct/Name|Description').join(', '),
        details: [
          ...textsAt(line, 'AssociatedDocumentLineDocument/IncludedNote/Content'),
          ...pairsIn(all(line, 'SpecifiedTradeProduct/ApplicableProductCharacteristic'), 'Description'),
        ],
        object: object(line),
        quantity: numberAt(line, '*/BilledQuantity'),
        unitCode: all(line, '*/BilledQuantity')[0]?.attributes.unitCode,
        amount: numberAt(
          line,
          '*/SpecifiedTradeSettlementLineMonetarySummation|SpecifiedTradeSettlementMonetarySummation/LineTotalAmount',
        ),
        span: period(line),
        hasPeriod: all(line, '*/BillingSpecifiedPeriod').length > 0,
        delivered: delivered(line),
        parts: [],
      })),
    totals: {
      lines: numberAt(totals, 'LineTotalAmount'),
      net: numberAt(totals, 'TaxBasisTotalAmount'),
      tax: numberAt(totals, 'TaxTotalAmount'),
      gross: numberAt(totals, 'GrandTotalAmount'),
      rounding: numberAt(totals, 'RoundingAmount'),
    },
  };
}

/** The invoice in a document, also inside a Peppol envelope. */
export function invoiceIn(top: Element): EInvoice | undefined {
  const names =
    'Invoice|CreditNote|DebitNote|SelfBilledInvoice|SelfBilledCreditNote|CrossIndustryInvoice|CrossIndustryDocument';
  const [root] = [...all(top, names), ...all(top, `StandardBusinessDocument/${names}`)];
  return root && (root.name.startsWith('Cross') ? fromCii(root) : fromUbl(root));
}
