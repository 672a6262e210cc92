import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { isStillFor, noticesFor } from '../../domain/notices/audience.ts';
import { openPost } from '../../runtime/post.ts';
import { startMailServer, startReceiver } from '../support/post.ts';
import { StandIn } from '../support/stand-ins/server.ts';

const message = { id: 'one', to: { email: 'a@example.com', name: 'A' }, subject: 'Hello', notices: [{ text: 'Hi' }] };

async function channelsWith(settings) {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(`CLOSEBOOK_${name}`, value);
  return (await openPost()).channels;
}
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['550 5.1.1 User unknown', true],
  ['553 5.1.3 Bad recipient address syntax', true],
  ['550 5.1.10 Recipient not found', true],
  ['550 5.1.0 Sender address rejected: User unknown', false],
  ['553 5.1.8 Domain of sender address does not exist', false],
  ['553 5.7.1 Sender address rejected: not owned by user', false],
  ['550 5.7.1 Relaying denied', false],
  ['550 No', false],
  ['450 4.1.1 Try later', false],
])('"%s" to a recipient is final: %s', async (reply, final) => {
  const server = await startMailServer({ 'a@example.com': [reply] });
  onTestFinished(server.stop);
  const { mail } = await channelsWith({ SMTP_URL: server.url, SMTP_FROM: 'closebook@example.com' });
  await expect(mail.send(message)).rejects.toMatchObject({ final });
});

test('mail signs in with an application’s token, and fetches another once that is refused', async () => {
  const [server, login] = [await startMailServer(), await new StandIn().start()];
  onTestFinished(() => [server, login].forEach((each) => void each.stop()));
  const tokens = ['revoked', 'mail-token'];
  login.answer = () => [200, { access_token: tokens.shift(), expires_in: 3599 }];
  const { mail } = await channelsWith({
    SMTP_URL: `smtp://close%40example.com@${new URL(server.url).host}`,
    SMTP_FROM: 'close@example.com',
    SMTP_OAUTH_TOKEN_URL: `${login.url}/token`,
    SMTP_OAUTH_CLIENT_ID: 'app',
    SMTP_OAUTH_CLIENT_SECRET: 'hush',
  });
  await expect(mail.send(message)).rejects.toMatchObject({ final: false });
  await mail.send(message);
  await mail.send(message);
  expect(server.mails.map(({ user }) => user)).toEqual(['close@example.com', 'close@example.com']);
  expect(login.calls).toHaveLength(2);
  expect(Object.fromEntries(new URLSearchParams(login.calls[0].body))).toEqual({
    grant_type: 'client_credentials',
    client_id: 'app',
    client_secret: 'hush',
    scope: 'https://outlook.office365.com/.default',
  });
});

test('the Standard Webhooks library accepts a message signed with a whsec_ secret', async () => {
  const [receiver, secret] = [await startReceiver(), `whsec_${randomBytes(24).toString('base64')}`];
  onTestFinished(receiver.stop);
  await (await channelsWith({ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: secret })).webhook.send(message);
  const [{ body, headers }] = receiver.posts;
  expect(new Webhook(secret).verify(body, headers)).toEqual(message);
});

const meters = [
  { meter: 'D1', site: 'Depot' },
  { meter: 'H1', site: 'Head office' },
];
const notices = [
  { kind: 'moved', period: '2026-09', text: 'Head office fell.' },
  {
    kind: 'missing-data',
    period: '2026-09',
    text: 'Both.',
    lacking: meters.map(({ meter }) => ({ meter, state: 'missing' })),
  },
];

test.each([
  [null, ['Head office fell.', 'Both.']],
  [['depot'], ['September 2026 still lacks data for 1 meter: D1 (missing).']],
  [['Yard'], []],
])('someone who now has the sites %j reads %j', (sites, texts) => {
  expect(noticesFor({ sites }, notices, meters).map(({ text }) => text)).toEqual(texts);
});

test.each([
  [null, { active: true, sites: null }, true],
  [null, { active: false, sites: null }, false],
  [null, { active: true, sites: ['Depot'] }, false],
  [['Depot'], { active: true, sites: ['Depot', 'Yard'] }, true],
  [['Depot', 'Yard'], { active: true, sites: ['Depot'] }, false],
])('a message written for %j is still sent to %j: %s', (sites, user, sent) => {
  expect(isStillFor(user, sites)).toBe(sent);
});
