// Loads what a pack carries beside its months. domain/audit/pack/enclosures.ts says how each is shown and checked.
import type { Database, Tx } from '../db/database.ts';
import type { Enclosures } from '../domain/audit/pack/enclosures.ts';
import type { Pack } from '../domain/audit/pack/pack.ts';
import { knownSinceOf } from '../queries/known-since.ts';

/** Undefined leaves the enclosure out. */
type Loaders = { [Name in keyof Enclosures]-?: (tx: Tx, pack: Pack, at: string) => Promise<Enclosures[Name]> };

const LOADERS: Loaders = {
  'known-since': (tx, { months }, at) =>
    knownSinceOf(
      tx,
      months.map(({ version }) => version),
      at,
    ),
};

export const enclosuresOf = (db: Database, pack: Pack, at: string): Promise<Enclosures> =>
  db.read(async (tx) => {
    const loaded: [string, unknown][] = [];
    for (const [name, load] of Object.entries(LOADERS)) loaded.push([name, await load(tx, pack, at)]);
    return Object.fromEntries(loaded);
  });
