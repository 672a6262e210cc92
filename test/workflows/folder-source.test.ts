import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { sourceFailures } from '../../queries/sources.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill, csv } from '../support/tables.ts';

const app = sharedInstallation();

/** A folder source of its own, with meters for one month. */
async function folder(name, period, meters, settings = {}) {
  const path = join(app.folder, name);
  mkdirSync(path);
  await app.addMeters(period, ...meters.map((meter) => ({ meter })));
  await app.api.post('/sources', { name, settings: { kind: 'folder', path, quietSeconds: 1, ...settings } });
  const at = (file) => join(path, file);
  return {
    path,
    at,
    put(file, content) {
      mkdirSync(dirname(at(file)), { recursive: true });
      writeFileSync(at(file), Array.isArray(content) ? csv(content) : content);
    },
    async sync(more = {}) {
      const { syncs, documents } = await app.api.post('/syncs', { source: name, ...more });
      return { ...syncs[0], documents: documents.map((each) => `${each.name} ${each.outcome}`) };
    },
    removed: async () => (await app.api.get('/removals')).removals.filter(({ source }) => source === name),
  };
}

const answer = (removals, choice) =>
  app.as('reviewer').post('/removals/answers', { removals: removals.map(({ id }) => id), choice, reason: 'Checked' });

describe('a folder source', () => {
  test('takes only what is new, and a rename or a copy changes nothing', async () => {
    const source = await folder('new', '2025-01', ['A1', 'A2']);
    source.put('a.csv', [bill('A1', '2025-01', 'N-1', 100)]);
    source.put('sub/b.csv', [bill('A2', '2025-01', 'N-2', 200)]);
    expect(await source.sync()).toMatchObject({ failure: null, documents: ['a.csv parsed', 'sub/b.csv parsed'] });
    const { digest } = await app.report('2025-01');
    expect(await app.standing('2025-01', 'A2')).toBe('actual 200');
    expect(await source.sync()).toMatchObject({ taken: 0, files: 2, documents: [] });

    renameSync(source.at('sub'), source.at('archive'));
    source.put('copy.csv', [bill('A1', '2025-01', 'N-1', 100)]);
    expect(await source.sync()).toMatchObject({ failure: null, renamed: 1, removed: 0, files: 3, documents: [] });
    expect(await source.removed()).toEqual([]);
    expect((await app.report('2025-01')).digest).toBe(digest);
  });

  test('leaves a file that is still being written, and never opens scratch files or links', async () => {
    const source = await folder('growing', '2025-02', ['B1'], { extensions: ['.CSV'] });
    source.put('slow.csv', 'meter,start,end,unit,quantity\nB1,2025-02-01,2025-02-28,kWh,119');
    for (const name of ['b.csv.part', '~$b.csv', '.hidden/b.csv', 'notes.docx']) source.put(name, 'half');
    source.put('reserved.csv', '');
    symlinkSync(app.write('outside.csv', csv([bill('B1', '2025-02', 'X', 5)])), source.at('link.csv'));
    const writer = setInterval(() => appendFileSync(source.at('slow.csv'), ' '), 100);
    const first = await source.sync().finally(() => clearInterval(writer));
    expect(first).toMatchObject({
      failure: null,
      waiting: ['reserved.csv', 'slow.csv'],
      leftOut: ['link.csv', 'notes.docx'],
      documents: [],
    });
    source.put('slow.csv', 'meter,start,end,unit,quantity\nB1,2025-02-01,2025-02-28,kWh,11900\n');
    expect((await source.sync()).documents).toEqual(['slow.csv parsed']);
    expect(await app.standing('2025-02', 'B1')).toBe('actual 11900');
  });

  test('a removed file keeps counting until a person withdraws it', async () => {
    const source = await folder('removing', '2025-03', ['C1', 'C2', 'C3', 'C4']);
    for (const n of [1, 2, 3, 4]) source.put(`${n}.csv`, [bill(`C${n}`, '2025-03', `R-${n}`, n)]);
    await source.sync();
    for (const n of [1, 2, 3]) rmSync(source.at(`${n}.csv`));
    expect(await source.sync()).toMatchObject({ failure: null, removed: 3 });
    const [one, two] = await source.removed();
    expect(one.message).toBe('1.csv is no longer in removing. It keeps counting until it is withdrawn.');
    expect((await app.as('reviewer').get('/notices')).notices.map(({ text }) => text)).toContain(one.message);
    expect(await app.standing('2025-03', 'C1')).toBe('actual 1');
    const countIn = async (period) => (await app.api.get('/removals', { period })).page.total;
    expect([await countIn('2025-03'), await countIn('2025-12')]).toEqual([3, 0]);
    expect(await app.items('2025-03')).toEqual([]);

    const { items } = await answer([one], 'withdraw');
    await answer([two], 'keep');
    source.put('back.csv', [bill('C3', '2025-03', 'R-3', 3)]);
    await source.sync();
    expect(await source.removed()).toEqual([]);
    expect(await app.standing('2025-03', 'C1')).toBe('missing null');
    expect(await app.standing('2025-03', 'C2')).toBe('actual 2');
    expect((await app.api.get('/removals/kept')).kept).toMatchObject([{ name: '2.csv', reason: 'Checked' }]);
    await expect(answer([two], 'withdraw')).rejects.toMatchObject({ code: 'not-found' });

    expect((await app.cli(['review', 'undo', items[0], '--reason', 'Wrong file'])).status).toBe(0);
    expect(await source.removed()).toEqual([one]);
    expect(await app.standing('2025-03', 'C1')).toBe('actual 1');
  });

  test('asks about a changed file only if it lost something, and then about all its earlier copies', async () => {
    const source = await folder('log', '2025-04', ['D1', 'D2']);
    const [first, second] = [bill('D1', '2025-04', 'L-1', 10), bill('D2', '2025-04', 'L-2', 20)];
    for (const rows of [[first], [first, second]]) {
      source.put('log.csv', rows);
      expect((await source.sync()).documents).toEqual(['log.csv parsed']);
    }
    expect(await source.removed()).toEqual([]);
    source.put('log.csv', [second]);
    await source.sync();
    expect(await source.removed()).toMatchObject([{ recordCount: 1 }, { recordCount: 2, change: 'replaced' }]);
    expect(new Set((await answer(await source.removed(), 'withdraw')).items).size).toBe(2);
    expect(await app.standing('2025-04', 'D1')).toBe('missing null');
    expect(await app.standing('2025-04', 'D2')).toBe('actual 20');
  });

  test('a removed zip raises a warning for each document that went with it', async () => {
    const source = await folder('zips', '2025-05', ['E1', 'E2']);
    const [one, two] = [1, 2].map((n) => Buffer.from(csv([bill(`E${n}`, '2025-05', `Z-${n}`, n)])));
    source.put('both.zip', zipSync({ 'one.csv': one, 'two.csv': two }));
    await source.sync();
    rmSync(source.at('both.zip'));
    source.put('two.csv', two);
    await source.sync();
    expect((await source.removed()).map(({ name }) => name)).toEqual(['both.zip/one.csv']);
  });

  test('an unreachable or suddenly empty folder is a failure that removes nothing', async () => {
    const source = await folder('mount', '2025-06', ['F1']);
    source.put('a.csv', [bill('F1', '2025-06', 'M-1', 70)]);
    await source.sync();
    renameSync(source.path, `${source.path}-away`);
    expect((await source.sync()).failure).toBe('Its folder cannot be read: it does not exist');
    mkdirSync(source.path);
    const run = await app.cli(['sources', 'sync', 'mount']);
    expect([run.status, run.stdout]).toEqual([1, expect.stringContaining('It is empty, but held 1 file before')]);
    expect(await app.inDatabase(sourceFailures)).toEqual([expect.stringContaining('The source mount failed')]);
    expect(await source.removed()).toEqual([]);
    expect(await app.standing('2025-06', 'F1')).toBe('actual 70');

    expect(await source.sync({ acceptRemovals: true })).toMatchObject({ failure: null, removed: 1 });
    expect(await app.inDatabase(sourceFailures)).toEqual([]);
    expect(await source.removed()).toHaveLength(1);
    expect(await app.standing('2025-06', 'F1')).toBe('actual 70');
  });

  test('syncs at the same time take turns, and a failing source does not stop the others', async () => {
    const source = await folder('twice', '2025-07', ['G1']);
    source.put('a.csv', [bill('G1', '2025-07', 'T-1', 7)]);
    await app.api.post('/sources', { name: 'data', settings: { kind: 'folder', path: app.data } });
    const results = await Promise.all([app.api.post('/syncs'), app.api.post('/syncs')]);
    expect(results.flatMap(({ documents }) => documents)).toMatchObject([{ name: 'a.csv', source: 'twice' }]);
    expect(results[0].syncs[0].failure).toContain('is a Closebook data folder');
    await app.api.delete('/sources/TWICE');
    expect(await app.standing('2025-07', 'G1')).toBe('actual 7');
  });

  test('only an admin sets a path, and only admins and auditors see it', async () => {
    const body = { name: 'roles', settings: { kind: 'folder', path: app.folder } };
    await app.addUser('contributor');
    await app.addUser('local', 'reviewer', ['Elsewhere']);
    const forbidden = (attempt) => expect(attempt).rejects.toMatchObject({ code: 'forbidden' });
    await forbidden(app.as('owner').post('/sources', body));
    await app.api.post('/sources', body);
    await expect(app.api.post('/sources', body)).rejects.toMatchObject({ code: 'already-exists' });
    await forbidden(app.as('owner').delete('/sources/roles'));
    await forbidden(app.as('contributor').post('/syncs', { source: 'roles', acceptRemovals: true }));
    await forbidden(app.as('local').post('/syncs'));
    expect((await app.as('local').get('/removals')).removals).toEqual([]);
    expect(JSON.stringify(await app.as('owner').get('/sources'))).not.toContain(app.folder);
  });
});
