import type { Tx } from '../db/database.ts';
import type { Ledger } from '../db/ledger.ts';
import type { Close } from '../domain/close/close.ts';
import { type Standing, standingOf } from '../domain/close/standing.ts';
import { latestDigest } from './views.ts';

/** A digest covers every meter, so it is not made where nothing was ever signed. */
export const standingNow = async (tx: Tx, close: Close, ledger: Ledger): Promise<Standing> =>
  standingOf(
    close,
    close.approval || close.submission ? { digest: await latestDigest(tx, close.period, ledger) } : undefined,
  );
