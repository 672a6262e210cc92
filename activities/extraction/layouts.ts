// What the organisation has layouts its readers, as one chunk of documents is read with it.
import { contractHistory } from '../../db/contracts.ts';
import type { Tx } from '../../db/database.ts';
import type { DocumentState } from '../../db/documents.ts';
import { currentPolicies } from '../../db/settings.ts';
import { currentTemplates, currentVerdicts } from '../../db/templates.ts';
import { categoryChanges, categorySentence } from '../../domain/contracts/categories.ts';
import type { ContractHistory } from '../../domain/contracts/history.ts';
import type { Reading, ZoneUsed } from '../../domain/records/reading.ts';
import { previousOf, scopeNames } from '../../queries/export-files.ts';
import type { ReadContext } from '../../readers/reader.ts';
import { meterZones } from './time-zones.ts';

export interface Layouts {
  context: ReadContext;
  history: ContractHistory;
}

export async function loadLayouts(tx: Tx): Promise<Layouts> {
  const history = await contractHistory(tx);
  const context: ReadContext = {
    templates: await currentTemplates(tx),
    verdicts: await currentVerdicts(tx),
    contracts: history.current,
    acceptances: history.acceptances,
    timeZone: (await currentPolicies(tx))['time-zone'],
    zoneOf: await meterZones(tx),
    inScope: await scopeNames(tx),
  };
  return { context, history };
}

/** A document that counts under a contract is read again under the same version of it. */
export function contextFor({ context, history }: Layouts, known: DocumentState | undefined): ReadContext {
  const pinned = known?.reading.outcome === 'parsed' && history.versionFor(known.reading.reader);
  return pinned ? { ...context, contracts: [pinned] } : context;
}

export async function stillHolds(tx: Tx, layouts: Layouts, zones: readonly ZoneUsed[]): Promise<boolean> {
  const { context } = await loadLayouts(tx);
  return (
    JSON.stringify(context) === JSON.stringify(layouts.context) &&
    zones.every((used) => context.zoneOf?.(used) === used.timeZone)
  );
}

/** `earlier` are the readings of the same chunk, which the database does not show yet. */
export async function withCategoryWarnings(
  tx: Tx,
  sha256: string,
  reading: Reading,
  earlier: readonly Reading[],
): Promise<Reading> {
  const { exportFacts } = reading;
  // A ready-made contract serves many accounts, so the file before is no guide.
  if (!exportFacts?.version) return reading;
  const before =
    earlier.findLast((each) => each.outcome === 'parsed' && each.exportFacts?.contract === exportFacts.contract) ??
    (await previousOf(tx, sha256, exportFacts))?.reading;
  const warnings = before?.exportFacts
    ? categoryChanges(exportFacts, before.exportFacts).map((change) => ({ message: categorySentence(change) }))
    : [];
  return { ...reading, problems: [...reading.problems, ...warnings] };
}
