// Factors, certificates, estimates, corrections and the quarter, as their users reach them.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { verifyPack } from '../../runtime/verify.ts';
import { bill } from '../support/tables.ts';
import { checkScreen, fill, go, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;
const [JAN, FEB, MAR] = ['2025-01', '2025-02', '2025-03'];
const emissions = async (period) => (await books.report(period)).emissions;
let [owner, reviewer] = [];

beforeAll(async () => {
  await books.addMeters(JAN, { meter: 'Mill', region: 'GB', to: '2025-03-31' });
  await books.api.post('/policies', { name: 'allocation', value: 'days', reason: 'Agreed' });
  await books.import(bill('Mill', JAN, 'I-1', 5900, { end: '2025-02-28' }));
  [owner, reviewer] = [await app.signIn('owner'), await app.signIn('reviewer')];
});

test('a record is split by hand and corrected, and the correction is undone', async () => {
  await go(owner, 'Periods', 'January 2025', 'Mill');
  await press(owner, 'Split');
  await fill(owner, { 'January 2025': '50', 'February 2025': '50', Reason: 'Shut in part of January' });
  await press(owner, 'Save the split');
  await sees(owner, 'by a typed split');
  expect(await books.standing(JAN, 'Mill')).toBe('actual 2950');

  await press(owner, 'Correct');
  await fill(owner, { Quantity: '5.6', Unit: 'MWh', Reason: 'Misprint' });
  await checkScreen(owner, 'correct');
  await press(owner, 'Save the correction');
  await sees(owner, 'Misprint');
  expect(await books.standing(JAN, 'Mill')).toBe('actual 2800');
  await press(owner, 'Undo');
  await fill(owner, { Reason: 'It was right' });
  await press(owner, 'Undo');
  await expect.poll(() => books.standing(JAN, 'Mill')).toBe('actual 2950');
});

test('a gap is estimated from history', async () => {
  await go(reviewer, 'Periods', 'March 2025', 'Estimates');
  await fill(reviewer, { Reason: 'No bill yet' });
  await checkScreen(reviewer, 'estimate-proposal');
  await press(reviewer, 'Add 1 estimate');
  await sees(reviewer, 'The gaps are estimated');
  expect(await books.standing(MAR, 'Mill')).toBe('estimated 3100');
});

test('a table of factors shows its effect first, and a typed factor replaces it', async () => {
  const before = await emissions(MAR);
  await go(owner, 'Settings', 'Factors');
  await upload(owner, 'Upload a table', {
    'f.csv':
      'id,version,activity,region,from,to,unit,kg_co2e,source\nmine,1,electricity,GB,2025-01-01,2025-12-31,kWh,0.5,Test',
  });
  await sees(owner, '1,550.0');
  await checkScreen(owner, 'factor-trial');
  expect(await emissions(MAR)).toEqual(before);
  await press(owner, 'Add them');
  await sees(owner, '1 factor added');
  await press(owner, 'Close');

  await press(owner, 'Add a factor');
  await fill(owner, {
    Country: 'United Kingdom',
    Activity: 'Electricity',
    Name: 'mine',
    Version: '2',
    'kg CO₂e': '0.20',
    'For one': 'kWh',
    'First day': '2025-01-01',
    'Last day': '2025-12-31',
    Source: 'Test',
  });
  await checkScreen(owner, 'factor-form');
  await press(owner, 'Add the factor');
  await sees(owner, '1 factor added');
  expect((await emissions(MAR)).scope2Location).toBe('620');
});

test('certificates are claimed with their statement', async () => {
  await go(owner, 'Settings', 'Certificates');
  await press(owner, 'Claim');
  await fill(owner, {
    Meter: 'Mill',
    'First month': MAR,
    'Last month': MAR,
    Market: 'gb',
    Vintage: '2025',
    'First serial number': 'R-1',
    'Last serial number': 'R-3',
    Evidence: 'Surrender 7',
  });
  await upload(owner, "The registry's statement (optional)", { 'statement.txt': 'R-1 to R-3' });
  await checkScreen(owner, 'claim');
  await press(owner, 'Claim them');
  await sees(owner, '3,000 kWh');
  expect((await emissions(MAR)).scope2Market).toBe('20');
  expect(String(await books.api.download('/certificates/1/evidence'))).toBe('R-1 to R-3');
});

test('a quarter is approved, restated after a late bill, and its pack verifies', async () => {
  const signOff = async (version) => {
    await go(reviewer, 'Years', 'Quarter to March 2025');
    await press(reviewer, 'Submit for approval');
    await checkScreen(reviewer, `year-submit-${version}`);
    await press(reviewer, 'Submit these figures');
    await sees(reviewer, 'An owner approves it next');
    await go(owner, 'Years', 'Quarter to March 2025');
    await press(owner, 'Approve');
    await press(owner, `Approve as version ${version}`);
    await sees(owner, `Audit pack of version ${version}`);
  };
  for (const period of [JAN, FEB, MAR]) await books.close(period);
  await signOff(1);
  await books.import(bill('Mill', MAR, 'I-3', 3300));
  await books.as('owner').post(`/periods/${MAR}/revise`, { reason: 'The bill arrived' });
  await books.close(MAR);
  await owner.reload();
  await sees(owner, 'Drift since version 1');
  await checkScreen(owner, 'year-drift');
  await signOff(2);

  const [download] = await Promise.all([owner.waitForEvent('download'), press(owner, 'Audit pack of version 2')]);
  expect((await verifyPack(readFileSync(await download.path()))).faults).toEqual([]);
});

test('a link to the fact tables opens them with no sign-in', async () => {
  await go(owner, 'Settings', 'Data');
  await press(owner, 'New link');
  await fill(owner, { Name: 'Dashboard' });
  await press(owner, 'Make the link');
  const address = await owner.getByLabel('Address').inputValue();
  expect(await (await fetch(address)).text()).toMatch(/2025-03.*Mill.*3300/);
});
