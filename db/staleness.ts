// Which figures a change to the facts makes stale.

import { referenceOf, type Scope } from '../domain/meters/scope.ts';
import type { Decision } from '../domain/review/decision.ts';
import { recordsNamedBy } from '../domain/review/decision.ts';
import type { Tx } from './database.ts';
import { loadAnswers } from './decisions.ts';
import { allDocuments, refreshDocuments } from './documents.ts';
import { metersWithFigures } from './figures.ts';
import { loadLedger } from './ledger.ts';
import { allReferences, recordsById, referencesOfDocuments } from './records.ts';
import { EVERY_PERIOD, mark } from './work.ts';

/** A meter can take records from others, give them up, or leave its supply, so both its old and its new ties count. */
export async function markScopeChange(tx: Tx, before: Scope, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  for (const scope of [before, (await loadLedger(tx)).scope]) {
    const meters = names.flatMap((name) => scope.find(name) ?? []);
    await mark(
      tx,
      'stale-source',
      meters.flatMap((meter) => scope.referencesOf(meter)),
    );
    await mark(
      tx,
      'stale-meter',
      [...new Set(meters.map((meter) => scope.supply(meter)))].flat().map(({ meter }) => meter),
    );
  }
  await mark(tx, 'moved', [EVERY_PERIOD]);
}

/** For decisions that were just made or undone. `before` is the scope as it was until then. */
export async function markDecided(tx: Tx, before: Scope, decisions: readonly Decision[]): Promise<void> {
  const effects = decisions.map(({ effect }) => effect);
  const documents = effects.flatMap((effect) => (effect.type === 'set-aside-documents' ? effect.documents : []));
  if (documents.length > 0) {
    await refreshDocuments(tx, documents, await loadAnswers(tx));
    await mark(tx, 'moved', [EVERY_PERIOD]);
  }
  const records = await recordsById(tx, effects.flatMap(recordsNamedBy));
  await mark(tx, 'stale-source', [
    ...records.map(referenceOf),
    ...(await referencesOfDocuments(tx, documents)).map(({ source }) => source),
  ]);

  // A link holds wherever the two accounts meet, and an accepted gap in the factors names its whole activity.
  const activities = new Set(
    decisions
      .filter(({ effect }) => effect.type === 'link-accounts' || effect.type === 'accept-uncalculated')
      .flatMap(({ meters }) => meters.map((name) => before.find(name)?.activity)),
  );
  const far = before.meters.filter(({ activity }) => activities.has(activity)).map(({ meter }) => meter);
  await mark(tx, 'stale-meter', [...decisions.flatMap(({ meters }) => meters), ...far]);
  await markScopeChange(
    tx,
    before,
    effects.flatMap((effect) => (effect.type === 'change-scope' ? effect.after.meter : [])),
  );
}

export async function markEverythingStale(tx: Tx): Promise<void> {
  await refreshDocuments(tx, await allDocuments(tx), await loadAnswers(tx));
  await mark(tx, 'stale-meter', await metersWithFigures(tx));
  await mark(tx, 'stale-source', await allReferences(tx));
  await mark(tx, 'moved', [EVERY_PERIOD]);
}
