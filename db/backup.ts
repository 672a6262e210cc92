// A backup is a folder that either database can take: each table as lines of JSON, and the originals.
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { sha256 } from '../domain/shared/hash.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { validated } from '../domain/shared/validation.ts';
import { appliedMigrations, type Database, type Tx } from './database.ts';
import { continueNumbering, pagesOf, tableNames } from './dialects.ts';
import { MIGRATION_NAMES } from './migrations/index.ts';
import { DamagedOriginal, type Originals } from './originals.ts';
import { countOf, insertAll, type Value } from './sql.ts';

const PAGE = 2000;
const HASH = /\b[0-9a-f]{64}\b/g;
/** Besides documents, these name the zips, scope tables and other files that were sent. */
const NAME_ORIGINALS = ['documents', 'deliveries', 'requests', 'extractions'];

const manifestSchema = z.object({
  format: z.literal(1),
  at: z.string(),
  migration: z.string(),
  tables: z.record(z.string(), z.object({ rows: z.number(), sha256: z.string() })),
  originals: z.array(z.string().regex(/^[0-9a-f]{64}$/)),
  /** Documents whose originals were already damaged or missing. */
  lost: z.array(z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;

const tableFile = (folder: string, table: string): string => join(folder, 'tables', `${table}.jsonl.gz`);

async function saveTable(
  tx: Tx,
  folder: string,
  table: string,
  named: Set<string>,
): Promise<Manifest['tables'][string]> {
  let [rows, chain] = [0, ''];
  async function* lines(): AsyncGenerator<string> {
    for await (const page of pagesOf(tx, table, PAGE)) {
      const text = page.map((row) => JSON.stringify(row));
      for (const line of text) chain = sha256(chain + line);
      if (NAME_ORIGINALS.includes(table)) for (const [hash] of text.join().matchAll(HASH)) named.add(hash);
      rows += page.length;
      yield `${text.join('\n')}\n`;
    }
  }
  await pipeline(lines, createGzip({ level: 1 }), createWriteStream(tableFile(folder, table), { flush: true }));
  return { rows, sha256: chain };
}

/** The tables are read at one moment, and originals never change, so the server can go on working. */
export async function backUp(db: Database, originals: Originals, folder: string, at: string): Promise<Manifest> {
  if (existsSync(folder) && (await readdir(folder)).length > 0)
    throw new Refusal('already-exists', `${folder} is not empty. A backup needs a new folder.`);
  for (const part of ['tables', 'originals']) await mkdir(join(folder, part), { recursive: true });
  const manifest: Manifest = { format: 1, at, migration: '', tables: {}, originals: [], lost: [] };
  const named = new Set<string>();
  const documents = await db.read(async (tx) => {
    manifest.migration = (await appliedMigrations(tx)).at(-1) ?? '';
    for (const table of await tableNames(tx)) manifest.tables[table] = await saveTable(tx, folder, table, named);
    return new Set<string>(await tx('documents').pluck('sha256'));
  });
  for (const hash of named) {
    const bytes = await originals
      .read(hash)
      .catch((error) => (error instanceof DamagedOriginal ? undefined : Promise.reject(error)));
    if (bytes) await writeFile(join(folder, 'originals', hash), bytes, { flush: true });
    if (bytes || documents.has(hash)) manifest[bytes ? 'originals' : 'lost'].push(hash);
  }
  // Written last, so a backup that broke off cannot be taken for a whole one.
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest, null, 2), { flush: true });
  return manifest;
}

const damaged = (what: string): Refusal =>
  new Refusal('invalid', `The backup is damaged: ${what}. Nothing was restored.`);

async function* rowsIn(folder: string, table: string, expected: string): AsyncGenerator<Record<string, Value>[]> {
  let [page, chain]: [Record<string, Value>[], string] = [[], ''];
  try {
    const input = createGunzip();
    createReadStream(tableFile(folder, table))
      .on('error', (error) => input.destroy(error))
      .pipe(input);
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      chain = sha256(chain + line);
      if (page.push(JSON.parse(line)) < PAGE) continue;
      yield page;
      page = [];
    }
  } catch (error) {
    throw damaged(`table ${table} cannot be read (${(error as Error).message})`);
  }
  if (chain !== expected) throw damaged(`table ${table} is not as it was saved`);
  yield page;
}

async function readManifest(folder: string): Promise<Manifest> {
  const saved = await readFile(join(folder, 'manifest.json'), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (!saved) throw new Refusal('invalid', `${folder} is not a finished backup: it has no readable manifest.json.`);
  const manifest = validated(manifestSchema, saved);
  if (!MIGRATION_NAMES.includes(manifest.migration))
    throw new Refusal('invalid', 'The backup was made by a later release of Closebook. Upgrade to restore it.');
  return manifest;
}

/** Fills an empty database, all or nothing, and then migrates it as any database of that release would be. */
export async function restore(db: Database, originals: Originals, folder: string): Promise<Manifest> {
  const manifest = await readManifest(folder);
  const used = await db.read(async (tx) => (await tx.schema.hasTable('users')) && (await countOf(tx('users'))) > 0);
  if (used)
    throw new Refusal(
      'already-exists',
      'That database is in use. A backup is restored into a new data folder or an empty database.',
    );
  await db.migrate(manifest.migration);

  for (const hash of manifest.originals) {
    const bytes = await readFile(join(folder, 'originals', hash)).catch(() => undefined);
    if (!bytes || sha256(bytes) !== hash) throw damaged(`the original ${hash} is not as it was saved`);
    await originals.put(bytes);
  }
  await db.write(async (tx) => {
    await tx('state').delete();
    for (const table of await tableNames(tx)) {
      const columns = Object.keys(await tx(table).columnInfo());
      for await (const page of rowsIn(folder, table, manifest.tables[table]?.sha256 ?? '')) {
        await insertAll(tx, table, columns, page, (row) => columns.map((name) => row[name] ?? null));
      }
      await continueNumbering(tx, table);
    }
    // The copy gets workflows of its own, so that it can never act on the original's.
    await tx('state').where({ key: 'installation' }).delete();
  });
  await db.migrate();
  return manifest;
}
