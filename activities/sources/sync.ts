// Fetching from sources. Files are queued for reading as they arrive, so an attempt goes on where the last one ended.

import { Readable } from 'node:stream';
import { cancellationSignal } from '@temporalio/activity';
import { ConnectorFailure } from '../../connectors/failure.ts';
import { openSource } from '../../connectors/index.ts';
import { Changed, FileFailure, type Source } from '../../connectors/source.ts';
import { findConnection } from '../../db/connections.ts';
import type { Tx } from '../../db/database.ts';
import type { Staged } from '../../db/originals.ts';
import { queueDepartures } from '../../db/removals.ts';
import { commandOf } from '../../db/requests.ts';
import {
  countTaken,
  cursorOf,
  finishSync,
  manifestOf,
  manifestSize,
  putInManifest,
  type Sync,
  setCursor,
  syncsOfRequest,
  takeFromManifest,
  unfinishedSyncs,
} from '../../db/syncs.ts';
import { positionAt, queueExtractions } from '../../db/work.ts';
import { listed } from '../../domain/shared/wording.ts';
import {
  judgeDepartures,
  type ListedFile,
  type ManifestEntry,
  planSync,
  type SyncOutcome,
  tooLargeFailure,
} from '../../domain/sources/sync.ts';
import type { Context } from '../context.ts';
import { noteProgress } from '../progress.ts';

const CHUNK = { files: 200, milliseconds: 5000 };
const MOST_NAMED = 100;

/** What is left of a request: nothing, a wait for an earlier request, or the id of the next sync. */
export type NextSync = 'done' | 'wait' | number;

/** Syncs of one source take turns, in the order in which they were asked for. */
export function nextSync({ db }: Context, requestId: string): Promise<NextSync> {
  return db.read(async (tx) => {
    const left = (await syncsOfRequest(tx, requestId)).filter(({ outcome }) => !outcome);
    for (const { id, source } of left) if ((await unfinishedSyncs(tx, source))[0]?.id === id) return id;
    return left.length > 0 ? 'wait' : 'done';
  });
}

const findUnfinished = async (tx: Tx, requestId: string, id: number): Promise<Sync | undefined> =>
  (await syncsOfRequest(tx, requestId)).find((sync) => sync.id === id && !sync.outcome);

/** Does nothing if another attempt has finished the sync, or its source has been removed. */
function whileOpen(
  { db }: Context,
  { requestId, id }: Sync,
  work: (tx: Tx, sync: Sync) => Promise<void>,
): Promise<void> {
  return db.write(async (tx) => {
    const sync = await findUnfinished(tx, requestId, id);
    if (sync) await work(tx, sync);
  });
}

async function* notingProgress<T>(pieces: AsyncIterable<T>): AsyncGenerator<T> {
  for await (const piece of pieces) {
    noteProgress();
    yield piece;
  }
}

/** Only content that the source did not hold before is imported, so a rename or a copy changes nothing. */
class Intake {
  readonly waiting: ListedFile[] = [];
  readonly refused: [ListedFile, cause: string][] = [];
  /** Files that kept their id and their content under a new name. */
  renamed = 0;
  readonly #context: Context;
  readonly #sync: Sync;
  readonly #before: Map<string, ManifestEntry>;
  readonly #contents: Set<string>;

  constructor(context: Context, sync: Sync, manifest: readonly ManifestEntry[]) {
    this.#context = context;
    this.#sync = sync;
    this.#before = new Map(manifest.map((entry) => [entry.key, entry]));
    this.#contents = new Set(manifest.map(({ sha256 }) => sha256));
  }

  async fetch(source: Source, files: readonly ListedFile[], signal: AbortSignal): Promise<void> {
    let [chunk, since]: [[ListedFile, Staged][], number] = [[], Date.now()];
    try {
      for (const file of files) {
        signal.throwIfAborted();
        try {
          chunk.push([file, await this.#context.originals.stage(Readable.from(notingProgress(source.read(file))))]);
        } catch (error) {
          if (error instanceof Changed) this.waiting.push(file);
          else if (error instanceof FileFailure) this.refused.push([file, error.message]);
          else throw error;
        }
        if (chunk.length < CHUNK.files && Date.now() - since < CHUNK.milliseconds) continue;
        await this.#store(chunk.splice(0));
        since = Date.now();
      }
    } finally {
      await this.#store(chunk);
    }
  }

  async #store(chunk: readonly [ListedFile, Staged][]): Promise<void> {
    if (chunk.length === 0) return;
    const { originals } = this.#context;
    const staged = chunk.map(([, each]) => each);
    await originals.keep(staged).finally(() => originals.discard(staged));
    const entries = chunk.map(([file, { sha256, size }]) => ({ ...file, sha256, size }));
    this.renamed += entries.filter(({ key, name, sha256 }) => {
      const before = this.#before.get(key);
      return before?.sha256 === sha256 && before.name !== name;
    }).length;
    const fresh = entries.filter(({ sha256 }) => !this.#contents.has(sha256) && this.#contents.add(sha256));
    await whileOpen(this.#context, this.#sync, async (tx, sync) => {
      await putInManifest(tx, sync.source, entries);
      await queueExtractions(
        tx,
        sync.requestId,
        fresh.map(({ name, sha256, size }, index) => ({
          position: positionAt(sync.taken + index, positionAt(sync.id)),
          sha256,
          delivery: { name: name.replace(/\p{Cc}/gu, ' ').slice(-500), size, source: sync.name },
        })),
      );
      await countTaken(tx, sync, fresh.length);
      const replaced = entries.flatMap(({ key, name, sha256: successor }) => {
        const sha256 = this.#before.get(key)?.sha256 ?? successor;
        return sha256 === successor ? [] : { source: sync.name, name, sha256, successor };
      });
      await queueDepartures(tx, sync.requestId, replaced);
    });
  }
}

const namesOf = (files: readonly ListedFile[]): string[] => files.slice(0, MOST_NAMED).map(({ name }) => name);

async function runSync(
  context: Context,
  sync: Sync,
  source: Source,
  extensions: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const { manifest, cursor, command } = await context.db.read(async (tx) => ({
    manifest: await manifestOf(tx, sync.source),
    cursor: await cursorOf(tx, sync.source),
    command: await commandOf(tx, sync.requestId),
  }));
  const stamps = new Map(manifest.map(({ key, stamp }) => [key, stamp]));
  const listing = await source.list(cursor, ({ key, stamp }) => stamps.get(key) === stamp);
  const plan = planSync(listing, manifest, extensions);
  // The cursor holds the whole listing, so it may move on before the files have been fetched.
  await whileOpen(context, sync, (tx) => setCursor(tx, sync.source, listing.cursor));
  const intake = new Intake(context, sync, manifest);
  await intake.fetch(source, plan.fetch, signal);
  signal.throwIfAborted();

  await whileOpen(context, sync, async (tx, { requestId, name, taken }) => {
    const waiting = [...plan.waiting, ...intake.waiting];
    const { forget, removed, withheld, failure } = judgeDepartures(plan, await manifestOf(tx, sync.source), {
      before: manifest.length,
      unfetched: [...waiting, ...intake.refused.map(([file]) => file)],
      accepted: command.type === 'sync-sources' && command.input.acceptRemovals === true,
    });
    await putInManifest(tx, sync.source, plan.renamed);
    await takeFromManifest(tx, sync.source, forget);
    await queueDepartures(
      tx,
      requestId,
      removed.map((entry) => ({ source: name, name: entry.name, sha256: entry.sha256, successor: null })),
    );
    const refused = intake.refused.map(([file, cause]) => `${file.name} (${cause})`);
    const failures = [
      failure,
      plan.tooLarge.length > 0 && tooLargeFailure(plan.tooLarge),
      refused.length > 0 && `Could not be fetched: ${listed(refused)}`,
    ];
    const outcome: SyncOutcome = {
      failure: failures.filter(Boolean).join('. ') || null,
      files: await manifestSize(tx, sync.source),
      taken,
      renamed: plan.renamed.length + intake.renamed + forget.length - removed.length,
      removed: removed.length,
      withheld,
      waiting: namesOf(waiting),
      leftOut: plan.leftOut.slice(0, MOST_NAMED),
    };
    await finishSync(tx, sync, outcome, context.now());
  });
}

export async function failSync(tx: Tx, sync: Sync, failure: string, at: string): Promise<void> {
  const files = await manifestSize(tx, sync.source);
  await finishSync(
    tx,
    sync,
    { failure, files, taken: sync.taken, renamed: 0, removed: 0, withheld: 0, waiting: [], leftOut: [] },
    at,
  );
}

/** A source that fails is an outcome. Only a fault on our own side throws. */
export async function syncSource(context: Context, requestId: string, id: number): Promise<void> {
  const signal = cancellationSignal();
  const [sync, source] = await context.db.read(async (tx) => {
    const sync = await findUnfinished(tx, requestId, id);
    return [sync, sync && (await findConnection(tx, 'source', sync.name))] as const;
  });
  if (!sync) return;
  try {
    if (!source) throw new ConnectorFailure('It has been removed');
    const { settings } = source;
    const opened = openSource(settings, { env: process.env, signal });
    const extensions = 'extensions' in settings ? settings.extensions : [];
    await runSync(context, sync, opened, extensions, signal).finally(() => opened.close?.());
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ConnectorFailure)) throw error;
    context.log.warn({ source: sync.name, failure: error.message }, 'A source could not be synced');
    await whileOpen(context, sync, (tx, current) => failSync(tx, current, error.message, context.now()));
  }
}

/** For a sync whose every attempt was broken off. */
export function abandonSync({ db, now }: Context, requestId: string, id: number): Promise<void> {
  return db.write(async (tx) => {
    const sync = await findUnfinished(tx, requestId, id);
    if (sync) await failSync(tx, sync, "The sync was broken off each time; the worker's log has the cause", now());
  });
}
