// Loads what the rules need to know.

import type { Basis } from '../domain/emissions/calculation.ts';
import { Certified, withinWindows } from '../domain/emissions/certificates.ts';
import { currentFactors, FactorBook } from '../domain/emissions/factor.ts';
import type { Meter } from '../domain/meters/meter.ts';
import { referenceOf, Scope } from '../domain/meters/scope.ts';
import type { LedgerRecord } from '../domain/records/record.ts';
import { append, flatMap, unique } from '../domain/shared/collections.ts';
import type { Span } from '../domain/shared/days.ts';
import { standingClaims } from './certificates.ts';
import type { Tx } from './database.ts';
import { loadAnswers } from './decisions.ts';
import { recordsOfReferences } from './records.ts';
import { allFactors, currentMeters, currentPolicies } from './settings.ts';
import { keptUntilRestamped } from './stamps.ts';

export interface Ledger extends Basis {
  scope: Scope;
}

export const loadScope: (tx: Tx) => Promise<Scope> = keptUntilRestamped(
  ['scope', 'decisions'],
  async (tx) => new Scope(await currentMeters(tx), await loadAnswers(tx)),
);

const loadPricing = keptUntilRestamped(['scope', 'pricing'], async (tx): Promise<Omit<Basis, 'answers'>> => {
  const policies = await currentPolicies(tx);
  return {
    policies,
    factors: new FactorBook(currentFactors(await allFactors(tx))),
    certified: new Certified(withinWindows(await standingClaims(tx), policies)),
  };
});

export const loadLedger = async (tx: Tx): Promise<Ledger> => ({
  answers: await loadAnswers(tx),
  scope: await loadScope(tx),
  ...(await loadPricing(tx)),
});

export interface Sorted {
  byMeter: Map<Meter, LedgerRecord[]>;
  /** By source. */
  unmatched: Map<string, LedgerRecord[]>;
}

export function sortRecords(records: readonly LedgerRecord[], scope: Scope): Sorted {
  const sorted: Sorted = { byMeter: new Map(), unmatched: new Map() };
  for (const record of records) {
    const meter = scope.meterOf(record);
    if (meter) append(sorted.byMeter, meter, record);
    else append(sorted.unmatched, referenceOf(record), record);
  }
  return sorted;
}

export const referencesOfMeters = (scope: Scope, meters: readonly Meter[]): string[] =>
  unique(flatMap(meters, (meter) => scope.referencesOf(meter)));

/** Every record of these meters, or those on some days. Other meters that share a reference come in part. */
export async function loadRecords(tx: Tx, scope: Scope, meters: readonly Meter[], days?: Span): Promise<Sorted> {
  return sortRecords(await recordsOfReferences(tx, referencesOfMeters(scope, meters), days), scope);
}
