// One document of a request, read outside the write lock.
import type { DocumentState } from '../../db/documents.ts';
import { DamagedOriginal } from '../../db/originals.ts';
import { Spool } from '../../db/spool.ts';
import { type Extraction, positionAt, setTries } from '../../db/work.ts';
import type { Reading } from '../../domain/records/reading.ts';
import type { ReadRecord } from '../../domain/records/record.ts';
import { type Enclosures, enclosuresOf } from '../../readers/enclosures.ts';
import { failedReading, READER_SET, readDocument } from '../../readers/read.ts';
import { type ReadContext, Unreadable } from '../../readers/reader.ts';
import type { Context } from '../context.ts';
import { contextFor, type Layouts } from './layouts.ts';
import { type Corrections, reread, saysNothing } from './rereading.ts';
import type { Incomplete } from './whole-copies.ts';

/** With no reading and no members, nothing new is known of the document. */
export interface Extracted {
  extraction: Extraction;
  reading?: Reading;
  spool?: Spool;
  members?: Extraction[];
  /** A zip, which is no document itself. */
  isWrapping?: true;
  /** The incomplete files that it is a whole copy of. */
  completes?: string[];
}

/** What the documents of one chunk are read with. */
export interface Setting {
  requestId: string;
  layouts: Layouts;
  known: Map<string, DocumentState>;
  corrections: Corrections;
  incomplete: Incomplete;
  /** The reading of the document before, which may be an incomplete copy of this one. */
  earlier?: Promise<unknown>;
}

const MOST_DEATHS = 3;

/** A document that could not be read gets another try only once the readers have changed. */
export const needsReading = ({ delivery }: Extraction, known: DocumentState | undefined): boolean =>
  !known ||
  (delivery
    ? known.readerSet !== READER_SET && ['failed', 'needs-review'].includes(known.outcome)
    : !known.reading.wholeCopy);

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

async function open(context: Context, extraction: Extraction, setting: Setting): Promise<Extracted> {
  const { layouts, corrections, incomplete } = setting;
  const known = setting.known.get(extraction.sha256);
  const bytes = await context.originals.read(extraction.sha256);
  const enclosures = await enclosuresOf(bytes, extraction.delivery?.depth ?? 0);
  const members = enclosures ? await storeMembers(context, extraction, enclosures, known) : undefined;
  if (enclosures && !enclosures.isDocument) return { extraction, members, isWrapping: true };
  if (!needsReading(extraction, known)) return { extraction, members };

  const counted = known?.reading.outcome === 'parsed';
  const marked = (records: readonly ReadRecord[]): ReadRecord[] =>
    counted && extraction.forRelease ? records.map((record) => ({ ...record, misread: true })) : [...records];
  const read = async (spool?: ReadContext['spool']): Promise<Reading> => {
    const reading = await readDocument(bytes, {
      ...contextFor(layouts, known),
      spool: spool && ((some) => spool(marked(some))),
    });
    return { ...reading, records: marked(reading.records) };
  };
  if (counted) {
    const again = await reread(context, { known, forRelease: extraction.forRelease === true, corrections, read });
    if (again !== 'as-new') return { extraction, members, reading: again === 'unchanged' ? undefined : again };
  }
  const spool = new Spool();
  const reading = await read((some) => spool.add(some));
  await setting.earlier;
  incomplete.note(extraction.sha256, bytes.length, reading);
  return { extraction, members, spool, reading, completes: incomplete.completedBy(bytes, reading) };
}

/** A worker that dies cannot say why. So after one has, each reading is noted as it starts and as it ends. */
async function openWatched(context: Context, extraction: Extraction, setting: Setting): Promise<Extracted> {
  const { tries = 0 } = extraction;
  if (tries === 0) return open(context, extraction, setting);
  if (tries > MOST_DEATHS) {
    const cause = `Reading it stopped the worker again and again, most likely for lack of memory. Split it, or send it again.`;
    return { extraction, reading: failedReading('stopped', new Unreadable(cause)) };
  }
  const note = (to: number): Promise<void> =>
    context.db.write((tx) => setTries(tx, setting.requestId, [extraction], to));
  await note(tries + 1);
  return open(context, extraction, setting).finally(() => note(1));
}

export async function extract(context: Context, extraction: Extraction, setting: Setting): Promise<Extracted> {
  const known = setting.known.get(extraction.sha256);
  // A mail that is sent again brings its attachments again: they may have failed, or their import was cancelled.
  if (!needsReading(extraction, known) && known?.reading.kind !== 'mail') return { extraction };
  const extracted = await openWatched(context, extraction, setting).catch((error): Extracted => {
    if (error instanceof Unreadable) return { extraction, reading: failedReading('zip', error) };
    if (error instanceof DamagedOriginal)
      return { extraction, reading: failedReading('damaged', new Unreadable(error.message)) };
    throw error;
  });
  return extraction.forRelease && extracted.reading && saysNothing(extracted.reading) ? { extraction } : extracted;
}
