import { z } from 'zod';
import { listVersions, loadClose } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { itemParts, periodsWithFigures } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { currentMeters, currentPolicies } from '../db/settings.ts';
import { getYearVersion, submittedRanges, yearVersions } from '../db/years.ts';
import { statusOf, statusSchema } from '../domain/close/close.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import { approvalName } from '../domain/close/label.ts';
import {
  type MonthRange,
  monthsIn,
  parseRange,
  parseSubject,
  placeInYear,
  quartersOf,
  rangeName,
} from '../domain/close/range.ts';
import {
  draftRestatement,
  type MonthReason,
  type Restatement,
  restatementSchema,
  type Stated,
} from '../domain/close/restatement.ts';
import { isMonth, lastMonthOf, profileIn, type Subject } from '../domain/close/subject.ts';
import {
  approvedAmong,
  type MonthStanding,
  type MonthVersion,
  type Year,
  type YearVersion,
  yearOf,
} from '../domain/close/year.ts';
import { totalsOf, totalsSchema } from '../domain/emissions/totals.ts';
import { requireYearFor } from '../domain/inventory/disclosures/disclosure.ts';
import { profileOf } from '../domain/inventory/disclosures/profiles.ts';
import { expectedDays } from '../domain/meters/meter.ts';
import { signOffSchema, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { addMonths, type Period } from '../domain/shared/days.ts';
import { type Decimal, minus, sum } from '../domain/shared/decimal.ts';
import { yearStartOf } from '../domain/shared/policy.ts';
import { disclosureFrom } from './disclosures.ts';
import { changesBetween } from './explanation.ts';
import { visibleMeters } from './report.ts';
import { frozenView, latestView, type View, viewOf } from './views.ts';

export const rangeOf = async (tx: Tx, written: string): Promise<MonthRange> =>
  parseRange(written, yearStartOf(await currentPolicies(tx)));

/** What is closed, however it is written. A disclosure must name a profile that can cover its months. */
export async function subjectOf(tx: Tx, written: string): Promise<Subject> {
  const subject = parseSubject(written, yearStartOf(await currentPolicies(tx)));
  const [range = '', profile] = subject.split('@');
  if (profile) requireYearFor(profileOf(profile), range);
  return subject;
}

/** A quarter, a year or a disclosure. */
export const longerSubjectOf = (tx: Tx, written: string): Promise<Subject> =>
  isMonth(written) ? rangeOf(tx, written) : subjectOf(tx, written);

export interface Month extends MonthStanding {
  latest: View;
  /** Its last approved version, else the latest view. */
  counted: View;
}

export async function loadYear(tx: Tx, subject: Subject): Promise<{ year: Year; months: Month[] }> {
  const ledger = await loadLedger(tx);
  const months: Month[] = [];
  for (const period of monthsIn(subject)) {
    const [latest, close, last] = [
      await latestView(tx, period, ledger),
      await loadClose(tx, period),
      (await listVersions(tx, period)).at(-1),
    ];
    if (!last && latest.meters.length === 0) continue;
    months.push({
      period,
      status: statusOf(close, latest.digest),
      approved: last && { period, version: last.version.version, seal: last.version.seal },
      unsettled: ![last?.version.digest, close.kept?.digest].includes(latest.digest),
      openItems: unique((await itemParts(tx, period)).map(({ id }) => id)).length,
      latest,
      counted: last ? { ...(await frozenView(tx, last.snapshot)), version: last.version } : latest,
    });
  }
  const [range = '', profile] = subject.split('@');
  // As of just after its end, so that its digest does not depend on the day on which it is looked at.
  const asOf = `${addMonths(lastMonthOf(subject), 1)}-02T00:00:00Z`;
  const views = months.map(({ counted }) => counted);
  const disclosure = profile ? await disclosureFrom(tx, range, profile, views, asOf) : undefined;
  const year = yearOf(await loadClose(tx, subject), months, (await yearVersions(tx, subject)).at(-1), disclosure);
  return { year, months };
}

export async function viewsOf(tx: Tx, months: readonly MonthVersion[]): Promise<View[]> {
  const views: View[] = [];
  for (const { period, version } of months) views.push(await viewOf(tx, period, version));
  return views;
}

const figuresOf = (views: readonly View[], user: User): MeterFigures[] =>
  views.flatMap((view) => visibleMeters(view, user));
const kgCo2eOf = (view: View | undefined, user: User): Decimal =>
  sum(view ? visibleMeters(view, user).map(({ summary }) => summary.kgCo2e ?? '0') : []);

/**
 * From an approved year to the versions that its months have now. Null if there is no newer one.
 * A note that was submitted stays for as long as its figures do, also once it has been returned.
 */
export async function restatementOf(
  tx: Tx,
  { last, digest, close, disclosure }: Year,
  months: readonly Month[],
  user: User,
): Promise<Restatement | null> {
  if (!last || last.digest === digest) return null;
  if (close.submission?.digest === digest && !user.sites) return close.submission.restatement ?? null;
  const old = await viewsOf(tx, last.months);
  const now = months.filter(({ approved }) => approved).map(({ counted }) => counted);
  const reasons: MonthReason[] = [];
  for (const is of now) {
    const was = old.find(({ period }) => period === is.period);
    const [from, to] = [was?.version?.version ?? null, is.version?.version ?? null];
    if (from === to) continue;
    const since = (await listVersions(tx, is.period)).filter(({ version }) => version.version > (from ?? 0));
    reasons.push({
      period: is.period,
      from,
      to,
      kgCo2e: minus(kgCo2eOf(is, user), kgCo2eOf(was, user)),
      // A reason is about all sites.
      reasons: user.sites ? [] : since.flatMap(({ version }) => version.revisionReason ?? []),
      changes: was ? (await changesBetween(was, is, user)).map(({ sentence }) => sentence) : [],
    });
  }
  const stated = (views: readonly View[], sealed: Year['disclosure']): Stated =>
    sealed ? { ...sealed.document.exact, tables: sealed.document.tables } : totalsOf(figuresOf(views, user));
  return draftRestatement(last.stretch, last.version, stated(old, last.disclosure), stated(now, disclosure), reasons);
}

export const yearSchema = totalsSchema.extend({
  stretch: z.string().describe('Its first and last month.'),
  label: z.string(),
  view: z.enum(['latest', 'approved']),
  version: z.number().nullable(),
  status: statusSchema,
  filter: z.string().nullable(),
  digest: z.string(),
  seal: z.string().nullable(),
  months: z.array(
    z.object({
      period: z.string(),
      version: z.number().nullable().describe('Null where the month is not approved, and its latest view stands in.'),
      inApprovedYear: z.number().nullable().describe("The month's version in the year's last approved version."),
      status: statusSchema,
      emissions: totalsSchema.shape.emissions,
      provisional: totalsSchema.shape.provisional,
      coverage: totalsSchema.shape.scopeCoverage,
      unapprovedKgCo2e: z
        .string()
        .describe("How far the month's latest view is from this version. It is not in the totals."),
    }),
  ),
  obstacles: z.array(z.string()).describe('What must be settled before it can be submitted.'),
  submission: signOffSchema.nullable(),
  approval: z
    .object({
      version: z.number(),
      seal: z.string(),
      submitted: signOffSchema,
      approved: signOffSchema,
      selfApproved: z.boolean(),
    })
    .nullable()
    .describe('This version, or for the latest view the last approved one.'),
  restatement: restatementSchema
    .nullable()
    .describe('As approved with this version, or for the latest view the drift, as a draft.'),
});
export type YearReport = z.infer<typeof yearSchema>;

function monthRow(view: View, year: YearVersion | undefined, user: User): YearReport['months'][number] {
  const { emissions, provisional, scopeCoverage } = totalsOf(visibleMeters(view, user));
  return {
    period: view.period,
    version: view.version?.version ?? null,
    inApprovedYear: year?.months.find(({ period }) => period === view.period)?.version ?? null,
    status: 'approved',
    emissions,
    provisional,
    coverage: scopeCoverage,
    unapprovedKgCo2e: '0',
  };
}

const approvalOf = (version: YearVersion | undefined): YearReport['approval'] =>
  yearSchema.shape.approval.parse(version ?? null);

export async function yearReportOf(
  tx: Tx,
  written: string,
  number: number | undefined,
  user: User,
): Promise<YearReport> {
  const subject = await rangeOf(tx, written);
  const common = { stretch: subject, filter: user.sites && `Only ${user.sites.join(', ')}` };
  if (number) {
    const version = await getYearVersion(tx, subject, number);
    const views = await viewsOf(tx, version.months);
    return {
      ...common,
      label: `${rangeName(subject)}, ${approvalName(version, await currentPolicies(tx))}`,
      view: 'approved',
      version: number,
      status: 'approved',
      digest: version.digest,
      seal: version.seal,
      ...totalsOf(figuresOf(views, user)),
      months: views.map((view) => monthRow(view, version, user)),
      obstacles: [],
      submission: null,
      approval: approvalOf(version),
      restatement: user.sites ? null : version.restatement,
    };
  }
  const { year, months } = await loadYear(tx, subject);
  const submission = year.status === 'in-review' ? year.close.submission : undefined;
  const open = months.length - approvedAmong(months).length;
  return {
    ...common,
    label: `${rangeName(subject)}, latest approved months${open > 0 ? `, and latest available data for ${open} not yet approved` : ''}`,
    view: 'latest',
    version: null,
    status: year.status,
    digest: year.digest,
    seal: null,
    ...totalsOf(
      figuresOf(
        months.map(({ counted }) => counted),
        user,
      ),
    ),
    months: months.map(({ counted, latest, status }) => ({
      ...monthRow(counted, year.last, user),
      status,
      unapprovedKgCo2e: minus(kgCo2eOf(latest, user), kgCo2eOf(counted, user)),
    })),
    obstacles: year.obstacles,
    submission: submission?.by ? { by: submission.by, at: submission.at } : null,
    approval: approvalOf(year.last),
    restatement: await restatementOf(tx, year, months, user),
  };
}

const listedSchema = z.object({
  stretch: z.string(),
  name: z.string(),
  short: z.string().nullable().describe('Such as FY2026-Q1. Null where it does not fit the present start of the year.'),
  status: statusSchema,
  version: z.number().nullable(),
  approvedMonths: z.number(),
  months: z.number(),
});
export const yearsSchema = z.object({
  years: z.array(listedSchema).describe('The newest year first, each followed by its quarters.'),
});
export type Years = z.infer<typeof yearsSchema>;

export async function listYears(tx: Tx): Promise<Years> {
  const yearStart = yearStartOf(await currentPolicies(tx));
  const periods = (await periodsWithFigures(tx)).sort().reverse();
  const shorts = new Map<MonthRange, string>();
  for (const { year, name } of periods.map((period) => placeInYear(period, yearStart))) {
    shorts.set(year, name);
    for (const [index, quarter] of quartersOf(year).entries())
      if (monthsIn(quarter).some((period) => periods.includes(period))) shorts.set(quarter, `${name}-Q${index + 1}`);
  }
  const meters = await currentMeters(tx);
  const standings = new Map<Period, MonthStanding>();
  const ranges = unique([...shorts.keys(), ...(await submittedRanges(tx)).filter((subject) => !profileIn(subject))]);
  for (const period of unique(ranges.flatMap(monthsIn))) {
    const last = (await listVersions(tx, period)).at(-1)?.version;
    const approved = last && { period, version: last.version, seal: last.seal };
    if (approved || meters.some((meter) => expectedDays(meter, period)))
      standings.set(period, { period, approved, status: 'approved', unsettled: false, openItems: 0 });
  }
  const years: Years['years'] = [];
  for (const subject of ranges) {
    const months = monthsIn(subject).flatMap((period) => standings.get(period) ?? []);
    const { status, last } = yearOf(await loadClose(tx, subject), months, (await yearVersions(tx, subject)).at(-1));
    years.push({
      stretch: subject,
      name: rangeName(subject),
      short: shorts.get(subject) ?? null,
      status,
      version: last?.version ?? null,
      approvedMonths: approvedAmong(months).length,
      months: months.length,
    });
  }
  return { years };
}
