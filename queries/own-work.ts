import type { Tx } from '../db/database.ts';
import { firstSentBy } from '../db/senders.ts';
import { listUsers } from '../db/users.ts';
import { type Grounds, groundsOf, type OwnWork, ownWork, type Sent } from '../domain/audit/own-work.ts';
import { monthsIn, monthsTogether } from '../domain/close/range.ts';
import type { Snapshot } from '../domain/close/snapshot.ts';
import { recordSummary } from '../domain/records/record.ts';
import { may, type Person, personOf } from '../domain/shared/access.ts';
import type { Period } from '../domain/shared/days.ts';
import { listed } from '../domain/shared/wording.ts';
import { wholeChangeLog } from './change-log.ts';
import { type ViewName, viewOf } from './views.ts';
import { subjectOf } from './years.ts';

/** One at a time, since a year's evidence need not be held at once. */
export async function* snapshotsOf(
  tx: Tx,
  months: readonly { period: Period; version: ViewName }[],
): AsyncGenerator<Snapshot> {
  for (const { period, version } of months) {
    const view = await viewOf(tx, period, version);
    yield view.snapshot(view.meters);
  }
}

interface Typed {
  said: Set<string>;
  reason: string | null;
}

/** Undefined where there is none, so that a version says nothing of it. */
export async function ownWorkOf(
  tx: Tx,
  people: readonly Person[],
  snapshots: Iterable<Snapshot> | AsyncIterable<Snapshot>,
): Promise<OwnWork[] | undefined> {
  const ids = people.map(({ id }) => id);
  const arrivals = new Map((await firstSentBy(tx, ids)).map((each) => [each.sha256, each]));
  const [months, used, typed] = [[] as Grounds[], new Set<string>(), new Map<string, Typed>()];
  for await (const snapshot of snapshots) {
    months.push(groundsOf(snapshot));
    for (const { meter, records } of snapshot.meters)
      for (const record of records) {
        const arrival = arrivals.get(record.document);
        if (arrival) used.add(record.document);
        if (arrival?.source !== 'typed') continue;
        const entry = typed.get(record.document) ?? { said: new Set<string>(), reason: record.place.text ?? null };
        entry.said.add(`${recordSummary(record)} for ${meter.meter}`);
        typed.set(record.document, entry);
      }
  }
  const sent = [...arrivals.values()]
    .filter(({ sha256 }) => used.has(sha256))
    .map(({ sha256, name, at, sender }): Sent => {
      const entry = typed.get(sha256);
      const by = personOf(people.find(({ id }) => id === sender) as Person);
      return { by, at, name, typed: entry && { what: `Typed ${listed([...entry.said], 3)}.`, reason: entry.reason } };
    });
  const found = ownWork(ids, months, await wholeChangeLog(tx), sent);
  return found.length > 0 ? found : undefined;
}

/** In the latest view, of everyone who could approve it. */
export async function ownWorkOfApprovers(tx: Tx, written: string): Promise<OwnWork[]> {
  const approvers = (await listUsers(tx)).filter((user) => may(user, 'own') && user.sites === null);
  const periods = /\.\.[^@]*$/.test(written) ? monthsTogether(written) : monthsIn(await subjectOf(tx, written));
  const months = periods.map((period) => ({ period, version: 'latest' as const }));
  return (await ownWorkOf(tx, approvers, snapshotsOf(tx, months))) ?? [];
}
