import { expect, test } from 'vitest';
import { checkScreen, go, PASSWORD, sharedApp } from './support.ts';

const app = sharedApp();

test('a person makes a token, changes their password, signs out and signs in again', async () => {
  const page = await app.signIn('owner');
  await go(page, 'Settings', 'Account');
  await page.getByRole('button', { name: 'New token' }).click();
  await page.getByLabel('Name').fill('Dashboard');
  await page.getByRole('button', { name: 'Make token' }).click();
  app.installation.tokens.made = await page.getByLabel('Token', { exact: true }).inputValue();
  expect((await app.installation.as('made').get('/me')).role).toBe('owner');
  await checkScreen(page, 'new-token');
  await page.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('button', { name: 'Change password' }).click();
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('another four plain words');
  await page.keyboard.press('Enter');
  await page.getByText('Your password is changed.').waitFor();

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Email address').fill('Owner@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByText('The email address or the password is wrong.').waitFor();
  await checkScreen(page, 'sign-in');
  await page.getByLabel('Password').fill('another four plain words');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
});
