// From the terminal's link to version 2 of September, by two people, without an API call.
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Installation } from '../support/installation.ts';
import { bill, csv, estimate } from '../support/tables.ts';
import { checkScreen, fill, go, PASSWORD, PHONE, press, sees, sharedBrowser, upload } from './support.ts';

const SEP = '2026-09';
const LATE_BILL = fileURLToPath(new URL('../../examples/late/warehouse-september.pdf', import.meta.url));

const books = new Installation();
beforeAll(() => books.start());
afterAll(() => books.dispose());
const app = sharedBrowser(books);
let [owner, reviewer] = [];

async function submitAndApprove(version) {
  await go(reviewer, 'Periods', 'September 2026');
  await press(reviewer, 'Submit for approval');
  await checkScreen(reviewer, `submit-${version}`);
  await press(reviewer, 'Submit these figures');
  await sees(reviewer, 'An owner approves it next');
  expect(await reviewer.getByRole('button', { name: 'Approve' }).count()).toBe(0);

  await go(owner, 'Periods', 'September 2026');
  await press(owner, 'Approve');
  await checkScreen(owner, `approve-${version}`);
  await owner.setViewportSize(PHONE);
  await press(owner, `Approve as version ${version}`);
  await sees(owner, `The latest data matches version ${version}`);
}

test('the first admin sets up the organisation and invites a reviewer', async () => {
  owner = await app.visit();
  await owner.goto('/');
  await checkScreen(owner, 'sign-in');
  await owner.goto(/http\S+\/welcome#\S+/.exec(books.output)[0]);
  await checkScreen(owner, 'welcome');
  await fill(owner, { 'Your name': 'First owner', 'Email address': 'owner@example.com', Password: PASSWORD });
  await press(owner, 'Create admin');

  await fill(owner, {
    Organisation: 'Example Freight',
    'Time zone': 'Australia/Adelaide',
    'Financial year starts in': 'July',
    'Bills that span months': 'By days',
  });
  await checkScreen(owner, 'set-up');
  await press(owner, 'Save and continue');
  await press(owner, 'Add a meter');
  await fill(owner, {
    Meter: 'Warehouse',
    Site: 'Warehouse',
    Country: 'Australia',
    State: 'South Australia',
    Activity: 'Electricity',
    'In scope from': '2026-09-01',
  });
  await press(owner, 'Add a serial number, NMI or other name');
  await fill(owner, { 'Other name 1': '2001045871' });
  await checkScreen(owner, 'meter-form');
  await press(owner, 'Save the meter');
  await sees(owner, 'The meter is saved');
  await upload(owner, 'Upload a list', {
    'scope.csv': 'site,region,meter,activity,from\n<b>Office</b>,AU-SA,Office,electricity,2026-09-01',
  });
  await sees(owner, '<b>Office</b>');
  await press(owner, 'Continue');
  await checkScreen(owner, 'set-up-files');

  await press(owner, 'Invite your colleagues');
  await press(owner, 'Invite');
  await fill(owner, {
    'Email address': 'reviewer@example.com',
    Name: 'First reviewer',
    Role: 'Reviewer: also decides and submits',
  });
  await press(owner, 'Make the invitation');
  reviewer = await app.visit();
  await reviewer.goto(await owner.getByLabel('One-time link').inputValue());
  await fill(reviewer, { Password: PASSWORD });
  await press(reviewer, 'Save and sign in');
  await sees(reviewer, 'Example Freight');
});

test('a duplicate is settled by keyboard, and September is approved on an estimate', async () => {
  await press(reviewer, 'Documents');
  await upload(reviewer, 'Choose files', {
    'september.csv': csv([estimate('Warehouse', SEP, 12400), bill('Office', SEP, 'E-1', 3000)]),
    'resent.csv': csv([bill('Office', SEP, 'E-2', 3000)]),
  });
  await sees(reviewer, '2 files imported');
  await checkScreen(reviewer, 'imported');
  await press(reviewer, 'Review 1 open item');
  await sees(reviewer, 'It is a duplicate');
  await checkScreen(reviewer, 'duplicate');
  await reviewer.keyboard.press('1');
  await reviewer.keyboard.type('Sent twice');
  await reviewer.keyboard.press('Enter');
  await expect.poll(() => books.standing(SEP, 'Office')).toBe('actual 3000');
  await submitAndApprove(1);
  expect(await books.standing(SEP, 'Warehouse', 1)).toBe('estimated 12400');
});

test('the late bill is taught, and two clicks lead from the overview to why September moved and to the page', async () => {
  await go(reviewer, 'Documents');
  await reviewer.getByLabel('Choose files').setInputFiles(LATE_BILL);
  await press(reviewer, 'Review 1 open item');
  await sees(reviewer, '11,900 kWh');
  await checkScreen(reviewer, 'new-layout');
  await press(reviewer, 'Confirm and read 1 document');
  await sees(reviewer, 'The layout is saved');

  await go(reviewer, 'Overview');
  await press(reviewer, 'What changed in September 2026');
  await sees(reviewer, /September electricity fell by 500 kWh: the estimate for Warehouse was replaced by invoice/);
  await press(reviewer, 'Invoice INV-9');
  const page = reviewer.getByRole('img', { name: 'Page 1 of the original' });
  await expect.poll(() => page.evaluate((picture) => picture.naturalWidth)).toBeGreaterThan(500);
});

test('the owner revises September, and version 1 stays as it was', async () => {
  await go(owner, 'Periods', 'September 2026');
  await press(owner, 'Revise');
  await fill(owner, { Reason: 'The bill arrived' });
  await press(owner, 'Reopen it');
  await sees(owner, 'Revising version 1');
  await submitAndApprove(2);
  for (const [version, kWh] of [
    [1, '15,400 kWh'],
    [2, '14,900 kWh'],
  ]) {
    await go(reviewer, 'Periods', 'September 2026', `Version ${version}`);
    await sees(reviewer, new RegExp(`September 2026, version ${version}, approved .* by First owner`));
    await sees(reviewer, kWh);
  }
});
