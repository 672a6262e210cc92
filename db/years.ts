import { type MonthRange, rangeName } from '../domain/close/range.ts';
import type { YearEvent, YearVersion } from '../domain/close/year.ts';
import { unique } from '../domain/shared/collections.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { bodiesOf, insertOne } from './sql.ts';

export const yearEvents = async (tx: Tx, months: MonthRange): Promise<YearEvent[]> =>
  bodiesOf(await tx('year_events').where({ months }).orderBy('id').select('body'));

export async function addYearEvent(tx: Tx, months: MonthRange, event: YearEvent): Promise<void> {
  await insertOne(tx, 'year_events', { months, body: JSON.stringify(event) });
}

/** The years and quarters that have ever been submitted. */
export const submittedRanges = async (tx: Tx): Promise<MonthRange[]> =>
  unique(await tx('year_events').orderBy('months').pluck('months'));

export const yearVersions = async (tx: Tx, months: MonthRange): Promise<YearVersion[]> =>
  bodiesOf(await tx('year_versions').where({ months }).orderBy('version').select('body'));

export async function addYearVersion(tx: Tx, version: YearVersion): Promise<void> {
  await tx('year_versions').insert({
    months: version.stretch,
    version: version.version,
    body: JSON.stringify(version),
  });
}

export async function getYearVersion(tx: Tx, stretch: MonthRange, number: number): Promise<YearVersion> {
  const versions = await yearVersions(tx, stretch);
  const found = versions.find(({ version }) => version === number);
  if (found) return found;
  const known = versions.length === 0 ? 'It has never been approved.' : `Its last is version ${versions.length}.`;
  throw new Refusal('not-found', `${rangeName(stretch)} has no version ${number}. ${known}`);
}
