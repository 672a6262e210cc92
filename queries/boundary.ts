// Loads what the boundary needs, and lays it over a month's whole meters.
import type { Tx } from '../db/database.ts';
import { currentEntities } from '../db/entities.ts';
import type { Ledger } from '../db/ledger.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import type { MeterEvidence } from '../domain/close/snapshot.ts';
import { type Bounded, boundaryOf, needsLines, type Ownership, withinBoundary } from '../domain/inventory/boundary.ts';
import type { Period } from '../domain/shared/days.ts';

export async function ourPartOf(
  tx: Tx,
  ledger: Ledger,
  period: Period,
  wholes: readonly MeterFigures[],
  evidenceOf: (meters: readonly MeterFigures[]) => Promise<MeterEvidence[]>,
  supposed?: Ownership,
): Promise<Bounded> {
  const entities = await currentEntities(tx);
  const boundary = boundaryOf(
    period,
    wholes.map(({ meter }) => meter),
    supposed ?? ((entity, days) => entities.holdings(entity, days)),
  );
  const cut = wholes.filter(({ meter }) => needsLines(boundary.get(meter.meter)));
  return withinBoundary(period, wholes, boundary, cut.length > 0 ? await evidenceOf(cut) : [], ledger);
}
