import { describe, expect, it } from 'vitest';
import { readInvoice } from '../../../readers/bills/e-invoices/read.ts';
import { invoiceIn } from '../../../readers/bills/e-invoices/syntax.ts';
import { parseXml } from '../../../readers/bills/e-invoices/xml.ts';
import { relationTo } from '../../../readers/vocabulary/earlier-invoice.ts';

const POWER = ['Electricity', 700, 'KWH', 140];
const ublLine =
  (tag) =>
  ([name, quantity, unit, amount = 10, parts = []]) =>
    `<${tag}><InvoicedQuantity unitCode="${unit}">${quantity}</InvoicedQuantity><LineExtensionAmount>${amount}</LineExtensionAmount>
  <Item><Name>${name}</Name></Item>${parts.map(ublLine('SubInvoiceLine')).join('')}</${tag}>`;
const ubl = ({ type = 380, note = '', earlier, lines = [POWER], root = 'Invoice' }) =>
  `<${root}><ID>H-2</ID><IssueDate>2026-10-02</IssueDate><InvoiceTypeCode>${type}</InvoiceTypeCode><Note>${note}</Note>
  <DocumentCurrencyCode>EUR</DocumentCurrencyCode>
  <InvoicePeriod><StartDate>2026-09-01</StartDate><EndDate>2026-09-30</EndDate></InvoicePeriod>
  <BillingReference><InvoiceDocumentReference><ID>${earlier ?? ''}</ID></InvoiceDocumentReference></BillingReference>
  ${lines.map(ublLine('InvoiceLine')).join('')}</${root}>`;
const ciiLine = ([name, quantity, unit, amount = 10]) =>
  `<IncludedSupplyChainTradeLineItem><SpecifiedTradeProduct><Name>${name}</Name></SpecifiedTradeProduct>
  <SpecifiedLineTradeDelivery><BilledQuantity unitCode="${unit}">${quantity}</BilledQuantity></SpecifiedLineTradeDelivery>
  <SpecifiedLineTradeSettlement><SpecifiedTradeSettlementLineMonetarySummation><LineTotalAmount>${amount}</LineTotalAmount>
  </SpecifiedTradeSettlementLineMonetarySummation></SpecifiedLineTradeSettlement></IncludedSupplyChainTradeLineItem>`;
const cii = ({ type = 380, note = '', earlier, lines = [POWER] }) =>
  `<CrossIndustryInvoice><ExchangedDocument><ID>H-2</ID><TypeCode>${type}</TypeCode><IncludedNote><Content>${note}</Content></IncludedNote>
  </ExchangedDocument><SupplyChainTradeTransaction>${lines.map(ciiLine).join('')}<ApplicableHeaderTradeSettlement>
  <InvoiceCurrencyCode>EUR</InvoiceCurrencyCode><BillingSpecifiedPeriod>
  <StartDateTime><DateTimeString>20260901</DateTimeString></StartDateTime><EndDateTime><DateTimeString>20260930</DateTimeString></EndDateTime>
  </BillingSpecifiedPeriod><InvoiceReferencedDocument><IssuerAssignedID>${earlier ?? ''}</IssuerAssignedID></InvoiceReferencedDocument>
  </ApplicableHeaderTradeSettlement></SupplyChainTradeTransaction></CrossIndustryInvoice>`;

const read = (xml) => readInvoice(invoiceIn(parseXml(xml)), { insist: false });
const summary = ({ outcome, records }) =>
  [
    outcome,
    ...records.flatMap(({ quantity, unit, direction, corrects, adds }) => [
      quantity,
      unit,
      direction === 'fed-in' && direction,
      corrects && `${adds ? 'adds to' : 'corrects'} ${corrects}`,
    ]),
  ]
    .filter(Boolean)
    .join(' ');

describe.each([
  ['UBL', ubl],
  ['CII', cii],
])('an e-invoice in %s', (_, write) => {
  it.each([
    [380, 'parsed 700 kWh'],
    [82, 'parsed 700 kWh'],
    [381, 'parsed -700 kWh corrects H-1'],
    [384, 'parsed 700 kWh corrects H-1'],
    [472, 'parsed 700 kWh corrects H-1'],
    [383, 'parsed 700 kWh adds to H-1'],
    [80, 'parsed 700 kWh adds to H-1'],
    [83, 'skipped'],
    [295, 'skipped'],
    [386, 'needs-review 700 kWh'],
    [389, 'needs-review 700 kWh fed-in'],
    [502, 'needs-review -700 kWh corrects H-1'],
    [751, 'needs-review 700 kWh'],
    [999, 'needs-review 700 kWh'],
  ])('of type %i is %s', (type, expected) => expect(summary(read(write({ type, earlier: 'H-1' })))).toBe(expected));

  it.each([
    ['Payment received against invoice H-100. Thank you.', 'parsed 700 kWh'],
    ['This replaces invoice H-100.', 'parsed 700 kWh corrects H-100'],
    ['Paid against invoice H-099. This replaces invoice H-100.', 'parsed 700 kWh corrects H-100'],
    ['Debit note. Original invoice H-100', 'parsed 700 kWh adds to H-100'],
    ['Original invoice H-100', 'needs-review 700 kWh corrects H-100'],
  ])('with the note "%s" is %s', (note, expected) => expect(summary(read(write({ note })))).toBe(expected));

  it.each([
    ['Refrigerant R32, 9 kg cylinder', 650, 'GRM', 'parsed 0.65 kg'],
    ['Refrigerant R32, 9 kg cylinder', 2, 'XCY', 'parsed 18 kg'],
    ['Refrigerant R32, 9 kg cylinder', 2, 'DZN', 'needs-review'],
    ['Refrigerant R32, 9 kg cylinder', 2, 'Q99', 'needs-review'],
    ['Heating oil', 12, 'HLT', 'parsed 1200 L'],
    ['Diesel', 1, 'BLL', 'parsed 158.987294928 L'],
    ['Natural gas', 3, 'R9', 'parsed 3000 m3'],
    ['Natural gas', 100, 'NM3', 'parsed 105.4914882 m3'],
    ['Steam', 4, 'TNE', 'parsed 4000 kg'],
    ['Fernwärme', 36, 'GV', 'parsed 10000 kWh'],
    ['Ultimate 98', 40, 'LTR', 'needs-review'],
    ['Drinking water', 400, 'MTQ', 'skipped'],
    ['Consulting', 8, 'HUR', 'skipped'],
  ])('for %s, %d %s, is %s', (name, quantity, unit, expected) =>
    expect(summary(read(write({ lines: [[name, quantity, unit]] })))).toBe(expected),
  );

  it.each([
    ['Erdgas Arbeitspreis 900 KWH; CO2-Preis 900 KWH', 'parsed 900 kWh'],
    ['Erdgas CO2-neutral 900 KWH', 'parsed 900 kWh'],
    ['Heizöl 900 LTR; CO2-Preis Heizöl 900 LTR', 'parsed 900 L'],
    ['Heizöl 900 LTR; Bevorratung Heizöl 900 LTR', 'needs-review 900 L 900 L'],
    ['Electricité 9000 KWH; Accise 9 MWH', 'parsed 9000 kWh'],
    ['Electricity 900 KWH; Guarantees of origin 12 MWH', 'parsed 900 kWh'],
    ['Guarantees of origin 12 MWH', 'needs-review 12000 kWh'],
    ['Electricity unit 1 900 KWH; Electricity unit 2 900 KWH', 'needs-review 900 kWh'],
  ])('with the lines %s is %s', (written, expected) => {
    const lines = written.split('; ').map((line) => /^(.+) (\d+) (\w+)$/.exec(line).slice(1));
    expect(summary(read(write({ lines })))).toBe(expected);
  });

  it('gives metered energy the standing charges, and each delivery its own line', () => {
    const costs = (invoice) => read(write(invoice)).records.map(({ cost, currency }) => `${cost} ${currency}`);
    const standing = ['Standing charge', 30, 'DAY', 15.5];
    expect(costs({ lines: [POWER, ['Network levy', 700, 'KWH', 7], standing] })).toEqual(['162.5 EUR']);
    expect(costs({ type: 381 })).toEqual(['-140 EUR']);
    expect(
      costs({
        lines: [
          ['Diesel', 50, 'LTR', 80],
          ['Petrol', 20, 'LTR', 35],
          ['Car wash', 1, 'C62', 9],
        ],
      }),
    ).toEqual(['80 EUR', '35 EUR']);
  });
});

it('counts the energy of sub-lines once', () => {
  const bands = [
    ['Peak', 400, 'KWH'],
    ['Off peak', 300, 'KWH'],
  ];
  expect(summary(read(ubl({ lines: [['Electricity', 1, 'C62', 20, bands]] })))).toBe('parsed 700 kWh');
  expect(summary(read(ubl({ lines: [['Electricity', 700, 'KWH', 20, bands]] })))).toBe('parsed 700 kWh');
});

it("takes UBL's own debit note to add", () =>
  expect(summary(read(ubl({ root: 'DebitNote', earlier: 'H-1' })))).toBe('parsed 700 kWh adds to H-1'));

it.each([
  [['Amended tax invoice', 'Original invoice no. A-17'], 'replaces'],
  [['Annule et remplace la facture A-17'], 'replaces'],
  [['Payment against invoice A-17', 'Call us for a revised bill'], 'mentions'],
  [['Related invoice A-17', 'If the reading is wrong we send a revised bill'], 'mentions'],
  [['Nachberechnung zu Rechnung A-17'], 'adds'],
  [['Original invoice A-17'], 'unclear'],
])('the wording %j %s', (passages, relation) => expect(relationTo('A-17', passages)).toBe(relation));
