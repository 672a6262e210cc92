// Loads what a pack carries beside its months. domain/audit/pack/enclosures.ts says how each is shown and checked.

import type { Database, Tx } from '../db/database.ts';
import { notesOf } from '../db/notes.ts';
import { samplesOfSeal } from '../db/samples.ts';
import type { Enclosures } from '../domain/audit/pack/enclosures.ts';
import { keyOf, type Pack, versionOf } from '../domain/audit/pack/pack.ts';
import { queriesAbout } from '../queries/audit.ts';
import { wholeChangeLog } from '../queries/change-log.ts';
import { knownSinceOf } from '../queries/known-since.ts';
import { completenessOf } from '../queries/payables.ts';

/** Undefined leaves the enclosure out. */
type Loaders = { [Name in keyof Enclosures]-?: (tx: Tx, pack: Pack, at: string) => Promise<Enclosures[Name]> };

const LOADERS: Loaders = {
  async notes(tx, { months }) {
    const notes = [];
    for (const {
      version: { period },
    } of months)
      notes.push(...(await notesOf(tx, period)).map((note) => ({ period, ...note })));
    return notes;
  },
  'change-log': wholeChangeLog,
  samples: (tx, pack) => samplesOfSeal(tx, versionOf(pack).seal),
  queries: (tx, pack) => queriesAbout(tx, keyOf(pack)),
  payables: (tx, pack) => completenessOf(tx, keyOf(pack)),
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
