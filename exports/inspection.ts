// What `verify` does for a pack, for everything that an installation holds.

import { z } from 'zod';
import { claimHistory } from '../db/certificates.ts';
import { allCloses, approvedPeriods, listVersions } from '../db/closes.ts';
import type { Database, Tx } from '../db/database.ts';
import { allDocuments, findDocuments } from '../db/documents.ts';
import { presentFailures } from '../db/faults.ts';
import { monthsOfMeters } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import type { Originals } from '../db/originals.ts';
import { packDetail, packSummary } from '../db/packing.ts';
import { recordsById } from '../db/records.ts';
import { allFactors, currentMeters } from '../db/settings.ts';
import { loadSupplies } from '../db/supplies.ts';
import { countMarks, countStale } from '../db/work.ts';
import { submittedRanges, yearVersions } from '../db/years.ts';
import { faultsOfDisclosure } from '../domain/audit/pack/disclosure.ts';
import {
  type Fault,
  fault,
  faultSchema,
  faultsOfChain,
  faultsOfMonth,
  faultsOfYear,
} from '../domain/audit/version-faults.ts';
import { rangeName } from '../domain/close/range.ts';
import { calculateSupply } from '../domain/emissions/calculation.ts';
import { type Factor, factorKey } from '../domain/emissions/factor.ts';
import type { MeterMonth } from '../domain/emissions/meter-month.ts';
import { supplyOf } from '../domain/meters/meter.ts';
import { type LedgerRecord, recordName } from '../domain/records/record.ts';
import { chunks, groupsOf, unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { counted, periodName } from '../domain/shared/wording.ts';
import { loadApproved, packedMonth } from './pack.ts';

const SUPPLIES_AT_ONCE = 200;

export const inspectionSchema = z.object({
  holds: z.boolean(),
  originals: z.number(),
  versions: z.number().describe('Of months, quarters and years.'),
  meters: z.number().describe('Those whose latest view was calculated again. Work in progress keeps some from it.'),
  faults: z.array(faultSchema),
});
export type Inspection = z.infer<typeof inspectionSchema>;

/** Keeps a body that is beyond reading from ending the whole check. */
const guarded = (name: string, work: () => Promise<Fault[]>): Promise<Fault[]> =>
  work().catch((error) => [fault('evidence', `${name} cannot be checked: ${error.message}.`)]);

async function faultsOfVersion(tx: Tx, period: Period, number: number, factors: Map<string, Factor>): Promise<Fault[]> {
  const month = await packedMonth(tx, period, number);
  const sealed = month.meters.flatMap(({ records }) => records);
  const said = ({ retired: _, ...record }: LedgerRecord): string => JSON.stringify(record);
  const stored = new Map(
    (
      await recordsById(
        tx,
        sealed.map(({ id }) => id),
      )
    ).map((record) => [record.id, said(record)]),
  );
  return [
    ...faultsOfMonth(month.version, month, factors),
    ...sealed
      .filter((record) => stored.get(record.id) !== said(record))
      .map((record) =>
        fault(
          'quantity',
          `${periodName(period)}, version ${number}: ${recordName(record)} (record ${record.id}) is not the same in the ledger.`,
        ),
      ),
  ];
}

async function inspectVersions(db: Database): Promise<[number, Fault[]]> {
  const factors = new Map((await db.read(allFactors)).map((factor) => [factorKey(factor), factor]));
  const closes = await db.read(allCloses);
  const seals = new Map<string, string>();
  const faults: Fault[][] = [];
  for (const period of unique([...closes.map((close) => close.period), ...(await db.read(approvedPeriods))]).sort()) {
    const versions = (await db.read((tx) => listVersions(tx, period))).map(({ version }) => version);
    faults.push(faultsOfChain(periodName(period), versions));
    const approved = closes.find((close) => close.period === period)?.approval?.version ?? 0;
    if (approved > versions.length)
      faults.push([fault('chain', `${periodName(period)} was approved as version ${approved}, which is gone.`)]);
    for (const { version, seal } of versions) {
      seals.set(`${period} ${version}`, seal);
      faults.push(
        await guarded(`${periodName(period)}, version ${version}`, () =>
          db.read((tx) => faultsOfVersion(tx, period, version, factors)),
        ),
      );
    }
  }
  let count = seals.size;
  for (const subject of await db.read(submittedRanges)) {
    const [name, versions] = [rangeName(subject), await db.read((tx) => yearVersions(tx, subject))];
    count += versions.length;
    faults.push(
      faultsOfChain(name, versions),
      ...versions.map((year) => faultsOfYear(name, year, (period, version) => seals.get(`${period} ${version}`))),
    );
    for (const { version } of versions.filter(({ disclosure }) => disclosure))
      faults.push(await guarded(name, async () => faultsOfDisclosure(await loadApproved(db, subject, version))));
  }
  return [count, faults.flat()];
}

async function inspectOriginals(db: Database, originals: Originals): Promise<[number, Fault[]]> {
  const evidence = (await db.read(claimHistory)).flatMap(({ document }) => document ?? []);
  const hashes = unique([...(await db.read(allDocuments)), ...evidence]);
  const lost: string[] = [];
  for (const hash of hashes) if (!(await originals.isWhole(hash))) lost.push(hash);
  const documents = await db.read((tx) => findDocuments(tx, lost));
  return [
    hashes.length,
    lost.map((hash) =>
      fault('original', `The original of ${documents.get(hash)?.name ?? 'a claim'} (${hash}) is damaged or missing.`),
    ),
  ];
}

/** Undefined while figures are being calculated, since they may then lag behind the facts. */
async function staleMonths(tx: Tx, names: readonly string[]): Promise<Fault[] | undefined> {
  if ((await countStale(tx)) > 0) return undefined;
  const ledger = await loadLedger(tx);
  const meters = unique(
    names.flatMap((name) => ledger.scope.find(name) ?? []).flatMap((meter) => ledger.scope.supply(meter)),
  );
  const { supplies } = await loadSupplies(tx, ledger, meters);
  const keyed = (months: readonly MeterMonth[]): Map<string, string> =>
    new Map(
      months.map(({ period, meter, summary, lines }) => [
        `${periodName(period)}, ${meter}`,
        packSummary(summary) + packDetail({ lines, entries: [] }),
      ]),
    );
  const fresh = keyed(supplies.flatMap((supply) => calculateSupply(supply, ledger).months));
  const stored = keyed(
    await monthsOfMeters(
      tx,
      meters.map(({ meter }) => meter),
    ),
  );
  return unique([...fresh.keys(), ...stored.keys()])
    .filter((key) => fresh.get(key) !== stored.get(key))
    .map((key) => fault('total', `${key}: the latest view is not what the ledger comes to. An admin can rebuild it.`));
}

async function inspectLatest(db: Database): Promise<[number, Fault[]]> {
  const faults: Fault[][] = [];
  let count = 0;
  for (const some of chunks(groupsOf(await db.read(currentMeters), supplyOf), SUPPLIES_AT_ONCE)) {
    const names = some.flat().map(({ meter }) => meter);
    const check = async (): Promise<Fault[]> => {
      const found = await db.read((tx) => staleMonths(tx, names));
      if (found) count += names.length;
      return found ?? [];
    };
    faults.push(await guarded('The latest view', check));
  }
  return [count, faults.flat()];
}

export async function inspect(db: Database, stored: Originals): Promise<Inspection> {
  const [[originals, lost], [versions, broken], [meters, stale]] = [
    await inspectOriginals(db, stored),
    await inspectVersions(db),
    await inspectLatest(db),
  ];
  const failing = (await db.read(presentFailures)).map(({ message }) => fault('step', message));
  const waiting = await db.read((tx) => countMarks(tx, 'stale-meter'));
  const unchecked = `The latest view was not checked, as ${counted(waiting, 'meter')} must still be calculated. Check again when that is done.`;
  const faults = [
    ...lost,
    ...broken,
    ...stale,
    ...failing,
    ...(meters === 0 && waiting > 0 ? [fault('step', unchecked)] : []),
  ];
  return { holds: faults.length === 0, originals, versions, meters, faults };
}
