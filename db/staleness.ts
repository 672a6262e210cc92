// Which figures a change to the facts makes stale.

import { referenceOf, type Scope } from '../domain/meters/scope.ts';
import type { Decision } from '../domain/review/decision.ts';
import { recordsNamedBy } from '../domain/review/decision.ts';
import type { Tx } from './database.ts';
import { loadAnswers } from './decisions.ts';
import { allDocuments, refreshDocuments } from './documents.ts';
import { metersWithFigures, referencesWithItems } from './figures.ts';
import { contestedAmong, tiesOfReferences } from './invoices.ts';
import { loadScope } from './ledger.ts';
import { allReferences, type Changes, indexInvoices, recordsById, referencesOfDocuments, widen } from './records.ts';
import { ALL_DAYS, EVERY_PERIOD, mark, markDays } from './work.ts';

/** Marks the meters that could have these references' records, for the days on which those changed. */
export async function markChanges(tx: Tx, changes: Changes): Promise<void> {
  if (changes.size === 0) return;
  const scope = await loadScope(tx);
  const meters: Changes = new Map();
  const unmatched = new Set(await referencesWithItems(tx));
  for (const [source, { start, end }] of changes) {
    const claimants = scope.claimantsOf(source);
    for (const { meter } of claimants) widen(meters, meter, start, end);
    if (claimants.length === 0) unmatched.add(source);
  }
  await markDays(tx, 'stale-meter', meters);
  await mark(
    tx,
    'stale-source',
    [...unmatched].filter((source) => changes.has(source)),
  );
}

/** For a change to any of these references' records. It also reaches the other meters of their invoices. */
export async function markReferences(tx: Tx, sources: readonly string[]): Promise<void> {
  const changes: Changes = new Map(sources.map((source) => [source, { ...ALL_DAYS }]));
  const shared = await contestedAmong(tx, await tiesOfReferences(tx, [...changes.keys()]));
  for (const { source, start, end } of shared.flat()) widen(changes, source, start, end);
  await markChanges(tx, changes);
}

/** A meter can take records from others, give them up, or leave its supply, so both its old and its new ties count. */
export async function markScopeChange(tx: Tx, before: Scope, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  for (const scope of [before, await loadScope(tx)]) {
    const meters = names.flatMap((name) => scope.find(name) ?? []);
    await markReferences(
      tx,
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
  await markReferences(tx, [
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
  await indexInvoices(tx);
  const inScope = (await loadScope(tx)).meters.map(({ meter }) => meter);
  await mark(tx, 'stale-meter', [...inScope, ...(await metersWithFigures(tx))]);
  await markChanges(tx, new Map((await allReferences(tx)).map((source) => [source, ALL_DAYS])));
  await mark(tx, 'moved', [EVERY_PERIOD]);
}
