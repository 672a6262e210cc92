import { z } from 'zod';
import { listVersions, loadClose } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { itemParts, listMismatches } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { countExtractions, countStale } from '../db/work.ts';
import { ownWorkSchema } from '../domain/audit/own-work.ts';
import { warningSchema } from '../domain/close/checks.ts';
import { type Close, statusOf, statusSchema } from '../domain/close/close.ts';
import {
  type Coverage,
  coverageOf,
  coverageSchema,
  type MeterFigures,
  unreadSchema,
} from '../domain/close/coverage.ts';
import { labelOf } from '../domain/close/label.ts';
import type { Version } from '../domain/close/snapshot.ts';
import { amountSchema, meterStateSchema } from '../domain/emissions/meter-month.ts';
import { marketKgCo2eOf, type Totals, totalsOf, totalsSchema } from '../domain/emissions/totals.ts';
import { partInWords } from '../domain/inventory/part.ts';
import { traitsOf } from '../domain/meters/activity.ts';
import { isAtSite, type Names } from '../domain/meters/former-names.ts';
import { seesSite, signOffSchema, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { unitSchema } from '../domain/shared/units.ts';
import { seesItem } from './items.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { latestView, madeOfLatest, type Selection, type View, viewOf } from './views.ts';

export const versionQuery = z.coerce
  .number()
  .int()
  .min(1)
  .optional()
  .describe('An approved version. Without it, the latest view.');

export const reportQuery = z.object({
  version: versionQuery,
  site: z.string().optional(),
  activity: z.string().optional(),
  state: meterStateSchema.optional().describe('Narrows the list of meters, not the totals.'),
  ...pageQuery,
});

export const gapsSchema = z.object({
  meters: z.array(z.object({ meter: z.string(), state: z.string() })),
  documents: z.array(z.object({ sha256: z.string(), name: z.string() })),
});

export const meterRowSchema = z.object({
  meter: z.string(),
  site: z.string(),
  activity: z.string(),
  state: meterStateSchema,
  quantity: z.string().nullable().describe('Null when unknown, or when it is in more than one unit: see `consumed`.'),
  unit: unitSchema.nullable(),
  consumed: z.array(amountSchema),
  fedIn: z.array(z.object({ quantity: z.string(), unit: unitSchema })),
  kgCo2e: z.string().nullable(),
  marketKgCo2e: z.string().nullable().describe('Null for Scope 1.'),
  provisional: z.boolean(),
  missingDays: z.number(),
  part: z.string().optional().describe('Where the figures are only our part: the step from the whole meter.'),
});

const approvalSchema = z.object({
  version: z.number(),
  digest: z.string(),
  seal: z.string(),
  submitted: signOffSchema,
  approved: signOffSchema,
  selfApproved: z.boolean(),
  ownWork: z.array(ownWorkSchema).optional().describe('What the approver did to these figures themselves.'),
  gaps: gapsSchema,
  gapsReason: z.string().nullable(),
  warnings: z.array(warningSchema).describe('Those that were flagged at submission.'),
  revisionReason: z.string().nullable(),
});

export const reportSchema = totalsSchema.extend({
  period: z.string(),
  view: z.enum(['latest', 'approved']),
  version: z.number().nullable().describe('Null for the latest view.'),
  status: statusSchema,
  label: z.string(),
  filter: z.string().nullable().describe('Says so when the totals are for only some sites or one activity.'),
  digest: z.string(),
  seal: z.string().nullable(),
  coverage: coverageSchema,
  meters: z.array(meterRowSchema),
  page: pageSchema,
  unread: z.array(unreadSchema).describe('Documents that failed or are held, and may belong to this period.'),
  openItems: z.number(),
  mismatches: z.array(z.string()).describe('Where reconciliation failed.'),
  updating: z.boolean().describe('True while newer data is still being read or calculated.'),
  approval: approvalSchema.nullable().describe('This version, or for the latest view the last approved one.'),
  moved: z.boolean().describe('Whether the latest view differs from the last approved version.'),
  kept: signOffSchema
    .extend({ reason: z.string() })
    .nullable()
    .describe('The decision to keep that version despite the present figures.'),
  submission: signOffSchema
    .extend({
      digest: z.string(),
      gaps: gapsSchema,
      warnings: z.array(warningSchema),
      reason: z.string().nullable(),
      together: z.string().optional().describe('The range of months that it was submitted with.'),
    })
    .nullable(),
});
export type Report = z.infer<typeof reportSchema>;

export function meterRowOf({ meter, summary }: MeterFigures): z.infer<typeof meterRowSchema> {
  const { state, consumed, fedIn, kgCo2e, missingDays } = summary;
  const only = consumed.length === 1 ? consumed[0] : undefined;
  const provisional = summary.provisionalKgCo2e !== null;
  return {
    meter: meter.meter,
    site: meter.site,
    activity: meter.activity,
    state,
    quantity: only?.quantity ?? null,
    unit: only?.unit ?? null,
    consumed,
    fedIn,
    kgCo2e,
    marketKgCo2e: traitsOf(meter.activity).scope === 2 ? marketKgCo2eOf(summary) : null,
    provisional,
    missingDays,
    part: partInWords(summary) ?? undefined,
  };
}

interface Narrowing {
  site?: string;
  activity?: string;
}

export const seenBy = (user: User, { site, activity }: Narrowing = {}): Selection => ({
  name: JSON.stringify([user.sites, site, activity]),
  has: (meter) =>
    seesSite(user, meter.site) && (!site || isAtSite(meter, site)) && (!activity || activity === meter.activity),
});

export function visibleMeters(view: View, user: User, narrowing?: Narrowing): MeterFigures[] {
  const { has } = seenBy(user, narrowing);
  return view.meters.filter(({ meter }) => has(meter));
}

const totalled = (meters: readonly MeterFigures[]): Totals & { coverage: Coverage } => ({
  ...totalsOf(meters),
  coverage: coverageOf(meters),
});
export const TOTALS = ['totals', totalled] as const;

/** Sign-offs are about all sites, so their gaps and reasons are kept from a user who has only some. */
function signOffsOf(
  close: Close,
  digest: string,
  version: Version | undefined,
  user: User,
  names: Names,
): Pick<Report, 'approval' | 'kept' | 'submission'> {
  const whole = user.sites === null;
  const withheld = {
    gaps: { meters: [], documents: [] },
    gapsReason: null,
    revisionReason: null,
    reason: null,
    ownWork: undefined,
  };
  const seen = (warnings: Version['warnings'] = []): Version['warnings'] =>
    warnings
      .map((each) => ({ ...each, meter: names.meter(each.meter), site: names.site(each.site) }))
      .filter(({ site }) => seesSite(user, site));
  const { submission, kept } = close;
  const inReview = statusOf(close, digest) === 'in-review';
  return {
    approval: version
      ? approvalSchema.parse(whole ? version : { ...version, ...withheld, warnings: seen(version.warnings) })
      : null,
    kept: kept?.by && kept.digest === digest ? { by: kept.by, at: kept.at, reason: whole ? kept.reason : '' } : null,
    submission:
      inReview && submission?.by
        ? {
            by: submission.by,
            at: submission.at,
            digest,
            gaps: whole ? submission.gaps : withheld.gaps,
            warnings: seen(submission.warnings),
            reason: (whole && submission.reason) || null,
            together: submission.together,
          }
        : null,
  };
}

export async function reportOf(
  tx: Tx,
  period: Period,
  query: z.infer<typeof reportQuery>,
  user: User,
): Promise<Report> {
  const ledger = await loadLedger(tx);
  const view = query.version ? await viewOf(tx, period, query.version) : await latestView(tx, period, ledger);
  const meters = visibleMeters(view, user, query);
  const [listed, page] = paged(
    query.state ? meters.filter(({ summary }) => summary.state === query.state) : meters,
    query,
  );
  const narrowed = [query.site ?? user.sites?.join(', '), query.activity].filter(Boolean);
  const close = await loadClose(tx, period);
  const figures = {
    period,
    label: labelOf(view, ledger.policies),
    filter: narrowed.length > 0 ? `Only ${narrowed.join('; ')}` : null,
    digest: view.digest,
    ...(view.version ? totalled(meters) : await madeOfLatest(tx, period, ledger, TOTALS, seenBy(user, query))),
    meters: listed.map(meterRowOf),
    page,
    unread: view.unread.map(({ sha256, name, outcome }) =>
      user.sites ? { sha256: '', name: 'A document', outcome } : { sha256, name, outcome },
    ),
  };
  if (view.version) {
    const { approval } = signOffsOf(close, view.digest, view.version, user, ledger.scope.names);
    const settled = { openItems: 0, mismatches: [], updating: false, moved: false, kept: null, submission: null };
    return {
      view: 'approved',
      version: view.version.version,
      status: 'approved',
      seal: view.version.seal,
      ...figures,
      ...settled,
      approval,
    };
  }

  const last = (await listVersions(tx, period)).at(-1)?.version;
  const shown = new Set(user.sites && meters.map(({ meter }) => meter.meter));
  const items = (await itemParts(tx, period)).filter((item) => seesItem(user, item, ledger.scope));
  return {
    view: 'latest',
    version: null,
    status: statusOf(close, view.digest),
    seal: null,
    ...figures,
    openItems: unique(items.map(({ id }) => id)).length,
    mismatches: (await listMismatches(tx, period))
      .filter(({ meter }) => user.sites === null || shown.has(meter))
      .map(({ message }) => message),
    updating: (await countStale(tx)) + (await countExtractions(tx)) > 0,
    moved: last !== undefined && last.digest !== view.digest,
    ...signOffsOf(close, view.digest, last, user, ledger.scope.names),
  };
}
