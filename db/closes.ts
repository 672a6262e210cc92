import { type Close, type CloseEvent, closeOf } from '../domain/close/close.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import type { MeterEvidence, Snapshot, SnapshotBasis, Version } from '../domain/close/snapshot.ts';
import { isMonth } from '../domain/close/subject.ts';
import { byText, groupBy } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { periodName } from '../domain/shared/wording.ts';
import type { Tx } from './database.ts';
import { bodiesOf, forAll, insertAll, insertOne } from './sql.ts';

export const closeEvents = async (tx: Tx, period: Period): Promise<CloseEvent[]> =>
  bodiesOf(await tx('close_events').where({ period }).orderBy('id').select('body'));

/** Nothing before its last approval bears on where a close stands, and a submission with its warnings can be long. */
async function closesWhere(tx: Tx, only: { period?: Period }): Promise<Close[]> {
  const approvals = tx('close_events')
    .where(only)
    .whereRaw(`case when octet_length(body) < 2000 then body like '%"type":"approved"%' else false end`)
    .groupBy('period')
    .select('period as approved')
    .max('id as since');
  const rows: { period: Period; body: string }[] = await tx('close_events')
    .leftJoin(approvals.as('approvals'), 'approved', 'period')
    .where(only)
    .whereRaw('id >= coalesce(since, 0)')
    .orderBy('id')
    .select('period', 'body');
  return [...groupBy(rows, ({ period }) => period)].map(([period, own]) => closeOf(period, bodiesOf(own)));
}

export const loadClose = async (tx: Tx, period: Period): Promise<Close> =>
  (await closesWhere(tx, { period }))[0] ?? closeOf(period, []);

/** The months, quarters, years and disclosures in which anything has happened. */
export const closesOfAllKinds = (tx: Tx): Promise<Close[]> => closesWhere(tx, {});

/** The months in which anything has happened. */
export const allCloses = async (tx: Tx): Promise<Close[]> =>
  (await closesOfAllKinds(tx)).filter(({ period }) => isMonth(period));

export async function addCloseEvent(tx: Tx, period: Period, event: CloseEvent): Promise<void> {
  await insertOne(tx, 'close_events', { period, body: JSON.stringify(event) });
}

export async function addSnapshot(tx: Tx, { basis, meters }: Snapshot): Promise<number> {
  const id = await insertOne(tx, 'snapshots', { period: basis.period, basis: JSON.stringify(basis) });
  await insertAll(
    tx,
    'snapshot_meters',
    ['snapshot_id', 'meter', 'figures', 'evidence'],
    meters,
    ({ meter, summary, ...evidence }) => [
      id,
      meter.meter,
      JSON.stringify({ meter, summary }),
      JSON.stringify(evidence),
    ],
  );
  return id;
}

export const snapshotBasis = async (tx: Tx, id: number): Promise<SnapshotBasis> =>
  JSON.parse((await tx('snapshots').where({ id }).first('basis')).basis);

const byName = byText(({ meter }: MeterFigures) => meter.meter);

export async function snapshotFigures(tx: Tx, id: number): Promise<MeterFigures[]> {
  const rows: string[] = await tx('snapshot_meters').where({ snapshot_id: id }).pluck('figures');
  return rows.map((figures): MeterFigures => JSON.parse(figures)).sort(byName);
}

export async function snapshotEvidence(tx: Tx, id: number, meters: readonly string[]): Promise<MeterEvidence[]> {
  const rows = await forAll<{ figures: string; evidence: string }>(meters, (some) =>
    tx('snapshot_meters').where({ snapshot_id: id }).whereIn('meter', some),
  );
  return rows
    .map(({ figures, evidence }): MeterEvidence => ({ ...JSON.parse(figures), ...JSON.parse(evidence) }))
    .sort(byName);
}

export interface StoredVersion {
  version: Version;
  snapshot: number;
}

export async function addVersion(tx: Tx, { version, snapshot }: StoredVersion): Promise<void> {
  await tx('versions').insert({
    period: version.period,
    version: version.version,
    snapshot_id: snapshot,
    body: JSON.stringify(version),
  });
}

export const approvedPeriods = (tx: Tx): Promise<Period[]> =>
  tx('versions').distinct().orderBy('period').pluck('period');

export async function listVersions(tx: Tx, period: Period): Promise<StoredVersion[]> {
  const rows = await tx('versions').where({ period }).orderBy('version');
  return rows.map((row) => ({ version: JSON.parse(row.body), snapshot: row.snapshot_id }));
}

export async function getVersion(tx: Tx, period: Period, number: number): Promise<StoredVersion> {
  const versions = await listVersions(tx, period);
  const found = versions.find(({ version }) => version.version === number);
  if (found) return found;
  const known = versions.length === 0 ? 'It has never been approved.' : `Its last is version ${versions.length}.`;
  throw new Refusal('not-found', `${periodName(period)} has no version ${number}. ${known}`);
}
