import { type MonthRange, rangeName } from '../domain/close/range.ts';
import type { Subject } from '../domain/close/subject.ts';
import type { YearVersion } from '../domain/close/year.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { bodiesOf } from './sql.ts';

/** The years, quarters and disclosures that have ever been submitted. */
export const submittedRanges = (tx: Tx): Promise<Subject[]> =>
  tx('close_events').distinct().where('period', 'like', '%..%').orderBy('period').pluck('period');

export const yearVersions = async (tx: Tx, months: MonthRange): Promise<YearVersion[]> =>
  bodiesOf(await tx('year_versions').where({ months }).orderBy('version').select('body'));

export async function addYearVersion(tx: Tx, version: YearVersion): Promise<void> {
  await tx('year_versions').insert({
    months: version.stretch,
    version: version.version,
    body: JSON.stringify(version),
  });
}

export async function getYearVersion(tx: Tx, subject: MonthRange, number: number): Promise<YearVersion> {
  const versions = await yearVersions(tx, subject);
  const found = versions.find(({ version }) => version === number);
  if (found) return found;
  const known = versions.length === 0 ? 'It has never been approved.' : `Its last is version ${versions.length}.`;
  throw new Refusal('not-found', `${rangeName(subject)} has no version ${number}. ${known}`);
}
