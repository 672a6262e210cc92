// Small, made-up files of every kind that is read, for the fuzzer to start from.
import { feed, hourly, WH } from '../unit/tables/feed.ts';
import { count, lines, two } from '../unit/tables/read.ts';

const halfHours = (make) => count(48, (n) => make(`${two(n >> 1)}:${n % 2 ? '30' : '00'}`, n));

export const RECORDS = lines(
  'meter,start,end,quantity,unit,quality,supplier,account,invoice,line,revision',
  'WH,2026-09-01,2026-09-30,1200.5,kWh,actual,Heron,A-1,INV-9,1,2',
  'HQ,2026-08-15,2026-09-14,3,MWh,estimated,,,,,',
  'TANK,2026-09-14,,450,L,,Heron,A-2,D-4,1,2026-10-01T08:00:00Z',
);

export const EXPORT = lines(
  'Site,From,To,Usage,Unit,Kind',
  'Depot,01/09/2026,30/09/2026,1200.5,kWh,A',
  'Hall,01/09/2026,30/09/2026,800,kWh,E',
);

export const CONTRACT = `id: bills
title: Bills
load: { delimiter: ",", titleRows: 0, dateOrder: day-first, decimalMark: "." }
columns: { Site: text, From: date, To: date, Usage: number, Unit: text, Kind: text }
grain: bill
key: [Site, From]
endDates: inclusive
map:
  - name: Leave out tests
    exclude:
      where: Site = 'Test'
  - name: Mark estimates
    lookup: { column: Kind, into: Quality, values: { A: actual, E: estimated } }
  - name: Apply the multiplier
    derive:
      Used: Usage * 2
expect: { units: [kWh], typicalQuantity: 2000 }
records: { meter: Site, start: From, end: To, quantity: Used, unit: Unit, quality: Quality }
`;

export const UNKNOWN_TABLES = [
  lines(
    'Site,Account No,Period From,Period To,Consumption (kWh),Cost',
    'Depot,100200,15/08/2026,14/09/2026,"1,200.5",$310.20',
    'Depot,100200,15/09/2026,14/10/2026,900,$250.00',
    'Total,,,,"2,100.5",$560.20',
  ),
  lines('Electricity in kWh', 'Shop;Jan-26;Feb-26;Total', 'North;10,5;20;30,5', 'South;1;2;3'),
  lines('Meter,From,To,Previous reading,Present reading,Unit', 'A,2026-09-01,2026-10-01,100,350,kWh'),
  lines('Meter,Date,Reading (kWh)', 'A,2026-08-01,10100', 'A,2026-09-01,10350', 'A,2026-10-01,10720'),
  lines(
    'Meter,Start time,kWh',
    halfHours((time, n) => `A,2026-10-04 ${time},${n % 7}.5`),
  ),
  lines(`Meter,Date,Unit,${halfHours((time) => time)}`, `A,14/09/2026,kWh,${halfHours((_, n) => n % 5)}`),
  lines('Account,Date,Product,Quantity,Unit', '7700,2026-09-14,Diesel,10,L', '7700,2026-09-20,Petrol,40,L'),
];

export const NEM = [
  lines(
    '100,NEM12,202610010800,MDP,RETAIL',
    '200,N1,E1B1,1,E1,N1,S1,kWh,30,',
    `300,20260901,${halfHours(() => '.1')},A,,,20261001080000,`,
    `300,20260902,${halfHours(() => 1)},V,,,20261001080000,`,
    '400,1,40,A,,',
    '400,41,48,S14,,',
    '900',
  ),
  lines(
    '100,NEM13,202610020800,MDP,RETAIL',
    '250,N1,11,1,11,11,S1,E,99890,20260901080000,A,,,00034,20261001080000,A,,,144,kWh,,20261002080000,',
    '900',
  ),
];

const LOCAL_TIME =
  '<entry><content><LocalTimeParameters><dstEndRule>B40E2000</dstEndRule><dstOffset>3600</dstOffset><dstStartRule>360E2000</dstStartRule><tzOffset>-28800</tzOffset></LocalTimeParameters></content></entry>';

export const GREEN_BUTTON = [
  feed([{ type: { ...WH, powerOfTenMultiplier: 1 }, readings: hourly('2026-09-14T07:00Z', 3) }], { more: LOCAL_TIME }),
  feed([{ type: { uom: 42 }, readings: [['2026-10-15T00:00Z', 31 * 86_400, 80, 8]] }], { kind: 1 }),
];

export const E_INVOICES = [
  `<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
<ID>INV-9</ID><IssueDate>2026-10-02</IssueDate><InvoiceTypeCode>380</InvoiceTypeCode>
<InvoicePeriod><StartDate>2026-09-01</StartDate><EndDate>2026-09-30</EndDate></InvoicePeriod>
<AccountingSupplierParty><Party><PartyName><Name>Heron Energy</Name></PartyName></Party></AccountingSupplierParty>
<AccountingCustomerParty><SupplierAssignedAccountID>A-1</SupplierAssignedAccountID></AccountingCustomerParty>
<LegalMonetaryTotal><LineExtensionAmount>300.00</LineExtensionAmount></LegalMonetaryTotal>
<InvoiceLine><InvoicedQuantity unitCode="KWH">1200</InvoicedQuantity><LineExtensionAmount>300.00</LineExtensionAmount>
<Item><Name>Electricity</Name></Item></InvoiceLine>
</Invoice>`,
  `<CrossIndustryInvoice>
<ExchangedDocument><ID>D-4</ID><TypeCode>380</TypeCode>
<IssueDateTime><DateTimeString format="102">20260915</DateTimeString></IssueDateTime></ExchangedDocument>
<SupplyChainTradeTransaction><IncludedSupplyChainTradeLineItem>
<SpecifiedTradeProduct><Name>Diesel</Name></SpecifiedTradeProduct>
<SpecifiedLineTradeDelivery><BilledQuantity unitCode="LTR">450</BilledQuantity></SpecifiedLineTradeDelivery>
</IncludedSupplyChainTradeLineItem>
<ApplicableHeaderTradeAgreement><SellerTradeParty><Name>Heron Fuels</Name></SellerTradeParty>
<BuyerTradeParty><ID>A-2</ID></BuyerTradeParty></ApplicableHeaderTradeAgreement>
<ApplicableHeaderTradeDelivery><ActualDeliverySupplyChainEvent><OccurrenceDateTime>
<DateTimeString format="102">20260914</DateTimeString>
</OccurrenceDateTime></ActualDeliverySupplyChainEvent></ApplicableHeaderTradeDelivery>
</SupplyChainTradeTransaction></CrossIndustryInvoice>`,
];
