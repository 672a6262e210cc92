import { setZones } from '../../db/contracts.ts';
import type { Tx } from '../../db/database.ts';
import { loadAnswers } from '../../db/decisions.ts';
import {
  type Arrival,
  addArrivals,
  addDocument,
  addReading,
  type DocumentState,
  findDocuments,
  refreshDocuments,
} from '../../db/documents.ts';
import { DamagedOriginal } from '../../db/originals.ts';
import { referencesOfDocuments } from '../../db/records.ts';
import { findRequest, type RequestState } from '../../db/requests.ts';
import { Spool } from '../../db/spool.ts';
import {
  countExtractions,
  EVERY_PERIOD,
  type Extraction,
  mark,
  nextExtractions,
  positionAt,
  queueExtractions,
  takeExtractions,
} from '../../db/work.ts';
import type { Reading } from '../../domain/records/reading.ts';
import { type Enclosures, enclosuresOf } from '../../readers/enclosures.ts';
import { failedReading, READER_SET, readDocument } from '../../readers/read.ts';
import { type ReadContext, Unreadable } from '../../readers/reader.ts';
import type { Context } from '../context.ts';
import { contextFor, loadLayouts, stillHolds, withCategoryWarnings } from './layouts.ts';

const CHUNK = { documents: 200, records: 50_000, milliseconds: 3000 };

/** With neither, the document is already known and is not opened. */
interface Extracted {
  extraction: Extraction;
  reading?: Reading;
  spool?: Spool;
  members?: Extraction[];
}

/** A document that could not be read gets another try only once the readers have changed. */
const needsReading = ({ delivery }: Extraction, known: DocumentState | undefined): boolean =>
  !delivery || !known || (known.readerSet !== READER_SET && ['failed', 'needs-review'].includes(known.outcome));

async function storeMembers(
  { originals }: Context,
  { position, sha256: outer, delivery }: Extraction,
  { members, isDocument }: Enclosures,
  known: DocumentState | undefined,
): Promise<Extraction[]> {
  const staged = [];
  for (const { bytes } of members) staged.push(await originals.stage(bytes));
  await originals.keep(staged);
  const { name = known?.name, source = 'upload', depth = 0 } = delivery ?? {};
  // What is zipped inside a mail still leads back to the mail.
  const archive = isDocument ? outer : (delivery?.archive ?? outer);
  return staged.map(({ sha256, size }, index) => ({
    position: positionAt(index, position),
    sha256,
    delivery: { name: `${name}/${members[index]?.name}`, size, source, archive, depth: depth + 1 },
  }));
}

async function extract(
  context: Context,
  extraction: Extraction,
  layouts: ReadContext,
  known: DocumentState | undefined,
): Promise<Extracted> {
  try {
    const bytes = await context.originals.read(extraction.sha256);
    const enclosures = await enclosuresOf(bytes, extraction.delivery?.depth ?? 0);
    const members = enclosures ? await storeMembers(context, extraction, enclosures, known) : undefined;
    if (enclosures && !enclosures.isDocument) return { extraction, members };
    const spool = new Spool();
    return {
      extraction,
      members,
      spool,
      reading: await readDocument(bytes, { ...layouts, spool: (some) => spool.add(some) }),
    };
  } catch (error) {
    if (error instanceof Unreadable) return { extraction, reading: failedReading('zip', error) };
    if (error instanceof DamagedOriginal)
      return { extraction, reading: { ...failedReading('none', new Unreadable(error.message)), reader: 'damaged' } };
    throw error;
  }
}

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
  return chunk.filter(({ extraction, members, reading }) => taken.has(extraction.position) && (reading || !members));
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
  const sources: string[][] = [];
  const deliveries: Omit<Arrival, 'sender'>[] = [];
  for (const { extraction, reading, spool } of await takeFiles(tx, request.id, chunk)) {
    const { sha256, delivery } = extraction;
    const fresh = reading && !read.has(sha256) && needsReading(extraction, known.get(sha256));
    if (delivery && !known.has(sha256)) await addDocument(tx, sha256, delivery.size);
    if (fresh) {
      // A damaged original is recorded under no set of readers, so that a good copy is read.
      const readerSet = reading.reader === 'damaged' ? '' : READER_SET;
      sources.push(
        await addReading(
          tx,
          sha256,
          await withCategoryWarnings(tx, sha256, reading, [...read.values()]),
          readerSet,
          at,
          spool,
        ),
      );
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
  await addArrivals(tx, request.id, request.userId, deliveries);

  const reread = [...read.keys()].filter((sha256) => known.has(sha256));
  await refreshDocuments(tx, [...read.keys()], await loadAnswers(tx));
  await mark(tx, 'stale-source', [
    ...sources.flat(),
    ...(await referencesOfDocuments(tx, reread)).map(({ source }) => source),
  ]);
  if (reread.length > 0 || [...read.values()].some(({ outcome }) => outcome === 'failed'))
    await mark(tx, 'moved', [EVERY_PERIOD]);
}

/** Reads and stores the next chunk of a request's documents. Returns whether any are left. */
export async function extractDocuments(context: Context, requestId: string): Promise<boolean> {
  const { request, queue, known, layouts } = await context.db.read(async (tx) => {
    const queue = await nextExtractions(tx, requestId, CHUNK.documents);
    return {
      queue,
      request: await findRequest(tx, requestId),
      known: await findDocuments(
        tx,
        queue.map(({ sha256 }) => sha256),
      ),
      layouts: await loadLayouts(tx),
    };
  });
  if (!request || queue.length === 0) return false;

  const chunk: Extracted[] = [];
  const deadline = Date.now() + CHUNK.milliseconds;
  let records = 0;
  for (let extraction = queue.shift(); extraction; extraction = queue.shift()) {
    const extracted = needsReading(extraction, known.get(extraction.sha256))
      ? await extract(
          context,
          extraction,
          contextFor(layouts, known.get(extraction.sha256)),
          known.get(extraction.sha256),
        )
      : { extraction };
    chunk.push(extracted);
    records += (extracted.reading?.records.length ?? 0) + (extracted.spool?.count ?? 0);
    if (records > CHUNK.records || chunk.length >= CHUNK.documents || Date.now() > deadline) break;
    const members = extracted.members?.slice(0, CHUNK.documents) ?? [];
    if (members.length === 0) continue;
    queue.unshift(...members);
    for (const found of await context.db.read((tx) =>
      findDocuments(
        tx,
        members.map(({ sha256 }) => sha256),
      ),
    ))
      known.set(...found);
  }
  return context.db.write(async (tx) => {
    // If a template, a contract or a time zone changed meanwhile, these readings are out of date and are made again.
    if (
      await stillHolds(
        tx,
        layouts,
        chunk.flatMap(({ reading }) => reading?.zones ?? []),
      )
    )
      await store(tx, request, chunk, layouts.context, context.now());
    return (await countExtractions(tx, requestId)) > 0;
  });
}
