import { afterAll, beforeAll, expect, test } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';
import { startProvider } from '../support/provider.ts';
import { checkScreen, fill, PASSWORD, press, sees, sharedBrowser } from './support.ts';

const accounts = {
  owner: { email: 'Owner@example.com', email_verified: true },
  namesake: { email: 'owner@example.com', email_verified: true },
  stranger: { email: 'stranger@example.com', email_verified: true },
  unvouched: { email: 'reviewer@example.com' },
};
const provider = await startProvider(accounts);
const books = sharedInstallation(provider.env);
const app = sharedBrowser(books, [provider.issuer]);
beforeAll(() => provider.serve(books.url));
afterAll(provider.stop);

async function signOn(account, path = '/', button = 'Continue') {
  const page = await app.visit();
  await page.goto(path);
  await press(page, 'Continue with single sign-on');
  await fill(page, { Account: account });
  await press(page, button);
  return page;
}
const idOf = async (name) => (await books.as(name).get('/me')).id;
const linkFor = async (name) => (await books.api.post(`/users/${await idOf(name)}/link`, {})).path;

test('an invited person signs in through the provider, and arrives where they were going', async () => {
  const page = await signOn('owner', '/settings/account');
  await sees(page, 'owner@example.com');
  expect(page.url()).toBe(`${books.url}/settings/account`);
  expect(await page.getByRole('button', { name: 'Change password' }).count()).toBe(0);
  await press(page, 'Sign out');
  await sees(page, 'Admins and auditors: use a password');
  await checkScreen(page, 'single-sign-on');
});

test.each([
  ['stranger', 'Continue', 'has no access to Closebook'],
  ['namesake', 'Continue', 'signs in with another account'],
  ['unvouched', 'Continue', 'does not vouch for your email address'],
  ['owner', 'Cancel', 'was cancelled'],
])('%s, pressing %s, is told: %s', async (account, button, words) => {
  const page = await signOn(account, '/', button);
  await sees(page, words);
  expect((await page.request.get('/api/v1/me')).status()).toBe(401);
});

test('a one-time link ties any account to its person, once, until they are switched off', async () => {
  const [id, link] = [await idOf('reviewer'), await linkFor('reviewer')];
  await sees(await signOn('owner', link), 'belongs to another person');
  const secret = link.split('#')[1];
  await expect(books.api.post('/links/accept', { secret, password: PASSWORD })).rejects.toThrow('Use single sign-on');
  await sees(await signOn('unvouched', link), 'Sign out');
  await expect(books.api.post('/links/check', { secret })).rejects.toMatchObject({ code: 'not-found' });
  await sees(await signOn('unvouched'), 'Sign out');
  await books.api.patch(`/users/${id}`, { active: false });
  await sees(await signOn('unvouched'), 'has no access to Closebook');
});

test('an answer that this browser did not ask for signs nobody in, and only a path in the app is returned to', async () => {
  const page = await app.visit();
  await page.goto('/api/v1/sign-on/return?code=made-up&state=made-up');
  await sees(page, 'could not be checked');
  for (const to of ['//localhost', '/\\localhost', provider.issuer])
    await expect(books.api.post('/sign-on', { to })).rejects.toMatchObject({ code: 'invalid' });
});

test('while the provider is down, an admin gets in by a link from the server’s terminal', async () => {
  provider.stop();
  await expect(books.api.post('/sign-on', {})).rejects.toThrow('An admin can still use a password');
  const page = await app.visit();
  await page.goto((await books.cli(['user', 'link', '--json'])).json.url);
  await fill(page, { Password: PASSWORD });
  await press(page, 'Save and sign in');
  await sees(page, 'Sign out');
});
