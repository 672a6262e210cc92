// What an audit is of, and the lists that follow from its approved months.

import { z } from 'zod';
import { allQueries } from '../db/audit-queries.ts';
import { approvedPeriods, getVersion, listVersions } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { currentPolicies } from '../db/settings.ts';
import { getYearVersion, submittedRanges, yearVersions } from '../db/years.ts';
import { type CutOff, cutOffOf } from '../domain/audit/cut-off.ts';
import { ownWorkSchema } from '../domain/audit/own-work.ts';
import type { AuditQuery } from '../domain/audit/query.ts';
import { spanOfSubject, subjectName } from '../domain/audit/subject.ts';
import { approvalName } from '../domain/close/label.ts';
import { isMonth } from '../domain/close/subject.ts';
import { wholeOf } from '../domain/inventory/part.ts';
import { periodsOf } from '../domain/shared/days.ts';
import { viewOf } from './views.ts';
import { subjectOf } from './years.ts';

export const auditedSchema = z.object({
  subject: z.string(),
  name: z.string(),
  label: z.string(),
  version: z.number().nullable().describe('Null until it is approved in its own right.'),
  versions: z.number().describe('How many it has.'),
  seal: z.string().nullable(),
  ownWork: z.array(ownWorkSchema).describe('What its approver did to these figures themselves.'),
  months: z.array(z.object({ period: z.string(), version: z.number() })).describe('Those that are approved.'),
});
export type Audited = z.infer<typeof auditedSchema>;

/** Without a number it is the last version. A year that has none is its months as they were last approved. */
export async function auditedOf(tx: Tx, written: string, number?: number): Promise<Audited> {
  const subject = await subjectOf(tx, written);
  const name = subjectName(subject);
  const versions = (await (isMonth(subject) ? listVersions(tx, subject) : yearVersions(tx, subject))).length;
  const wanted = number ?? versions;
  if (wanted === 0) {
    const months: Audited['months'] = [];
    for (const period of periodsOf(spanOfSubject(subject))) {
      const version = (await listVersions(tx, period)).length;
      if (version > 0) months.push({ period, version });
    }
    return { subject, name, label: `${name}, not approved`, version: null, versions, seal: null, ownWork: [], months };
  }
  const approved = isMonth(subject)
    ? (await getVersion(tx, subject, wanted)).version
    : await getYearVersion(tx, subject, wanted);
  const months = ('months' in approved ? approved.months : [approved]).map(({ period, version }) => ({
    period,
    version,
  }));
  const label = `${name}, ${approvalName(approved, await currentPolicies(tx))}`;
  return {
    subject,
    name,
    label,
    version: wanted,
    versions,
    seal: approved.seal,
    ownWork: approved.ownWork ?? [],
    months,
  };
}

export async function approvedSubjects(tx: Tx): Promise<Audited[]> {
  const all: Audited[] = [];
  for (const subject of [...(await approvedPeriods(tx)), ...(await submittedRanges(tx))].reverse())
    all.push(await auditedOf(tx, subject));
  return all.filter(({ seal }) => seal);
}

export async function cutOffFor(tx: Tx, { subject, months }: Audited): Promise<CutOff[]> {
  const within = spanOfSubject(subject);
  const snapshots = [];
  for (const { period, version } of months) {
    const view = await viewOf(tx, period, version);
    const { basis, meters } = await view.snapshot(view.meters);
    // Only a record that spans months has a method, and a year's other evidence need not be held at once.
    snapshots.push({ basis, meters: meters.map(wholeOf).filter(({ lines }) => lines.some(({ method }) => method)) });
  }
  return cutOffOf(snapshots, within);
}

export async function queriesAbout(tx: Tx, subject: string): Promise<AuditQuery[]> {
  const months = periodsOf(spanOfSubject(subject));
  return (await allQueries(tx)).filter(({ periods }) => periods.some((period) => months.includes(period)));
}
