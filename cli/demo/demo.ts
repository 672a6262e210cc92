// An example organisation, built by importing its files as a user would.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { addMonths, localDay, type Period, periodOf } from '../../domain/shared/days.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { periodName } from '../../domain/shared/wording.ts';
import { DataFolder } from '../../runtime/data-folder.ts';
import { lockFolder } from '../../runtime/lock.ts';
import type { Serving } from '../../runtime/serve.ts';
import { Api } from '../api.ts';
import type { Lines } from '../define.ts';
import { gather, readJson } from '../files.ts';
import { say } from '../output.ts';
import { showExplanation, showReport } from '../show.ts';
import { type Calendar, calendarOf, writeFiles, YEAR_START } from './files.ts';

const TEMPLATE = fileURLToPath(new URL('../../../examples/example-energy.template.json', import.meta.url));
const TIME_ZONE = 'Australia/Adelaide';

export const lastMonth = (): Period => addMonths(periodOf(localDay(new Date().toISOString(), TIME_ZONE)), -1);

const markerOf = (folder: DataFolder): string => join(folder.path, 'demo');
const isBuilt = (folder: DataFolder): boolean => readFileSync(markerOf(folder), 'utf8') === 'built';

/**
 * Only a folder that the demo made is ever used, or cleared after a build that broke off. Each month has a folder of
 * its own, so that the demo stays current and nothing that a visitor put in is deleted.
 */
export function demoFolder(given: string | undefined, month: Period): DataFolder {
  const folder = new DataFolder(given ?? join('.closebook-demo', month));
  mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  if (!existsSync(markerOf(folder)) && readdirSync(folder.path).length > 0) {
    throw new Refusal('already-exists', `${folder.path} holds other data. The demo needs an empty folder.`);
  }
  if (existsSync(markerOf(folder)) && isBuilt(folder)) return folder;
  const unlock = lockFolder(folder);
  writeFileSync(markerOf(folder), 'building');
  for (const name of readdirSync(folder.path).filter((name) => /^(closebook\.db|temporal$|files$)/.test(name)))
    rmSync(join(folder.path, name), { recursive: true });
  unlock();
  return folder;
}

async function build({ url, token }: Serving, files: string, calendar: Calendar): Promise<void> {
  const { month, history, baseYear, filedYear } = calendar;
  const admin = new Api(url, token);
  const send = (path: '/imports' | '/meters/import' | '/entities/import', name: string): Promise<unknown> =>
    admin.upload(path, gather([join(files, name)]));
  const person = async (role: string): Promise<Api> =>
    new Api(url, (await admin.post('/users', { email: `${role}@example.com`, name: `Example ${role}`, role })).token);
  const [reviewer, owner] = [await person('reviewer'), await person('owner')];

  say('Setting up the group and its sites…');
  await writeFiles(files, calendar);
  const policies = {
    organisation: 'Example Freight',
    'time-zone': TIME_ZONE,
    'year-start': String(YEAR_START),
    allocation: 'days',
    'base-year': baseYear.name,
    target: `30% by FY${Number(baseYear.name.slice(2)) + 6}`,
  };
  for (const [name, value] of Object.entries(policies))
    await admin.post('/policies', { name, value, reason: 'Agreed at set-up' });
  for (const [{ year }, value] of [
    [baseYear, '31.4'],
    [filedYear, '35.2'],
  ] as const)
    await admin.post('/denominators', {
      name: 'revenue',
      unit: 'AUD million',
      value,
      from: year.slice(0, 7),
      to: year.slice(9),
    });
  await send('/entities/import', 'entities.csv');
  await send('/meters/import', 'scope.csv');
  await admin.post('/templates', readJson(TEMPLATE));
  say(`Importing and approving ${history.length} months of history…`);
  await send('/imports', 'history');
  const all = `${history[0]}..${history.at(-1)}`;
  await owner.post(`/months/${all}/approve`, { digest: (await reviewer.post(`/months/${all}/submit`, {})).digest });
  say(`Sealing the disclosures of ${filedYear.name}…`);
  for (const subject of [`${filedYear.name}@ghg-protocol`, `${filedYear.name}@nger`]) {
    const { digest } = await reviewer.post(`/years/${subject}/submit`, {});
    await owner.post(`/years/${subject}/approve`, { digest });
  }
  say(`Closing ${periodName(month)} on an estimate…`);
  await send('/imports', 'month');
  const reason = 'The landlord has not sent the bill for the Mount Gambier office';
  const { digest } = await reviewer.post(`/periods/${month}/submit`, { acceptGaps: true, reason });
  await owner.post(`/periods/${month}/approve`, { digest });
  say('Importing what arrived late…');
  await send('/imports', 'late');
}

/** The demo has no default password either: each start prints fresh links. */
async function visitLinks(api: Api, serving: Serving): Promise<Lines> {
  const [lines, admin] = [[] as string[], await api.get('/me')];
  for (const { id, email, role, active } of (await api.get('/users')).users)
    if (active && (id === admin.id || email === `${role}@example.com`))
      lines.push(`${role.padEnd(9)} ${await serving.visitLink(id)}`);
  return lines.reverse();
}

/** `wanted` is the month to build it around. A demo that is already built keeps its own. */
export async function showDemo(folder: DataFolder, serving: Serving, wanted: Period): Promise<Lines> {
  if (!isBuilt(folder)) await build(serving, join(folder.path, 'files'), calendarOf(wanted));
  writeFileSync(markerOf(folder), 'built');
  const api = new Api(serving.url, serving.token);
  const [{ items }, { periods }] = [await api.get('/items'), await api.get('/periods')];
  const month = periods.find(({ version }) => version)?.period ?? wanted;
  const heading = (text: string): string[] => ['', `── ${text} ${'─'.repeat(70 - text.length)}`];
  return [
    heading('As approved'),
    showReport(await api.get(`/periods/${month}`, { version: 1 }), false),
    heading('After the late bill'),
    showReport(await api.get(`/periods/${month}`), false),
    heading('Why it moved'),
    showExplanation(await api.get(`/periods/${month}/explanation`, { from: 1 })),
    heading('Waiting for review'),
    items.map(({ kind, message }) => `${kind}: ${message}`),
    heading('Open the web app as one of these; no password is asked'),
    await visitLinks(api, serving),
    '',
    `The demo is ready ${serving.url}`,
    `In another terminal, try: npx closebook --data "${folder.path}" trace ${month} --meter Warehouse`,
  ];
}
