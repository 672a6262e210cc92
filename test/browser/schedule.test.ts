import { afterAll, expect, test } from 'vitest';
import { startMailServer } from '../support/post.ts';
import { bill } from '../support/tables.ts';
import { checkScreen, go, sharedApp } from './support.ts';

const mail = await startMailServer({ 'owner@example.com': Array(9).fill(550) });
afterAll(() => mail.stop());
const app = sharedApp({
  CLOSEBOOK_SMTP_URL: mail.url,
  CLOSEBOOK_SMTP_FROM: 'closebook@example.com',
  CLOSEBOOK_DIGEST_SECONDS: '0',
});
const { installation } = app;

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function answer(page, fields, button) {
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await press(dialog, button);
  await dialog.waitFor({ state: 'detached' });
}

test('an owner sets the schedule, runs a month, pauses, confirms the sites, and reads the notice', async () => {
  await installation.addMeters('2025-03', { meter: 'Depot' }, { meter: 'Office' });
  await installation.import(bill('Depot', '2025-03', 'D-3', 900));
  const page = await app.signIn('owner');
  await go(page, 'Settings', 'Schedule');
  await page.getByText('No schedule is set').waitFor();
  await press(page, 'Set a schedule');
  await checkScreen(page, 'schedule-form');
  await answer(page, { 'Day of the month': '31', Time: '07:30', 'Time zone': 'Australia/Adelaide' }, 'Save');
  await page.getByText('Day 31 of each month at 07:30, Australia/Adelaide').waitFor();
  await page.getByText('Next run').waitFor();

  await press(page, 'Run now');
  await answer(page, { Month: '2025-03' }, 'Run');
  await page.getByText('1 of 2 sites received. Missing: Office.').waitFor();
  await press(page, 'Confirm the list');
  await answer(page, {}, 'Confirm');
  await page.getByText('Confirmed by owner@example.com').waitFor();
  await expect
    .poll(async () => (await installation.api.get('/schedule')).undelivered, { timeout: 60_000 })
    .not.toEqual([]);
  await page.reload();
  await page.getByText('The mail server answered 550').waitFor();
  await checkScreen(page, 'schedule');
  await press(page, 'Pause');
  await page.getByText('The schedule is paused').waitFor();
  expect(await installation.api.get('/schedule')).toMatchObject({ schedule: { day: 31, paused: true }, next: null });

  await page.getByRole('link', { name: 'Notices, 1 unread' }).click();
  await page.getByRole('link', { name: 'Open March 2025' }).waitFor();
  await checkScreen(page, 'notices');
  await press(page, 'Mark as read');
  await page.getByRole('link', { name: 'Notices', exact: true }).waitFor();
});

test('a reviewer sees the schedule but cannot change it, and has no notices of the owner’s', async () => {
  const page = await app.signIn('reviewer');
  await go(page, 'Settings', 'Schedule');
  await page.getByText('The schedule is paused').waitFor();
  expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
  await go(page, 'Notices');
  await page.getByText('No notices').waitFor();
});
