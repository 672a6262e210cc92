import { addCloseEvent, allCloses, loadClose } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { countStale, EVERY_PERIOD, marked, unmark } from '../../db/work.ts';
import { type Close, noticeFigures } from '../../domain/close/close.ts';
import type { Period } from '../../domain/shared/days.ts';
import type { Context } from '../context.ts';

/** The close of a period, after noting on its timeline that these are now its figures. */
export async function currentClose(tx: Tx, period: Period, digest: string, at: string): Promise<Close> {
  const close = await loadClose(tx, period);
  const step = noticeFigures(close, digest);
  if (!step) return close;
  await addCloseEvent(tx, period, { ...step, by: null, at });
  return loadClose(tx, period);
}

/** Signals the periods whose figures moved and that have something at stake. */
export async function tellMovedPeriods({ db, signaller }: Context): Promise<void> {
  const { moved, closes } = await db.read(async (tx) => ({
    moved: await marked(tx, 'moved'),
    closes: await allCloses(tx),
  }));
  if (moved.length === 0) return;
  const concerned = closes.filter(
    ({ period, status }) =>
      (status === 'in-review' || status === 'approved') && (moved.includes(EVERY_PERIOD) || moved.includes(period)),
  );
  await Promise.all(concerned.map(({ period }) => signaller.catchUp(period)));
  await db.write(async (tx) => {
    if ((await countStale(tx)) === 0) await unmark(tx, 'moved', moved);
  });
}
