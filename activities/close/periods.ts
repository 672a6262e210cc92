import { addCloseEvent, closesOfAllKinds, loadClose } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { countStale, EVERY_PERIOD, lastTurn, marked, unmark } from '../../db/work.ts';
import { type Close, isSettled, noticeFigures, type Status } from '../../domain/close/close.ts';
import { isMonth, type Subject } from '../../domain/close/subject.ts';
import { latestDigest } from '../../queries/views.ts';
import { loadYear } from '../../queries/years.ts';
import type { Context } from '../context.ts';

/** All that a period's workflow knows, and what its status query answers. */
export interface CloseStatus {
  period: Subject;
  status: Status;
  /** The last approved one. */
  version: number | null;
  /** Approved, with nothing left to decide. */
  settled: boolean;
}

/** The close of a period, after noting on its timeline that these are now its figures. */
export async function currentClose(tx: Tx, period: Subject, digest: string, at: string): Promise<Close> {
  const close = await loadClose(tx, period);
  const step = noticeFigures(close, digest);
  if (!step) return close;
  await addCloseEvent(tx, period, { ...step, by: null, at });
  return loadClose(tx, period);
}

/** Undefined where nothing is signed that the figures could differ from, and while they are half calculated. */
async function digestAtStake(tx: Tx, { period, status }: Close): Promise<string | undefined> {
  if (status === 'collecting' || status === 'revising' || (await countStale(tx)) > 0) return undefined;
  return isMonth(period) ? latestDigest(tx, period) : (await loadYear(tx, period)).year.digest;
}

/** Where a close stands, once its timeline has what newer figures did to it. */
export async function loadCloseStatus({ db, now }: Context, period: Subject): Promise<CloseStatus> {
  const look = async (tx: Tx): Promise<{ close: Close; digest?: string }> => {
    const close = await loadClose(tx, period);
    return { close, digest: await digestAtStake(tx, close) };
  };
  const note: typeof look = async (tx) => {
    const { close, digest } = await look(tx);
    return { close: digest ? await currentClose(tx, period, digest, now()) : close, digest };
  };
  const seen = await db.read(look);
  const { close, digest } = seen.digest && noticeFigures(seen.close, seen.digest) ? await db.write(note) : seen;
  const settled = digest !== undefined && isSettled(close, digest);
  return { period, status: close.status, version: close.approval?.version ?? null, settled };
}

/** Signals the periods whose figures moved and that have something at stake. */
export async function tellMovedPeriods({ db, signaller }: Context): Promise<void> {
  const [turn, moved] = await db.read(async (tx) => [await lastTurn(tx), await marked(tx, 'moved')] as const);
  if (moved.length === 0) return;
  const hasMoved = (period: Subject): boolean => moved.includes(EVERY_PERIOD) || moved.includes(period);
  const concerned = (await db.read(closesOfAllKinds)).filter(
    ({ period, submission, approval }) => (submission || approval) && hasMoved(period),
  );
  await Promise.all(concerned.map(({ period }) => signaller.figuresMoved(period)));
  await db.write(async (tx) => {
    // What has moved again since may not have been heard yet.
    const again = new Set(await marked(tx, 'moved', turn));
    const told = moved.filter((period) => !again.has(period));
    if ((await countStale(tx)) === 0) await unmark(tx, 'moved', told);
  });
}
