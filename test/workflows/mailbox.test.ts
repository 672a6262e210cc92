import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { addMonths, wallClock } from '../../domain/shared/days.ts';
import { periodName } from '../../domain/shared/wording.ts';
import { hasDovecot, MAIL_PASSWORD, startDovecot } from '../support/dovecot.ts';
import { sharedInstallation } from '../support/installation.ts';
import { eml, msg } from '../support/mail.ts';
import { CLIENT_SECRET } from '../support/stand-ins/graph.ts';
import { GraphMail } from '../support/stand-ins/graph-mail.ts';
import { bill, csv } from '../support/tables.ts';

const books = sharedInstallation({
  CLOSEBOOK_SECRET_MAILBOX: MAIL_PASSWORD,
  CLOSEBOOK_SECRET_GRAPH: CLIENT_SECRET,
  CLOSEBOOK_SECRET_WRONG: 'wrong',
});
const billOf = (meter, period, quantity) => ({ 'bill.csv': csv([bill(meter, period, `${meter}-1`, quantity)]) });
const deliveryOf = (meter, start, quantity) => ({ 'docket.csv': csv([{ meter, start, quantity, unit: 'L' }]) });

async function sync(name, settings) {
  await books.api.post('/sources', { name, settings, replace: true });
  onTestFinished(() => books.api.delete(`/sources/${name}`).catch(() => {}));
  const { syncs, openRemovals } = await books.api.post('/syncs', { source: name });
  return { ...syncs[0], openRemovals };
}

// CI installs Dovecot, and fails without it.
describe.skipIf(!hasDovecot && !process.env.CI)('a real mailbox', () => {
  let imap: Awaited<ReturnType<typeof startDovecot>>;
  beforeAll(async () => {
    imap = await startDovecot();
  });
  afterAll(() => imap?.stop());
  const flags = () =>
    imap.asOwner(async (client) => {
      await client.mailboxOpen('INBOX', { readOnly: true });
      return (await client.fetchAll('1:*', { flags: true })).map((message) => [...message.flags]);
    });

  test('a bill in a mail reaches a month that is ready for review, with nobody touching it', async () => {
    const last = addMonths(new Date().toISOString().slice(0, 7), -1);
    await books.addMeters(last, { meter: 'Depot' });
    const mail = await eml(billOf('Depot', last, 1200));
    const stranger = await eml(billOf('Depot', last, 9), { from: 'someone@else.example' });
    await imap.asOwner(async (client) => [await client.append('INBOX', mail), await client.append('INBOX', stranger)]);
    const before = await flags();
    const { host, port, user, secret } = imap.settings;
    const options = `--host ${host} --port ${port} --user ${user} --secret ${secret} --senders energy.example`;
    expect((await books.cli(`sources add-imap inbox ${options}`.split(' '))).status).toBe(0);

    const [date, time] = wallClock(new Date(Date.now() + 6000).toISOString(), 'UTC').split(' ');
    await books.as('owner').post('/schedule', { day: Number(date.slice(8)), time, timeZone: 'UTC' });
    await expect
      .poll(async () => JSON.stringify(await books.as('owner').get('/notices')), { timeout: 90_000, interval: 300 })
      .toContain(`${periodName(last)} is ready for review: 1 of 1 site received`);

    expect(await books.standing(last, 'Depot')).toBe('actual 1200');
    expect((await books.api.get('/sources')).sources[0].lastSync.leftOut).toEqual(['mail from someone@else.example']);
    expect(await flags()).toEqual(before);
    const [attachment] = (await books.api.get('/documents', { outcome: 'parsed' })).documents;
    const [delivery] = (await books.api.get(`/documents/${attachment.sha256}`)).deliveries;
    expect(Buffer.from(await books.api.download(`/documents/${delivery.mail}/original`)).equals(mail)).toBe(true);
    await books.api.delete('/sources/inbox');
  });

  test('a mail is fetched once, and deleting it removes nothing', async () => {
    await books.addMeters('2024-01', { meter: 'Yard' }, { meter: 'Shed' });
    const add = (meter, at) =>
      imap.asOwner(async (client) => client.append('Energy.Bills', await eml(billOf(meter, '2024-01', 50)), [], at));
    await imap.asOwner((client) => client.mailboxCreate('Energy.Bills'));
    await add('Shed', new Date('2024-01-31T12:00Z'));
    await add('Yard', new Date('2024-02-01T12:00Z'));
    const settings = { ...imap.settings, folder: 'energy/bills', since: '2024-02-01' };
    expect(await sync('filed', settings)).toMatchObject({ failure: null, taken: 1 });
    expect(await sync('filed', settings)).toMatchObject({ failure: null, taken: 0 });
    await imap.asOwner(async (client) => [await client.mailboxOpen('Energy.Bills'), await client.messageDelete('1:*')]);
    expect(await sync('filed', settings)).toMatchObject({ failure: null, removed: 0, openRemovals: 0 });
    expect((await books.report('2024-01')).meters.map(({ state }) => state)).toEqual(['missing', 'actual']);
  });

  test('when the server renumbers a folder, no mail is lost or counted twice', async () => {
    await books.addMeters('2023-12', { meter: 'Bowser', activity: 'diesel' });
    const [old, fresh] = [
      await eml(deliveryOf('Bowser', '2023-12-05', 500)),
      await eml(deliveryOf('Bowser', '2023-12-20', 70)),
    ];
    const refill = (...mails) =>
      imap.asOwner(async (client) => {
        await client.mailboxCreate('Fuel');
        for (const mail of mails) await client.append('Fuel', mail);
      });
    const settings = { ...imap.settings, folder: 'Fuel' };
    await refill(old);
    await sync('fuel', settings);
    await imap.asOwner((client) => client.mailboxDelete('Fuel'));
    // The new mail takes the old one's number, and a move between servers adds a header.
    await refill(fresh, old, Buffer.concat([Buffer.from('X-Moved: yes\r\n'), old]));
    await sync('fuel', settings);
    expect(await books.standing('2023-12', 'Bowser')).toBe('actual 570');
  });

  test.each([
    [{ secret: 'CLOSEBOOK_SECRET_WRONG' }, 'The mail server refused the user or the password'],
    [{ secret: 'CLOSEBOOK_SECRET_NONE' }, 'The worker has no secret'],
    [{ folder: 'Invoices' }, 'The mailbox has no folder Invoices'],
  ])('with %j the sync fails and says why', async (change, cause) => {
    expect((await sync('faulty', { ...imap.settings, ...change })).failure).toContain(cause);
  });
});

test('a Microsoft 365 mailbox is read page by page, and only read', async () => {
  const graph = await new GraphMail().start();
  onTestFinished(() => graph.stop());
  const meters = ['G1', 'G2', 'G3', 'G4'];
  await books.addMeters('2024-02', ...meters.map((meter) => ({ meter })));
  for (const [day, meter] of meters.entries()) {
    const from = meter === 'G4' ? 'someone@else.example' : 'billing@energy.example';
    const bytes = await eml(billOf(meter, '2024-02', 70));
    graph.messages.push({ id: `${meter}/=`, folder: 'AAMk/bills=', from, at: `2024-03-0${day + 1}T08:00:00Z`, bytes });
  }
  const settings = { ...graph.settings, senders: ['@energy.example'], since: '2024-03-02' };
  expect(await sync('outlook', settings)).toMatchObject({ failure: null, taken: 2 });
  const states = (await books.report('2024-02')).meters.map(({ state }) => state);
  expect(states).toEqual(['missing', 'actual', 'actual', 'missing']);
  expect(graph.drain().filter((call) => !call.startsWith('GET'))).toEqual(['POST /example.com/oauth2/v2.0/token']);

  graph.messages[1].folder = 'archive';
  expect(await sync('outlook', settings)).toMatchObject({ failure: null, taken: 0, removed: 0 });
  expect(graph.drain().filter((call) => call.endsWith('$value'))).toEqual([]);
  expect((await sync('outlook', { ...settings, folder: 'Inbox/Post' })).failure).toContain('no folder Inbox/Post');
});

test('a dropped mail is kept, its PDF is read, and dropping it again changes nothing', async () => {
  const pdf = readFileSync(new URL('../../examples/late/warehouse-september.pdf', import.meta.url));
  const drop = async () => (await books.upload({ 'a.msg': msg({ 'bill.pdf': pdf }) })).documents;
  expect(await drop()).toMatchObject([
    { name: 'a.msg', kind: 'mail', outcome: 'skipped' },
    { name: 'a.msg/bill.pdf', outcome: 'needs-review' },
  ]);
  expect(await drop()).toMatchObject([
    { name: 'a.msg', outcome: 'repeat' },
    { name: 'a.msg/bill.pdf', outcome: 'repeat' },
  ]);
});

test('a delivery counts once however it is forwarded, and withdrawing its mail is not taken for withdrawing it', async () => {
  await books.addMeters('2024-04', { meter: 'Tank', activity: 'diesel' });
  const files = deliveryOf('Tank', '2024-04-05', 500);
  const first = await eml(files);
  const forwarded = await eml({ 'again.eml': await eml({ 'first.eml': first }), ...files });
  const { documents } = await books.upload({ 'a.eml': first, 'b.eml': forwarded, 'c.msg': msg(files) });
  expect(await books.standing('2024-04', 'Tank')).toBe('actual 500');
  await expect(books.api.post(`/documents/${documents[0].sha256}/withdraw`, { reason: 'Not ours' })).rejects.toThrow(
    'Withdraw its attachments',
  );
});

test('a mail that is sent again still says that its attachment failed', async () => {
  const mail = await eml({ 'bill.pdf': '%PDF-1.7 cut' });
  await books.upload({ 'a.eml': mail });
  const { documents } = await books.upload({ 'a.eml': mail });
  expect(documents.map(({ outcome }) => outcome)).toEqual(['repeat', 'failed']);
  await books.api.post(`/documents/${documents[1].sha256}/withdraw`, { reason: 'Damaged' });
});

test('when a zip of mails leaves a folder, the warning is about the attachment', async () => {
  await books.addMeters('2024-03', { meter: 'Kiosk' });
  books.write('drop/other.csv', csv([bill('Kiosk', '2024-03', 'K-2', 0, { channel: 'night' })]));
  const zip = books.write('drop/mails.zip', zipSync({ 'a.eml': await eml(billOf('Kiosk', '2024-03', 5)) }));
  const settings = { kind: 'folder', path: dirname(zip), quietSeconds: 1 };
  await sync('drop', settings);
  rmSync(zip);
  await sync('drop', settings);
  expect((await books.api.get('/removals')).removals).toMatchObject([{ name: 'mails.zip/a.eml/bill.csv' }]);
});
