import { setZones } from '../../db/contracts.ts';
import type { Tx } from '../../db/database.ts';
import { loadAnswers } from '../../db/decisions.ts';
import {
  type Arrival,
  addArrivals,
  addDocument,
  addReading,
  findDocuments,
  refreshDocuments,
} from '../../db/documents.ts';
import { type Changes, referencesOfDocuments } from '../../db/records.ts';
import { findRequest, type RequestState } from '../../db/requests.ts';
import { currentMeters } from '../../db/settings.ts';
import { markChanges, markReferences } from '../../db/staleness.ts';
import { getUser } from '../../db/users.ts';
import {
  countExtractions,
  EVERY_PERIOD,
  type Extraction,
  mark,
  nextExtractions,
  queueExtractions,
  setTries,
  takeExtractions,
} from '../../db/work.ts';
import { reachOf } from '../../domain/counting/access.ts';
import type { Reading } from '../../domain/records/reading.ts';
import { READER_SET } from '../../readers/read.ts';
import type { ReadContext } from '../../readers/reader.ts';
import type { Context } from '../context.ts';
import { noteProgress } from '../progress.ts';
import { ReadingAhead } from './ahead.ts';
import { type Extracted, needsReading, type Setting } from './document.ts';
import { loadLayouts, stillHolds, withCategoryWarnings } from './layouts.ts';
import { correctionsStamp, loadCorrections } from './rereading.ts';
import { closeIncomplete, Incomplete } from './whole-copies.ts';

const CHUNK = { documents: 200, records: 50_000, milliseconds: 3000 };

/** Takes the chunk off the queue, and queues the members of zips and mails. Returns the documents that are this attempt's. */
async function takeFiles(tx: Tx, requestId: string, chunk: readonly Extracted[]): Promise<Extracted[]> {
  const taken = new Set<string>();
  const take = async (some: readonly Extracted[]): Promise<boolean> => {
    const positions = some.map(({ extraction }) => extraction.position);
    const fresh = await takeExtractions(tx, requestId, positions);
    for (const position of fresh) taken.add(position);
    return fresh.size > 0;
  };
  for (const outer of chunk)
    if (outer.members && (await take([outer]))) await queueExtractions(tx, requestId, outer.members);
  await take(chunk.filter(({ members }) => !members));
  return chunk.filter(({ extraction, isWrapping }) => taken.has(extraction.position) && !isWrapping);
}

async function store(
  tx: Tx,
  request: RequestState,
  chunk: readonly Extracted[],
  layouts: ReadContext,
  at: string,
): Promise<void> {
  const known = await findDocuments(
    tx,
    chunk.map(({ extraction }) => extraction.sha256),
  );
  const read = new Map<string, Reading>();
  const changes: Changes = new Map();
  const deliveries: Omit<Arrival, 'sender'>[] = [];
  for (const { extraction, reading, spool } of await takeFiles(tx, request.id, chunk)) {
    const { sha256, delivery } = extraction;
    const fresh = reading && !read.has(sha256) && needsReading(extraction, known.get(sha256));
    if (delivery && !known.has(sha256)) await addDocument(tx, sha256, delivery.size);
    if (fresh) {
      // These are recorded under no set of readers, so that the file is tried again when it is sent again.
      const readerSet = ['damaged', 'stopped'].includes(reading.reader) ? '' : READER_SET;
      const warned = await withCategoryWarnings(tx, sha256, reading, [...read.values()]);
      await addReading(tx, sha256, warned, readerSet, at, changes, spool);
      if (reading.zones || known.has(sha256))
        await setZones(tx, { sha256, organisation: layouts.timeZone, zones: reading.zones ?? [] });
      read.set(sha256, reading);
    }
    if (!delivery) continue;
    const present = (read.get(sha256) ?? known.get(sha256))?.outcome;
    // A failed file stays failed however often it is sent: "repeat" would read as success.
    const outcome = fresh || present === 'failed' ? (present ?? 'failed') : 'repeat';
    const { name, source, archive = null } = delivery;
    deliveries.push({ name, sha256, source, archive, outcome, at });
  }
  const reach = reachOf(await getUser(tx, request.userId), await currentMeters(tx));
  await addArrivals(tx, request.id, request.userId, reach, deliveries);

  const reread = [...read.keys()].filter((sha256) => known.has(sha256));
  const answers = await loadAnswers(tx);
  await refreshDocuments(tx, [...read.keys()], answers);
  const wholeCopies = chunk.flatMap(({ extraction, completes = [] }) =>
    completes.map((sha256) => [sha256, extraction.sha256] as const),
  );
  const closed = await closeIncomplete(tx, new Map(wholeCopies), at);
  await refreshDocuments(tx, closed, answers);
  await markChanges(tx, changes);
  await markReferences(
    tx,
    (await referencesOfDocuments(tx, reread)).map(({ source }) => source),
  );
  if (reread.length + closed.length > 0 || [...read.values()].some(({ outcome }) => outcome === 'failed'))
    await mark(tx, 'moved', [EVERY_PERIOD]);
}

const hashesOf = (extractions: readonly Extraction[]): string[] => extractions.map(({ sha256 }) => sha256);

async function readChunk(context: Context, waiting: readonly Extraction[], setting: Setting): Promise<Extracted[]> {
  const [queue, chunk] = [[...waiting], [] as Extracted[]];
  const deadline = Date.now() + CHUNK.milliseconds;
  const ahead = new ReadingAhead(context, setting);
  let records = 0;
  const isFull = (): boolean => records > CHUNK.records || chunk.length >= CHUNK.documents || Date.now() > deadline;
  for (let extraction = queue.shift(); extraction; extraction = queue.shift()) {
    const extracted = await ahead.take(extraction, isFull() ? [] : queue);
    chunk.push(extracted);
    noteProgress();
    records += (extracted.reading?.records.length ?? 0) + (extracted.spool?.count ?? 0);
    // Members come next in the order of delivery, so what was started after them is left for a later chunk.
    if (isFull() && (!ahead.isUnderWay || extracted.members)) break;
    const members = extracted.members?.slice(0, CHUNK.documents) ?? [];
    if (members.length === 0) continue;
    // Members can be watched only once they are on the queue.
    if (extraction.tries) break;
    queue.unshift(...members);
    for (const found of await context.db.read((tx) => findDocuments(tx, hashesOf(members))))
      setting.known.set(...found);
  }
  return chunk;
}

/** Reads and stores the next chunk of a request's documents. Returns whether any are left. */
export async function extractDocuments(context: Context, requestId: string): Promise<boolean> {
  const { request, queue, stamp, ...loaded } = await context.db.read(async (tx) => {
    const queue = await nextExtractions(tx, requestId, CHUNK.documents);
    const rereads = queue.some(({ delivery }) => !delivery);
    return {
      queue,
      request: await findRequest(tx, requestId),
      known: await findDocuments(tx, hashesOf(queue)),
      layouts: await loadLayouts(tx),
      incomplete: await Incomplete.load(tx),
      corrections: rereads ? await loadCorrections(tx) : new Map(),
      stamp: rereads ? await correctionsStamp(tx) : undefined,
    };
  });
  if (!request || queue.length === 0) return false;

  const untried = queue.filter(({ tries }) => !tries);
  await context.db.write((tx) => setTries(tx, requestId, untried, 1));
  const chunk = await readChunk(context, queue, { ...loaded, requestId });
  const zones = chunk.flatMap(({ reading }) => reading?.zones ?? []);
  return context.db.write(async (tx) => {
    await setTries(tx, requestId, untried, 0);
    // If a layout, a time zone or a correction changed meanwhile, these readings are out of date and are made again.
    const holds =
      (await stillHolds(tx, loaded.layouts, zones)) && (stamp === undefined || stamp === (await correctionsStamp(tx)));
    if (holds) await store(tx, request, chunk, loaded.layouts.context, context.now());
    return (await countExtractions(tx, requestId)) > 0;
  });
}
