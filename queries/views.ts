// A period as it stands now, or as it was frozen. Reports, traces and explanations read either the same way.

import { getVersion, snapshotBasis, snapshotEvidence, snapshotFigures } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { standingDecisions } from '../db/decisions.ts';
import { asUnread, unreadDocuments } from '../db/documents.ts';
import { currentEntities } from '../db/entities.ts';
import { figuresStamp, monthsOfMeters, summariesOf } from '../db/figures.ts';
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
import type { Meter } from '../domain/meters/meter.ts';
import { expectedDays } from '../domain/meters/meter.ts';
import { presentBasis, presentFigures, presentFrozenMeter } from '../domain/meters/present-names.ts';
import { referenceOf } from '../domain/meters/scope.ts';
import { byText, unique } from '../domain/shared/collections.ts';
import { intersects, type Period, spanOf } from '../domain/shared/days.ts';
import { ourPartOf } from './boundary.ts';
import { KeptByMonth, KeptMeters } from './kept-views.ts';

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
        [period],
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

/** A list of meters is made anew whenever the factors change. */
const factorsOfMeters = new WeakMap<readonly MeterFigures[], Snapshot['basis']['factors']>();

function factorsOf({ period, meters }: View, ledger: Ledger): Snapshot['basis']['factors'] {
  const factors =
    factorsOfMeters.get(meters) ??
    unique(unique(meters.flatMap(({ meter }) => ledger.factors.allFor(meter))).flat())
      .filter((factor) => intersects(validityOf(factor), spanOf(period)))
      .sort(byText(({ id }) => id));
  factorsOfMeters.set(meters, factors);
  return factors;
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
  return {
    basis: {
      period,
      digest,
      calculationVersion: CALCULATION_VERSION,
      policies: ledger.policies,
      factors: factorsOf(view, ledger),
      certificates: ledger.certified?.claims.filter(({ shares }) => shares[period]),
      decisions,
      unread,
    },
    meters,
  };
}

/** What a month's latest view rests on. Two views with the same `inputs` are the same. */
interface Month {
  period: Period;
  ledger: Ledger;
  failed: Set<Meter>;
  unplaced: UnreadDocument[];
  inputs: unknown[];
}

async function monthOf(tx: Tx, period: Period, ledger: Ledger): Promise<Month> {
  const { scope, factors, certified } = ledger;
  const { failed, unplaced } = placeUnread((await unreadDocuments(tx)).map(asUnread), period, scope);
  const names = JSON.stringify(Array.from(failed, ({ meter }) => meter));
  const inputs = [period, await figuresStamp(tx, period), scope.meters, await currentEntities(tx), factors, certified];
  return { period, ledger, failed, unplaced, inputs: [...inputs, names] };
}

/** Of `some` meters, which must include their parents and sub-meters, or of all. */
async function figuresOf(
  tx: Tx,
  { period, ledger, failed }: Month,
  some?: readonly Meter[],
  supposed?: Ownership,
): Promise<Bounded> {
  const summaries = await summariesOf(
    tx,
    period,
    some?.map(({ meter }) => meter),
  );
  const wholes = (some ?? ledger.scope.meters)
    .filter((meter) => expectedDays(meter, period))
    .map((meter) => ({ meter, summary: summaries.get(meter.meter) ?? emptySummary(meter, period) }));
  const ours = await ourPartOf(tx, ledger, period, wholes, (cut) => evidenceOf(tx, period, cut), supposed);
  if (failed.size === 0) return ours;
  return { ...ours, meters: ours.meters.map((each) => (failed.has(each.meter) ? withFailure(each) : each)) };
}

const [latest, frozen, made] = [
  new KeptMeters<Bounded>(),
  new KeptMeters<{ meters: MeterFigures[] }>(),
  new KeptByMonth(),
];

const allOf = (tx: Tx, month: Month): Promise<Bounded> => latest.get(month.inputs, () => figuresOf(tx, month));

const digestIn = (tx: Tx, month: Month): Promise<string> =>
  made.get(month.period, month.inputs, 'digest', async () => digestOf(month.period, (await allOf(tx, month)).meters));

export const latestDigest = async (tx: Tx, period: Period, loaded?: Ledger): Promise<string> =>
  digestIn(tx, await monthOf(tx, period, loaded ?? (await loadLedger(tx))));

/** `supposed` takes the place of the entities' own dates, to restate a month for another structure. */
export async function latestView(tx: Tx, period: Period, loaded?: Ledger, supposed?: Ownership): Promise<View> {
  const ledger = loaded ?? (await loadLedger(tx));
  const month = await monthOf(tx, period, ledger);
  const { meters, lines } = await (supposed ? figuresOf(tx, month, undefined, supposed) : allOf(tx, month));
  const view: View = {
    period,
    digest: supposed ? digestOf(period, meters) : await digestIn(tx, month),
    meters,
    unread: month.unplaced,
    snapshot: async (chosen) => latestSnapshot(tx, ledger, view, await evidenceOf(tx, period, chosen, lines)),
  };
  return view;
}

/** Some of the meters. `name` is the same for the same ones. */
export interface Selection {
  name: string;
  has(meter: Meter): boolean;
}

/** What `make` gives for some meters of the latest view. It is kept under `name` until the view changes. */
export async function madeOfLatest<T>(
  tx: Tx,
  period: Period,
  ledger: Ledger,
  [name, make]: readonly [name: string, make: (meters: MeterFigures[], period: Period) => T],
  selection: Selection,
): Promise<T> {
  const month = await monthOf(tx, period, ledger);
  return made.get(period, month.inputs, `${name} ${selection.name}`, async () => {
    const { scope } = ledger;
    const parents = new Set(scope.meters.map(({ parent }) => parent && scope.find(parent)));
    const needed = scope.meters.filter((meter) => selection.has(meter) || meter.parent || parents.has(meter));
    const { meters } = await (needed.length * 4 < scope.meters.length
      ? figuresOf(tx, month, needed)
      : allOf(tx, month));
    return make(
      meters.filter(({ meter }) => selection.has(meter)),
      period,
    );
  });
}

/** Under the names that it was frozen with, as its seal covers them. */
export const sealedView = async (tx: Tx, snapshot: number): Promise<View> =>
  viewOfSnapshot(tx, snapshot, await snapshotBasis(tx, snapshot), await snapshotFigures(tx, snapshot));

function viewOfSnapshot(tx: Tx, snapshot: number, basis: Snapshot['basis'], meters: MeterFigures[]): View {
  return {
    period: basis.period,
    digest: basis.digest,
    meters,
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
  const [basis, names] = [await snapshotBasis(tx, snapshot), await currentNames(tx)];
  const kept = await frozen.get([snapshot, basis.digest, names], async () => ({
    meters: await snapshotFigures(tx, snapshot),
  }));
  const sealed = viewOfSnapshot(tx, snapshot, basis, kept.meters);
  if (!names.changed) return sealed;
  const present = <T extends MeterFigures>(some: readonly T[]): T[] =>
    some.map((each) => presentFigures(each, names)).sort(byText(({ meter }) => meter.meter));
  return {
    ...sealed,
    meters: present(sealed.meters),
    async snapshot(chosen) {
      const wanted = new Set(chosen.map(({ meter }) => meter.meter));
      const { meters } = await sealed.snapshot(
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
