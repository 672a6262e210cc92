import { closeEvents, listVersions, loadClose } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { itemParts } from '../db/figures.ts';
import { keepProposalsOf } from '../db/keep-proposals.ts';
import { loadLedger } from '../db/ledger.ts';
import { notesOf } from '../db/notes.ts';
import { answerOf } from '../domain/audit/change-log.ts';
import {
  type KnownMonth,
  type KnownSince,
  knownSince,
  type Statement,
  thresholdOf,
} from '../domain/audit/known-since.ts';
import { marketKgCo2eOf, totalsOf } from '../domain/emissions/totals.ts';
import { traitsOf } from '../domain/meters/activity.ts';
import { mergeItems } from '../domain/review/item.ts';
import { byText, groupBy, groupsOf } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { negate, sum } from '../domain/shared/decimal.ts';
import { allChangesBetween } from './explanation.ts';
import { latestView, type View, viewOf } from './views.ts';

export interface NamedVersion {
  period: Period;
  version: number;
}

function marketDifferences(approved: View, latest: View): string[] {
  const sides = [approved, latest].flatMap((view) =>
    view.meters
      .filter(({ meter }) => traitsOf(meter.activity).scope === 2)
      .map(({ meter, summary }) => {
        const kgCo2e = marketKgCo2eOf(summary) ?? '0';
        return { meter: meter.meter, kgCo2e: view === approved ? negate(kgCo2e) : kgCo2e };
      }),
  );
  return groupsOf(sides, ({ meter }) => meter)
    .map((both) => sum(both.map(({ kgCo2e }) => kgCo2e)))
    .filter((difference) => difference !== '0');
}

async function reasonsForKeeping(tx: Tx, { period, version }: NamedVersion): Promise<Statement[]> {
  const kept: Statement[] = (await keepProposalsOf(tx, period, version)).map(({ by, at, reason }) => ({
    by,
    at,
    reason,
  }));
  let current = 0;
  for (const event of await closeEvents(tx, period)) {
    if (event.type === 'approved') current = event.version;
    if (event.type === 'kept' && event.by && current === version)
      kept.push({ by: event.by, at: event.at, reason: event.reason });
  }
  return kept.sort(byText(({ at }) => at));
}

async function standingOf(
  tx: Tx,
  { period, version }: NamedVersion,
  approved: View,
  latest: View,
): Promise<KnownMonth['standing']> {
  if ((await listVersions(tx, period)).length > version) return 'revised';
  const { status, kept } = await loadClose(tx, period);
  if (status !== 'approved') return 'revising';
  if (latest.digest === approved.digest) return 'unmoved';
  if (kept?.digest === latest.digest) return 'kept';
  const proposed = (await keepProposalsOf(tx, period, version)).some(({ digest }) => digest === latest.digest);
  return proposed ? 'proposed' : 'undecided';
}

async function decidedSince(approved: View, latest: View): Promise<KnownMonth['decided']> {
  const sealed = new Set((await approved.snapshot([])).basis.decisions.map(({ id }) => id));
  return (await latest.snapshot([])).basis.decisions
    .filter(({ id }) => !sealed.has(id))
    .map((each) => ({
      by: each.by,
      at: each.at,
      reason: each.reason,
      what: `${each.question} Decided: ${answerOf(each)}.`,
    }));
}

async function knownOf(tx: Tx, named: NamedVersion, approved: View, latest: View): Promise<KnownMonth> {
  const { period, version } = named;
  const notes = groupBy(await notesOf(tx, period), ({ change }) => change);
  const accepted = new Set(approved.unread.map(({ sha256 }) => sha256));
  const failedBefore = new Set(
    approved.meters.flatMap(({ meter, summary }) => (summary.state === 'failed' ? meter.meter : [])),
  );
  return {
    period,
    version,
    approved: totalsOf(approved.meters).emissions,
    standing: await standingOf(tx, named, approved, latest),
    kept: await reasonsForKeeping(tx, named),
    changes: (await allChangesBetween(approved, latest)).map(
      ({ id, cause, meter, site, activity, sentence, kgCo2e }) => ({
        ...{ id, cause, meter, site, sentence, kgCo2e },
        scope: traitsOf(activity).scope,
        notes: (notes.get(id) ?? []).map(({ by, at, text }) => ({ by, at, reason: text })),
      }),
    ),
    market: marketDifferences(approved, latest),
    open: [
      ...mergeItems(await itemParts(tx, period)).map(({ message }) => message),
      ...latest.unread.filter(({ sha256 }) => !accepted.has(sha256)).map(({ name }) => `${name} has not been read.`),
      ...latest.meters
        .filter(({ meter, summary }) => summary.state === 'failed' && !failedBefore.has(meter.meter))
        .map(({ meter }) => `New data for ${meter.meter} could not be used.`),
    ],
    decided: await decidedSince(approved, latest),
  };
}

/** From these versions to the latest view of their months, over all sites. */
export async function knownSinceOf(tx: Tx, versions: readonly NamedVersion[], at: string): Promise<KnownSince> {
  const ledger = await loadLedger(tx);
  const [months, policies] = [[] as KnownMonth[], [ledger.policies]];
  for (const named of versions) {
    const approved = await viewOf(tx, named.period, named.version);
    policies.push((await approved.snapshot([])).basis.policies);
    months.push(await knownOf(tx, named, approved, await latestView(tx, named.period, ledger)));
  }
  return knownSince(months, thresholdOf(policies), at);
}
