import { once } from 'node:events';
import { createServer } from 'node:http';
import { PDFDocument } from 'pdf-lib';
import { expect, onTestFinished, test } from 'vitest';
import { typeset } from '../../cli/demo/typeset.ts';
import { E_INVOICES } from '../faults/samples.ts';
import { sharedInstallation } from '../support/installation.ts';

const books = sharedInstallation();
const SEP = '2026-09';
const [UBL, CII] = E_INVOICES;
const outcomesOf = ({ documents }) => documents.map(({ outcome }) => outcome);

const REFERENCE =
  '<BillingReference><InvoiceDocumentReference><ID>INV-9</ID></InvoiceDocumentReference></BillingReference>';
const CREDIT = UBL.replace('<ID>INV-9</ID>', `<ID>CN-1</ID>${REFERENCE}`)
  .replaceAll('300.00', '50.00')
  .replace('>1200<', '>200<');

test('an invoice counts with no template, and a credit note takes from it', async () => {
  await books.addMeters(SEP, { meter: 'HALL', account: 'A-1' }, { meter: 'TANK', account: 'A-2', activity: 'diesel' });
  expect(outcomesOf(await books.upload({ invoice: UBL }))).toEqual(['parsed']);
  expect(await books.standing(SEP, 'HALL')).toBe('actual 1200');
  const note = CREDIT.replace(/<InvoiceTypeCode>.*?<\/InvoiceTypeCode>/, '')
    .replace(/(<\/?|xsd:)Invoice(?=Line|[ >-])/g, '$1CreditNote')
    .replaceAll('InvoicedQuantity', 'CreditedQuantity');
  expect(outcomesOf(await books.upload({ note }))).toEqual(['parsed']);
  expect(await books.standing(SEP, 'HALL')).toBe('actual 1000');
});

test('the XML inside a PDF is read, and counts once beside the same XML on its own', async () => {
  const pdf = await PDFDocument.load(await typeset('^Invoice\nSee the attached data.'));
  await pdf.attach(Buffer.from(CII), 'factur-x.xml', { mimeType: 'text/xml' });
  expect(outcomesOf(await books.upload({ 'both.pdf': await pdf.save(), 'alone.xml': CII }))).toEqual([
    'parsed',
    'parsed',
  ]);
  expect([await books.standing(SEP, 'TANK'), await books.items()]).toEqual(['actual 450', []]);
});

test('an external entity is never fetched', async () => {
  const asked = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const entity = `<!DOCTYPE Invoice [<!ENTITY used SYSTEM "http://127.0.0.1:${server.address().port}/used">]>`;
  const sent = await books.upload({ 'entity.xml': entity + UBL.replace('>1200<', '>&used;<') });
  expect([outcomesOf(sent), asked]).toEqual([['failed'], []]);
});
