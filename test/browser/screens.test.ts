// Every screen, with the demo's data.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Installation } from '../support/installation.ts';
import { checkScreen, go, PHONE, sees, sharedBrowser } from './support.ts';

const books = new Installation();
beforeAll(() => books.start({}, 'demo', '--data', books.data, '--month', '2026-09'));
afterAll(() => books.dispose());
const app = sharedBrowser(books);
const pages = {};
const pageOf = async (name) => {
  pages[name] ??= await app.signIn(name);
  return pages[name];
};

const SEPTEMBER = ['Periods', 'September 2026'];

/** The clicks that lead to each screen, and something that it must show. */
const SCREENS = {
  overview: [['Overview'], 'The path to the target'],
  periods: [['Periods'], 'Latest available data'],
  'period-latest': [SEPTEMBER, 'September 2026, latest available data'],
  'period-approved': [[...SEPTEMBER, 'Version 1'], 'These figures never change'],
  changes: [[...SEPTEMBER, 'What changed'], 'fell by 500 kWh'],
  trace: [[...SEPTEMBER, 'Warehouse'], '11,900 kWh'],
  'trace-row': [[...SEPTEMBER, 'Version 1', 'Warehouse gas'], '62,951 MJ'],
  checks: [[...SEPTEMBER, 'See all'], 'Daily use against last year'],
  estimates: [[...SEPTEMBER, 'Estimates'], '12,400 kWh'],
  coverage: [[...SEPTEMBER, 'See the grid'], 'Warehouse gas'],
  review: [['Review'], 'Possible duplicate'],
  documents: [['Documents'], 'warehouse-september.pdf'],
  document: [['Documents', 'late/warehouse-september.pdf'], '11,900'],
  years: [['Years'], 'Year to June 2026'],
  year: [['Years', 'Year to June 2026'], 'July 2025'],
  inventory: [['Inventory'], 'Brisbane hub'],
  'base-year': [['Inventory', 'Base year and target'], 'Example Couriers has come in'],
  disclosures: [['Inventory', 'Disclosures'], 'Why do two of them differ?'],
  disclosure: [['Inventory', 'Disclosures', /NGER/, 'Version 1'], 'By facility'],
  audit: [['Audit', 'September 2026'], 'Since approval'],
  sources: [['Sources'], 'No sources yet'],
  notices: [['Notices'], 'Notices'],
  contract: [['Settings', 'Contracts', /Portfolio Manager/], 'Control totals'],
  'settings-meters': [['Settings', 'Meters'], 'Warehouse gas'],
  'settings-group': [['Settings', 'Group'], 'Example Terminal'],
  'settings-policies': [['Settings', 'Policies'], 'Example Freight'],
  'settings-factors': [['Settings', 'Factors'], 'Provisional factors in use'],
  'settings-certificates': [['Settings', 'Certificates'], 'Register of certificates'],
  'settings-data': [['Settings', 'Data'], 'Fact tables'],
  'settings-templates': [['Settings', 'Bill templates'], 'Example Energy'],
  'settings-contracts': [['Settings', 'Contracts'], 'Ready-made'],
  'settings-destinations': [['Settings', 'Destinations'], 'Destinations'],
  'settings-schedule': [['Settings', 'Schedule'], 'Schedule'],
  'settings-people': [['Settings', 'People'], 'reviewer@example.com'],
};

test('the demo prints September before and after, and why', () => {
  expect(books.output).toMatch(/As approved[\s\S]*After the late bill[\s\S]*fell by 500 kWh/);
});

test("a visitor is in with one click, and sees the path to the demo's target", async () => {
  const page = await app.visit();
  await page.goto(/^owner +(\S+)/m.exec(books.output)[1]);
  await sees(page, 'The path to the target');
  await sees(page, 'Example owner');
  const { path } = await books.api.post('/invitations', { email: 'guest@example.com', role: 'viewer' });
  await expect(books.api.post('/links/visit', { secret: path.split('#')[1] })).rejects.toThrow('choosing a password');
});

test.each(Object.entries(SCREENS))('%s', async (name, [clicks, text]) => {
  const page = await pageOf('admin');
  await go(page, ...clicks);
  await sees(page, text);
  await checkScreen(page, name);
});

test('the steps between two disclosures, and a cell of the coverage grid', async () => {
  const page = await pageOf('admin');
  await go(page, 'Inventory', 'Disclosures');
  await page.getByLabel('From', { exact: true }).selectOption('nger');
  await page.getByLabel('To', { exact: true }).selectOption('esrs-e1-2026');
  await sees(page, 'Example Terminal');
  await checkScreen(page, 'bridge');
  await go(page, ...SEPTEMBER, 'See the grid');
  await page.getByRole('button', { name: /Mount Gambier office, September 2026/ }).click();
  await sees(page, 'Estimate from history');
  await checkScreen(page, 'coverage-cell');
});

test.each([
  ['viewer', ['Warehouse']],
  ['contributor', ['Warehouse']],
  ['reviewer', ['Warehouse']],
  ['auditor', undefined],
])('the role %s meets no refusal and no other site, on a phone', { timeout: 900_000 }, async (role, sites) => {
  await books.addUser(`another-${role}`, role, sites);
  const page = await pageOf(`another-${role}`);
  await page.setViewportSize(PHONE);
  const refused = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
  const visit = async (...clicks) => {
    await go(page, ...clicks);
    if (sites) expect(await page.locator('main').innerText(), clicks.join(', ')).not.toContain('Head office');
  };
  const namesIn = async (selector) =>
    (await page.locator(selector).allTextContents()).map((text) => text.replace(/\d+$/, ''));

  for (const last of ['Version 1', 'What changed', 'Warehouse', 'See all', 'Estimates'])
    await visit(...SEPTEMBER, last);
  await visit('Years', 'Year to June 2026');
  for (const entry of await namesIn('.side nav a')) {
    await visit(entry);
    for (const tab of await namesIn('nav.tabs a')) await visit(entry, tab);
  }
  expect(refused).toEqual([]);
});
