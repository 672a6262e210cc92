import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isKnownSender } from '../../domain/sources/mailbox.ts';
import { readAlone } from '../../readers/alone.ts';
import { eml, msg } from '../support/mail.ts';
import { bill, csv } from '../support/tables.ts';

const TABLE = csv([bill('Depot', '2026-09', 'A-1', 1200)]);
const FILES = { 'Räkning.csv': TABLE };
const read = async (bytes) => readAlone('mail', Buffer.from(await bytes), {});
const edited = async (change) => Buffer.from(change((await eml(FILES)).toString('latin1')), 'latin1');
const inLine = { filename: 'bill.txt', content: TABLE, contentType: 'text/plain', contentDisposition: 'inline' };
const logo = { filename: 'logo.png', cid: 'logo', content: Buffer.from('\x89PNG', 'latin1') };

test.each([
  ['as it travels', () => eml(FILES)],
  ['with Unix line ends', () => edited((text) => text.replaceAll('\r\n', '\n'))],
  ['with a mark of byte order', () => edited((text) => `\xef\xbb\xbf${text}`)],
  ['after a mailbox’s own line', () => edited((text) => `From - Fri Oct 02 09:00:00 2026\r\n${text}`)],
  [
    'with a logo and a card',
    () => eml({ ...FILES, 'me.vcf': 'x' }, { html: '<img src="cid:logo">', attachments: [logo] }),
  ],
  ['as a text file that is shown in line', () => eml({}, { attachments: [inLine] })],
  [
    'from a phone, through Exchange',
    () => eml({ ...FILES, 'ATT00001.txt': 'Sent from my phone', 'ATT00002.htm': '<h1></h1>' }),
  ],
  ['under a name that Exchange made up', () => eml({ 'ATT00001.txt': TABLE })],
  ['with a zip', () => eml({ 'bills.zip': Buffer.from(zipSync({ 'a.csv': Buffer.from(TABLE) })) })],
  ['forwarded as an attachment', async () => eml({ 'first.eml': await eml(FILES) })],
  ['in a zip', async () => zipSync({ 'a.eml': await eml(FILES) })],
  ['saved by Outlook', () => msg(FILES)],
  ['saved by Outlook and forwarded', () => eml({ 'first.msg': msg(FILES) })],
])('the attachment of a mail is read: %s', async (_, make) => {
  expect(await read(make())).toMatchObject({ outcome: 'parsed', records: [{ meter: 'Depot', quantity: '1200' }] });
});

function withLoop(bytes) {
  const [directory, table] = [bytes.readInt32LE(0x30), bytes.readInt32LE(0x4c)];
  bytes.writeInt32LE(directory, (table + 1) * 512 + directory * 4);
  return bytes;
}
const nested = async (depth) => eml(depth ? { 'in.eml': await nested(depth - 1) } : FILES);
const twice = (text) => `From - Fri Oct 02 09:00:00 2026\r\n${text}\r\n`.repeat(2);

test.each([
  ['skipped', 'It has no attachment to read', () => eml({}, { text: 'Your bill of 2 October is in the portal.' })],
  ['failed', 'its text gives "1,200 kWh"', () => eml({}, { text: 'You used 1,200 kWh.' })],
  ['failed', 'its text gives "500 litres"', () => eml({}, { text: undefined, html: '<p>500&nbsp;litres</p>' })],
  ['failed', 'its text gives "500 L"', () => eml({}, { text: 'We delivered 500 L today.' })],
  ['failed', 'its text gives "Litres delivered: 500"', () => eml({}, { text: 'Diesel\nLitres delivered: 500' })],
  ['failed', 'its text gives "kWh) 1,200"', () => eml({}, { text: 'Usage (kWh)\n1,200' })],
  [
    'skipped',
    'It has no attachment to read',
    () => eml({}, { text: 'Amount in pounds: 120. Save on every kWh. Call 123.' }),
  ],
  ['failed', 'cut short', () => edited((text) => text.slice(0, -60))],
  ['failed', 'several messages', () => edited(twice)],
  ['failed', 'nested deeper', () => nested(5)],
  ['failed', 'Outlook message is damaged', () => msg({ 'a.csv': TABLE.repeat(99) }).subarray(0, -2000)],
  ['failed', 'Outlook message is damaged', () => withLoop(msg(FILES))],
])('%s: %s', async (outcome, words, make) => {
  expect(await read(make())).toMatchObject({ outcome, problems: [{ message: expect.stringContaining(words) }] });
});

test('a table whose preamble says "From:" is no mail', async () => {
  expect((await read(`From: 1 September\nTo: 30 September\nDate: 2 October\n\n${TABLE}`)).kind).not.toBe('mail');
});

test.each([
  ['Billing@Energy.example', true],
  ['a@mail.energy.example', true],
  ['a@not-energy.example', false],
  ['energy.example@other.example', false],
  ['pat@example.com', true],
  ['not.pat@example.com', false],
  ['', false],
])('%s is a known sender: %s', (address, known) => {
  expect(isKnownSender(address, ['energy.example', 'pat@example.com'])).toBe(known);
});
