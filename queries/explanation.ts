import { z } from 'zod';
import { closeEvents } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { findDocuments } from '../db/documents.ts';
import { notesOf } from '../db/notes.ts';
import { currentPolicies } from '../db/settings.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import { labelOf } from '../domain/close/label.ts';
import { type Change, changeSchema } from '../domain/explanation/change.ts';
import { explain } from '../domain/explanation/explain.ts';
import type { Meter } from '../domain/meters/meter.ts';
import { personSchema, seesSite, type User } from '../domain/shared/access.ts';
import { groupBy, unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { minus, sum } from '../domain/shared/decimal.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { periodName } from '../domain/shared/wording.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { frozenView, type View, type ViewName, viewOf } from './views.ts';

const viewName = z.union([z.literal('latest'), z.coerce.number().int().min(1)], 'must be a version number or "latest"');
const DIGEST = /^[0-9a-f]{64}$/;
const earlierView = z.union(
  [z.literal('submitted'), z.string().regex(DIGEST), viewName],
  'must be a version number, "latest", "submitted" or the digest of a submission',
);
export const explanationQuery = z.object({ from: earlierView, to: viewName.default('latest'), ...pageQuery });

const sideSchema = z.object({
  label: z.string(),
  version: z.number().nullable(),
  submitted: z.boolean().describe('Whether these are the figures as they were submitted.'),
  digest: z.string(),
  kgCo2e: z.string(),
});
const datedRecord = changeSchema.shape.records.element.extend({ file: z.string(), receivedAt: z.string() });
const noteSchema = z.object({ text: z.string(), by: personSchema, at: z.string() });

export const explanationSchema = z.object({
  period: z.string(),
  from: sideSchema,
  to: sideSchema,
  kgCo2e: z.string().describe('The whole difference, which the changes add up to.'),
  byCause: z.array(z.object({ cause: changeSchema.shape.cause, kgCo2e: z.string(), changes: z.number() })),
  changes: z.array(changeSchema.extend({ records: z.array(datedRecord), notes: z.array(noteSchema) })),
  page: pageSchema,
});
export type Explanation = z.infer<typeof explanationSchema>;

const visible = (view: View, user: User): MeterFigures[] =>
  view.meters.filter(({ meter }) => seesSite(user, meter.site));

const texts = new WeakMap<Meter, string>();
function textOf(meter: Meter): string {
  if (!texts.has(meter)) texts.set(meter, JSON.stringify(meter));
  return texts.get(meter) as string;
}

/** Loads the evidence of only those meters that differ. */
export async function allChangesBetween(
  from: View,
  to: View,
  metersOf = (view: View) => view.meters,
): Promise<Change[]> {
  const differing = (view: View, other: View): MeterFigures[] => {
    const theirs = new Map(other.meters.map((figures) => [figures.meter.meter, figures]));
    return metersOf(view).filter(({ meter, summary }) => {
      const same = theirs.get(meter.meter);
      return same?.summary.hash !== summary.hash || textOf(same.meter) !== textOf(meter);
    });
  };
  const ageOf = ({ version }: View): number => version?.version ?? Number.POSITIVE_INFINITY;
  const [earlier, later] = ageOf(from) > ageOf(to) ? [to, from] : [from, to];
  return explain(
    await earlier.snapshot(differing(earlier, later)),
    await later.snapshot(differing(later, earlier)),
    earlier !== from,
  );
}

export const changesBetween = (from: View, to: View, user: User): Promise<Change[]> =>
  allChangesBetween(from, to, (view) => visible(view, user));

/** The figures of the last submission, or of the one with this digest, whatever became of it. */
async function submittedView(tx: Tx, period: Period, which: string): Promise<View> {
  const any = !DIGEST.test(which);
  const event = (await closeEvents(tx, period)).findLast(
    (each) => each.type === 'submitted' && (any || each.digest === which),
  );
  if (event?.type !== 'submitted' || !event.snapshot)
    throw new Refusal('not-found', `${periodName(period)} has never been submitted${any ? '' : ' with that digest'}.`);
  return frozenView(tx, event.snapshot);
}

export async function explanationOf(
  tx: Tx,
  period: Period,
  query: z.infer<typeof explanationQuery>,
  user: User,
): Promise<Explanation> {
  const asked = query.from;
  const isView = asked === 'latest' || typeof asked === 'number';
  const from = await (isView ? viewOf(tx, period, asked as ViewName) : submittedView(tx, period, asked));
  const to = await viewOf(tx, period, query.to);
  const policies = await currentPolicies(tx);
  const total = (some: readonly { kgCo2e: string | null }[]): string => sum(some.map(({ kgCo2e }) => kgCo2e ?? '0'));
  const isSubmitted = (view: View): boolean => view === from && !isView;
  const sideOf = (view: View): Explanation['from'] => ({
    submitted: isSubmitted(view),
    label: isSubmitted(view) ? `${periodName(period)}, as submitted` : labelOf(view, policies),
    version: view.version?.version ?? null,
    digest: view.digest,
    kgCo2e: total(visible(view, user).map(({ summary }) => summary)),
  });
  const all = await changesBetween(from, to, user);
  const [changes, page] = paged(all, query);
  const documents = await findDocuments(
    tx,
    unique(changes.flatMap(({ records }) => records.map(({ document }) => document))),
  );
  const dated = (record: Change['records'][number]): z.infer<typeof datedRecord> => {
    const { name = '', receivedAt = '' } = documents.get(record.document) ?? {};
    return { ...record, file: name, receivedAt };
  };
  const notes = groupBy(await notesOf(tx, period), ({ change }) => change);
  const [before, after] = [sideOf(from), sideOf(to)];
  return {
    period,
    from: before,
    to: after,
    kgCo2e: minus(after.kgCo2e, before.kgCo2e),
    byCause: unique(all.map(({ cause }) => cause)).map((cause) => {
      const own = all.filter((change) => change.cause === cause);
      return { cause, kgCo2e: total(own), changes: own.length };
    }),
    changes: changes.map((change) => ({
      ...change,
      records: change.records.map(dated),
      notes: (notes.get(change.id) ?? []).map(({ text, by, at }) => ({ text, by, at })),
    })),
    page,
  };
}
