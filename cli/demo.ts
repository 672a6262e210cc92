// An example organisation, built by importing the example files as a user would.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { periodsOf } from '../domain/shared/days.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { DataFolder } from '../runtime/data-folder.ts';
import { lockFolder } from '../runtime/lock.ts';
import type { Serving } from '../runtime/serve.ts';
import { Api } from './api.ts';
import type { Lines } from './define.ts';
import { gather, readJson } from './files.ts';
import { say } from './output.ts';
import { showExplanation, showReport } from './show.ts';

const EXAMPLES = fileURLToPath(new URL('../../examples/', import.meta.url));
const HISTORY = periodsOf({ start: '2025-07-01', end: '2026-08-31' });
const SEPTEMBER = '2026-09';

const POLICIES = {
  organisation: 'Example Freight',
  'time-zone': 'Australia/Adelaide',
  'year-start': '7',
  allocation: 'days',
};

const markerOf = (folder: DataFolder): string => join(folder.path, 'demo');
const isBuilt = (folder: DataFolder): boolean => readFileSync(markerOf(folder), 'utf8') === 'built';

/** Only a folder that the demo made is ever used, or cleared after a build that broke off. */
export function demoFolder(given: string | undefined): DataFolder {
  const folder = new DataFolder(given ?? '.closebook-demo');
  mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  if (!existsSync(markerOf(folder)) && readdirSync(folder.path).length > 0) {
    throw new Refusal('already-exists', `${folder.path} holds other data. The demo needs an empty folder.`);
  }
  if (existsSync(markerOf(folder)) && isBuilt(folder)) return folder;
  const unlock = lockFolder(folder);
  writeFileSync(markerOf(folder), 'building');
  for (const name of readdirSync(folder.path).filter((name) => name.startsWith('closebook.db')))
    rmSync(join(folder.path, name));
  unlock();
  return folder;
}

async function build({ url, token }: Serving): Promise<void> {
  const admin = new Api(url, token);
  const send = (path: '/imports' | '/meters/import' | '/factors/import', name: string): Promise<unknown> =>
    admin.upload(path, gather([join(EXAMPLES, name)]));
  const person = async (role: string): Promise<Api> =>
    new Api(url, (await admin.post('/users', { email: `${role}@example.com`, name: `Example ${role}`, role })).token);
  const [reviewer, owner] = [await person('reviewer'), await person('owner')];
  const close = async (period: string, gaps = {}): Promise<void> => {
    const { digest } = await reviewer.post(`/periods/${period}/submit`, gaps);
    await owner.post(`/periods/${period}/approve`, { digest });
  };

  say('Setting up ten sites…');
  for (const [name, value] of Object.entries(POLICIES))
    await owner.post('/policies', { name, value, reason: 'Agreed at set-up' });
  await send('/meters/import', 'scope.csv');
  await admin.post('/templates', readJson(join(EXAMPLES, 'example-energy.template.json')));
  say('Importing and approving fourteen months of history…');
  await send('/imports', 'history');
  for (const period of HISTORY) await close(period);
  say('Closing September on an estimate…');
  await send('/imports', 'september');
  await close(SEPTEMBER, {
    acceptGaps: true,
    reason: 'The landlord has not sent the bill for the Mount Gambier office',
  });
  say('Importing what arrived late…');
  await send('/imports', 'late');
}

/** The demo has no default password either: each start prints fresh links. */
async function signInLinks(api: Api, { url, signInLink }: Serving): Promise<Lines> {
  const lines = [signInLink && `admin     ${signInLink}`];
  for (const { id, email, role, active } of (await api.get('/users')).users) {
    if (!active || email !== `${role}@example.com`) continue;
    lines.push(`${role.padEnd(9)} ${url}${(await api.post(`/users/${id}/link`, {})).path}`);
  }
  return lines.reverse();
}

export async function showDemo(folder: DataFolder, serving: Serving): Promise<Lines> {
  if (!isBuilt(folder)) await build(serving);
  writeFileSync(markerOf(folder), 'built');
  const api = new Api(serving.url, serving.token);
  const { items } = await api.get('/items');
  const heading = (text: string): string[] => ['', `── ${text} ${'─'.repeat(70 - text.length)}`];
  return [
    heading('As approved'),
    showReport(await api.get(`/periods/${SEPTEMBER}`, { version: 1 }), false),
    heading('After the late bill'),
    showReport(await api.get(`/periods/${SEPTEMBER}`), false),
    heading('Why it moved'),
    showExplanation(await api.get(`/periods/${SEPTEMBER}/explanation`, { from: 1 })),
    heading('Waiting for review'),
    items.map(({ kind, message }) => `${kind}: ${message}`),
    heading('Sign in to the web app; each link works once'),
    await signInLinks(api, serving),
    '',
    `The demo is ready ${serving.url}`,
    `In another terminal, try: npx closebook --data "${folder.path}" trace ${SEPTEMBER} --meter Warehouse`,
  ];
}
