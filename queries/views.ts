// A period as it stands now, or as it was frozen. Reports, traces and explanations read either the same way.

import { getVersion, snapshotBasis, snapshotEvidence, snapshotFigures } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { standingDecisions } from '../db/decisions.ts';
import { asUnread, unreadDocuments } from '../db/documents.ts';
import { monthsOfMeters, summariesOf } from '../db/figures.ts';
import { type Ledger, loadLedger } from '../db/ledger.ts';
import { recordsById } from '../db/records.ts';
import { currentNames } from '../db/settings.ts';
import { type MeterFigures, placeUnread, type UnreadDocument, withFailure } from '../domain/close/coverage.ts';
import type { MeterEvidence, Snapshot, Version } from '../domain/close/snapshot.ts';
import { CALCULATION_VERSION } from '../domain/emissions/calculation.ts';
import { validityOf } from '../domain/emissions/factor.ts';
import { type Entry, emptySummary, lookupIn } from '../domain/emissions/meter-month.ts';
import { digestOf } from '../domain/emissions/totals.ts';
import type { Bounded, Ownership } from '../domain/inventory/boundary.ts';
import { expectedDays } from '../domain/meters/meter.ts';
import { presentBasis, presentFigures, presentFrozenMeter } from '../domain/meters/present-names.ts';
import { referenceOf } from '../domain/meters/scope.ts';
import { byText, unique } from '../domain/shared/collections.ts';
import { intersects, type Period, spanOf } from '../domain/shared/days.ts';
import { ourPartOf } from './boundary.ts';

export interface View {
  period: Period;
  digest: string;
  /** The meters in scope, by name. */
  meters: MeterFigures[];
  /** Unread documents that are gaps for the whole period. */
  unread: UnreadDocument[];
  version?: Version;
  /** The evidence for some of its meters. */
  snapshot(meters: readonly MeterFigures[]): Promise<Snapshot>;
}

const idsIn = ({ record, repeats = [] }: Entry): number[] => [record, ...repeats];

/** `ours` has the lines of the meters of which only a part is ours. */
async function evidenceOf(
  tx: Tx,
  period: Period,
  chosen: readonly MeterFigures[],
  ours?: Bounded['lines'],
): Promise<MeterEvidence[]> {
  const months = new Map(
    (
      await monthsOfMeters(
        tx,
        chosen.map(({ meter }) => meter.meter),
        period,
      )
    ).map((month) => [month.meter, month]),
  );
  const entries = [...months.values()].flatMap((month) => month.entries);
  const records = await recordsById(tx, entries.flatMap(idsIn));
  const recordOf = lookupIn(records);
  return chosen.map((figures): MeterEvidence => {
    const { lines = [], entries = [] } = months.get(figures.meter.meter) ?? {};
    return {
      ...figures,
      lines: ours?.get(figures.meter.meter) ?? lines,
      entries,
      records: unique(entries.flatMap(idsIn)).map(recordOf),
    };
  });
}

async function latestSnapshot(tx: Tx, ledger: Ledger, view: View, meters: MeterEvidence[]): Promise<Snapshot> {
  const { period, digest, unread } = view;
  const [entries, records] = [meters.flatMap((each) => each.entries), meters.flatMap((each) => each.records)];
  const named = new Set(entries.flatMap((entry) => entry.decisions ?? []));
  const sources = new Set(records.map(referenceOf));
  const decisions = (await standingDecisions(tx)).filter(
    ({ id, periods, effect }) =>
      named.has(id) || periods.includes(period) || ('source' in effect && sources.has(effect.source ?? '')),
  );
  const candidates = unique(unique(view.meters.flatMap(({ meter }) => ledger.factors.allFor(meter))).flat());
  const factors = candidates
    .filter((factor) => intersects(validityOf(factor), spanOf(period)))
    .sort(byText(({ id }) => id));
  return {
    basis: {
      period,
      digest,
      calculationVersion: CALCULATION_VERSION,
      policies: ledger.policies,
      factors,
      certificates: ledger.certified?.claims.filter(({ shares }) => shares[period]),
      decisions,
      unread,
    },
    meters,
  };
}

/** `supposed` takes the place of the entities' own dates, to restate a month for another structure. */
export async function latestView(tx: Tx, period: Period, loaded?: Ledger, supposed?: Ownership): Promise<View> {
  const ledger = loaded ?? (await loadLedger(tx));
  const summaries = await summariesOf(tx, period);
  const { failed, unplaced } = placeUnread((await unreadDocuments(tx)).map(asUnread), period, ledger.scope);
  const wholes = ledger.scope.meters
    .filter((meter) => expectedDays(meter, period))
    .map((meter) => ({ meter, summary: summaries.get(meter.meter) ?? emptySummary(meter, period) }));
  const ours = await ourPartOf(tx, ledger, period, wholes, (some) => evidenceOf(tx, period, some), supposed);
  const meters = ours.meters.map((figures) => (failed.has(figures.meter) ? withFailure(figures) : figures));
  const view: View = {
    period,
    digest: digestOf(period, meters),
    meters,
    unread: unplaced,
    snapshot: async (chosen) => latestSnapshot(tx, ledger, view, await evidenceOf(tx, period, chosen, ours.lines)),
  };
  return view;
}

/** Under the names that it was frozen with, as its seal covers them. */
export async function sealedView(tx: Tx, snapshot: number): Promise<View> {
  const basis = await snapshotBasis(tx, snapshot);
  return {
    period: basis.period,
    digest: basis.digest,
    meters: await snapshotFigures(tx, snapshot),
    unread: basis.unread,
    snapshot: async (chosen) => ({
      basis,
      meters: await snapshotEvidence(
        tx,
        snapshot,
        chosen.map(({ meter }) => meter.meter),
      ),
    }),
  };
}

/** Under the names that its meters and sites have now. */
export async function frozenView(tx: Tx, snapshot: number): Promise<View> {
  const [sealed, names] = [await sealedView(tx, snapshot), await currentNames(tx)];
  if (!names.changed) return sealed;
  const present = <T extends MeterFigures>(some: readonly T[]): T[] =>
    some.map((each) => presentFigures(each, names)).sort(byText(({ meter }) => meter.meter));
  return {
    ...sealed,
    meters: present(sealed.meters),
    async snapshot(chosen) {
      const wanted = new Set(chosen.map(({ meter }) => meter.meter));
      const { basis, meters } = await sealed.snapshot(
        sealed.meters.filter(({ meter }) => wanted.has(presentFrozenMeter(meter, names).meter)),
      );
      return { basis: presentBasis(basis, names), meters: present(meters) };
    },
  };
}

export type ViewName = number | 'latest';

export async function viewOf(tx: Tx, period: Period, name: ViewName): Promise<View> {
  if (name === 'latest') return latestView(tx, period);
  const { version, snapshot } = await getVersion(tx, period, name);
  return { ...(await frozenView(tx, snapshot)), version };
}
