// Reading a stored original again: what is new takes the place of what counted, and a person's corrections stand.
import type { Tx } from '../../db/database.ts';
import { loadAnswers } from '../../db/decisions.ts';
import { type DocumentState, documentsNotReadBy, findDocuments } from '../../db/documents.ts';
import { recordsById, recordsOfReading } from '../../db/records.ts';
import { storeRequest } from '../../db/requests.ts';
import { listUsers } from '../../db/users.ts';
import { getState, queueRereading, setState } from '../../db/work.ts';
import type { Reading } from '../../domain/records/reading.ts';
import type { LedgerRecord, ReadRecord } from '../../domain/records/record.ts';
import {
  asRead,
  CORRECTING,
  type Corrected,
  Fingerprint,
  keepingCorrected,
  reachOf,
} from '../../domain/records/rereading.ts';
import { type Answers, type Effect, recordsNamedBy } from '../../domain/review/decision.ts';
import { may } from '../../domain/shared/access.ts';
import { unique } from '../../domain/shared/collections.ts';
import { billReader } from '../../readers/bills/pdf/reader.ts';
import { READER_SET } from '../../readers/read.ts';
import type { Context } from '../context.ts';

const PAGE = 100_000;

/** After an upgrade that brings new readers, stores an import of no files, which reads every original again. */
export async function rereadForRelease(tx: Tx, at: string): Promise<void> {
  if ((await getState(tx, 'readers')) === READER_SET) return;
  await setState(tx, 'readers', READER_SET);
  const documents = await documentsNotReadBy(tx, READER_SET);
  const user = (await listUsers(tx)).find((each) => each.active && !each.sites && may(each, 'upload'));
  if (documents.length === 0 || !user) return;
  const command = { type: 'import' as const, input: { source: 'upgrade', files: [] } };
  const { id } = await storeRequest(tx, { userId: user.id, key: `upgrade ${at}`, command, at });
  await queueRereading(tx, id, documents, { forRelease: true });
}

/** Without the correction, a record that was kept for its sake is read as any other. */
export async function rereadForUndo(tx: Tx, requestId: string, effect: Effect): Promise<void> {
  const records = await recordsById(tx, recordsNamedBy(effect));
  const states = await findDocuments(tx, unique(records.map(({ document }) => document)));
  const kept = [...states.values()].filter(({ reading }) => reading.keepsCorrected).map(({ sha256 }) => sha256);
  await queueRereading(tx, requestId, kept, { forRelease: true });
}

const correctionsIn = (answers: Answers): { id: number; effect: Effect & { type: Corrected['by'] } }[] =>
  CORRECTING.flatMap((type) => answers.all(type));

/** Changes whenever a correction is made or undone. */
export const correctionsStamp = async (tx: Tx): Promise<string> =>
  correctionsIn(await loadAnswers(tx))
    .map(({ id }) => id)
    .join();

/** What was done to each corrected record, by its reach. */
export type Corrections = Map<string, Corrected['by']>;

export async function loadCorrections(tx: Tx): Promise<Corrections> {
  const done = new Map(
    correctionsIn(await loadAnswers(tx)).flatMap(({ effect }) => effect.records.map((id) => [id, effect.type])),
  );
  const records = await recordsById(tx, [...done.keys()]);
  return new Map(records.map((record) => [reachOf(record), done.get(record.id) ?? 'amend']));
}

async function* pagesOf({ db }: Context, { readingId, reading }: DocumentState): AsyncGenerator<LedgerRecord[]> {
  for (let offset = 0; offset < reading.recordCount; offset += PAGE)
    yield db.read((tx) => recordsOfReading(tx, readingId, offset, PAGE));
}

const KEPT_WHOLE = 'Closebook now reads this document differently. It counts as before, since a person corrected it.';

/** These failures are of the machine or the store, and say nothing about a document that was read before. */
export const saysNothing = ({ outcome, reader }: Reading): boolean =>
  outcome === 'failed' && ['damaged', 'stopped', billReader.id].includes(reader);

export interface Rereading {
  known: DocumentState;
  /** Nobody asked for it, so it changes only what it must. */
  forRelease: boolean;
  corrections: Corrections;
  read(spool?: (records: readonly ReadRecord[]) => void): Promise<Reading>;
}

/** For a document that counts. `as-new` where nothing stands in the way of reading it as if it were new. */
export async function reread(
  context: Context,
  { known, forRelease, corrections, read }: Rereading,
): Promise<Reading | 'unchanged' | 'as-new'> {
  if (!forRelease && corrections.size === 0) return 'as-new';
  const [fingerprint, reached] = [new Fingerprint(), new Map<number, Corrected['by']>()];
  for await (const page of pagesOf(context, known)) {
    fingerprint.add(page);
    for (const record of corrections.size > 0 ? page : []) {
      const by = corrections.get(reachOf(record));
      if (by) reached.set(record.id, by);
    }
  }
  if (forRelease) {
    const now = new Fingerprint();
    const reading = await read((some) => now.add(some));
    const isSame = reading.outcome === 'parsed' && now.add(reading.records).value === fingerprint.value;
    if (isSame || saysNothing(reading)) return 'unchanged';
    if (reached.size === 0 && reading.outcome !== 'parsed') return reading;
  }
  if (reached.size === 0) return 'as-new';

  let before: LedgerRecord[] = [];
  for await (const page of pagesOf(context, known)) before = before.concat(page);
  const corrected = before.flatMap((record): Corrected | [] => {
    const by = reached.get(record.id);
    return by ? { record, by } : [];
  });
  const reading = await read();
  const records = reading.outcome === 'parsed' && keepingCorrected(before, reading.records, corrected);
  if (records) return { ...reading, records, keepsCorrected: true };
  if (!forRelease) return reading;
  const { recordCount: _, problems, ...stored } = known.reading;
  const others = problems.filter(({ message }) => message !== KEPT_WHOLE);
  return {
    ...stored,
    records: before.map(asRead),
    problems: [...others, { message: KEPT_WHOLE }],
    keepsCorrected: true,
  };
}
