// Every screen, with the demo's data.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Installation } from '../support/installation.ts';
import { checkScreen, press, sees, settled, sharedBrowser } from './support.ts';

const books = new Installation();
beforeAll(() => books.start({}, 'demo', '--data', books.data, '--month', '2026-09'));
afterAll(() => books.dispose());
const app = sharedBrowser(books);
const pages = {};
const pageOf = async (name) => {
  pages[name] ??= await app.signIn(name);
  return pages[name];
};

const SCREENS = {
  overview: ['/', 'September'],
  periods: ['/periods', 'Moved since version 1'],
  'period-latest': ['/periods/2026-09', 'September 2026, latest available data'],
  'period-approved': ['/periods/2026-09?version=1', 'These figures never change'],
  changes: ['/periods/2026-09/changes', 'fell by 500 kWh'],
  trace: ['/periods/2026-09/trace?meter=Warehouse', '11,900 kWh'],
  'trace-row': ['/periods/2026-09/trace?meter=Warehouse+gas&version=1', '62,951 MJ'],
  checks: ['/periods/2026-09/checks', 'Daily use against last year'],
  estimates: ['/periods/2026-09/estimates', '12,400 kWh'],
  coverage: ['/coverage', 'Warehouse gas'],
  review: ['/review', 'Possible duplicate'],
  documents: ['/documents', 'warehouse-september.pdf'],
  years: ['/years', 'Year to June 2026'],
  year: ['/years/FY2026', 'July 2025'],
  inventory: ['/inventory?year=FY2026', 'Brisbane hub'],
  'base-year': ['/inventory/base-year?year=FY2026', 'Example Couriers has come in'],
  disclosures: ['/inventory/disclosures?year=FY2026&from=nger&to=esrs-e1-2026', 'Example Terminal'],
  disclosure: ['/inventory/disclosures/FY2026@nger?version=1', 'By facility'],
  'settings-group': ['/settings/group', 'Example Terminal'],
  sources: ['/sources', 'Sources'],
  notices: ['/notices', 'Notices'],
  contract: ['/contracts/portfolio-manager', 'Control totals'],
  'settings-meters': ['/settings/meters', 'Warehouse gas'],
  'settings-policies': ['/settings/policies', 'Example Freight'],
  'settings-factors': ['/settings/factors', 'Provisional factors in use'],
  'settings-certificates': ['/settings/certificates', 'Register of certificates'],
  'settings-data': ['/settings/data', 'Fact tables'],
  'settings-templates': ['/settings/templates', 'Example Energy'],
  'settings-contracts': ['/settings/contracts', 'Ready-made'],
  'settings-destinations': ['/settings/destinations', 'Destinations'],
  'settings-schedule': ['/settings/schedule', 'Schedule'],
  'settings-people': ['/settings/people', 'reviewer@example.com'],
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

test.each(Object.entries(SCREENS))('%s', async (name, [path, text]) => {
  const page = await pageOf('admin');
  await page.goto(path);
  await sees(page, text);
  await checkScreen(page, name);
});

test('a document, and a cell of the coverage grid', async () => {
  const page = await pageOf('admin');
  await page.goto('/documents');
  await press(page, 'late/warehouse-september.pdf');
  await sees(page, '11,900');
  await checkScreen(page, 'document');
  await page.goto('/coverage?meter=Mount+Gambier+office&month=2026-09');
  await sees(page, 'Estimate from history');
  await checkScreen(page, 'coverage-cell');
});

test('a viewer of one site meets no refusal and no other site on the screens that are offered', async () => {
  await books.addUser('viewer', 'viewer', ['Warehouse']);
  const page = await pageOf('viewer');
  const refused = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
  const offered = Object.entries(SCREENS).filter(
    ([name]) => !['documents', 'base-year', 'disclosures', 'disclosure', 'sources', 'contract'].includes(name),
  );
  for (const [name, [path]] of offered) {
    await page.goto(path);
    await settled(page);
    expect(await page.locator('main').innerText(), name).not.toContain('Head office');
  }
  expect(refused).toEqual([]);
});
