import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { storeRequest } from '../../db/requests.ts';
import { Installation, sharedInstallation } from '../support/installation.ts';
import { POSTGRES } from '../support/postgres.ts';
import { bill, csv, estimate } from '../support/tables.ts';

const books = sharedInstallation();
const [AUG, SEP] = ['2026-08', '2026-09'];
const backup = join(books.folder, 'backup');
const seals = (installation) =>
  Promise.all([1, 2].map(async (version) => (await installation.report(AUG, { version })).seal));

async function fresh(onSqlite = false) {
  const installation = new Installation();
  onTestFinished(() => installation.dispose());
  if (onSqlite) installation.database = join(installation.data, 'closebook.db');
  await installation.chooseDatabase();
  return installation;
}

test('a backup made while serving restores with every seal unchanged and the open close resumed', async () => {
  await books.addMeters(AUG, { meter: 'WH', to: null });
  await books.import(estimate('WH', AUG, 12400));
  await books.close(AUG);
  const file = csv([bill('WH', AUG, 'INV-8', 11900), bill('WH', SEP, 'INV-9', 100)]);
  const [{ sha256 }] = (await books.upload({ 'bills.csv': file })).documents;
  await books.as('owner').post(`/periods/${AUG}/revise`, { reason: 'The bill arrived' });
  await books.close(AUG);
  const { digest } = await books.as('reviewer').post(`/periods/${SEP}/submit`);
  expect(await books.cli(['backup', backup, '--json'])).toMatchObject({ status: 0, json: { originals: 2, lost: [] } });
  expect((await books.cli(['backup', backup])).stderr).toContain('is not empty');

  // Under PostgreSQL the data goes to SQLite and back, which is how one moves between them.
  const halfway = await fresh(true);
  expect((await halfway.cli(['restore', backup])).status).toBe(0);
  const command = { type: 'approve', input: { period: SEP, digest } };
  const { id: userId } = await books.as('owner').get('/me');
  await halfway.inDatabase((tx) =>
    storeRequest(tx, { userId, key: 'in flight', command, route: SEP, at: new Date().toISOString() }),
  );
  expect((await halfway.cli(['backup', join(halfway.folder, 'backup')])).status).toBe(0);
  const restored = await fresh();
  expect((await restored.cli(['restore', join(halfway.folder, 'backup')])).status).toBe(0);
  expect(restored.database.startsWith('postgres')).toBe(Boolean(POSTGRES));

  await restored.start();
  expect(await seals(restored)).toEqual(await seals(books));
  expect(await restored.api.get('/pack-key')).toEqual(await books.api.get('/pack-key'));
  await expect.poll(async () => (await restored.report(SEP)).status, { timeout: 60_000 }).toBe('approved');
  expect(String(await restored.api.download(`/documents/${sha256}/original`))).toBe(file);
  await restored.import(bill('WH', '2026-10', 'INV-10', 7));
  expect(await restored.standing('2026-10', 'WH')).toBe('actual 7');
  expect(await restored.cli(['restore', backup])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use'),
  });
});

test('a damaged backup restores nothing', async () => {
  const target = await fresh();
  const damages = [
    [
      (copy) => writeFileSync(join(copy, 'tables', 'versions.jsonl.gz'), gzipSync('')),
      'table versions is not as it was saved',
    ],
    [(copy) => writeFileSync(join(copy, 'tables', 'records.jsonl.gz'), 'junk'), 'table records cannot be read'],
    [
      (copy) => writeFileSync(join(copy, 'originals', readdirSync(join(copy, 'originals'))[0]), 'x'),
      'is not as it was saved',
    ],
    [(copy) => rmSync(join(copy, 'manifest.json')), 'is not a finished backup'],
  ];
  for (const [index, [damage, message]] of damages.entries()) {
    const copy = join(target.folder, `copy-${index}`);
    cpSync(backup, copy, { recursive: true });
    damage(copy);
    expect(await target.cli(['restore', copy])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  }
  expect((await target.cli(['restore', backup])).status).toBe(0);
});
