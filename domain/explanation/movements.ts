// Pairs what a meter lost with what it gained, so that a replacement reads as one change.

import type { MeterEvidence } from '../close/snapshot.ts';
import { asCounted, type Entry, type Line, lookupIn } from '../emissions/meter-month.ts';
import { isMetered } from '../meters/activity.ts';
import { factsOf } from '../records/content.ts';
import type { LedgerRecord } from '../records/record.ts';
import { invoiceKey } from '../records/spellings.ts';
import { append, groupBy, groupsOf, type NonEmpty } from '../shared/collections.ts';
import { daysOf, intersects, periodOf, type Span, spanOf, union, without } from '../shared/days.ts';
import { sum } from '../shared/decimal.ts';
import type { Cause } from './change.ts';

/** A record whose part in the month differs between the two views. */
export interface Mover {
  record: LedgerRecord;
  before: Line[];
  after: Line[];
  /** Its entry in the later view, if it has one. */
  entry?: Entry;
  /** Present where a correction of its dates, or the undoing of one, took it into the month or out of it. */
  redated?: true;
}

export interface Movement {
  cause: Cause;
  lost: Mover[];
  gained: Mover[];
  /** Other records of the same invoice or file go on counting as they did. */
  partial?: boolean;
}

/** Lines by what their records say, so the same fact from another file is no movement. */
function linesByFacts({
  records,
  entries,
  lines,
}: MeterEvidence): Map<string, { record: LedgerRecord; lines: Line[] }> {
  const stored = lookupIn(records);
  const recordOf = lookupIn(entries.map((entry) => asCounted(stored(entry.record), entry)));
  const own = [...groupBy(lines, (line) => line.record)].map(([id, same]) => ({ record: recordOf(id), lines: same }));
  return new Map(
    [...groupBy(own, ({ record }) => factsOf(record))].flatMap(([facts, same]) =>
      same.map((each, i) => [`${facts}#${i}`, each]),
    ),
  );
}

const shapeOf = (lines: readonly Line[]): string =>
  JSON.stringify([union(lines), sum(lines.map((line) => line.quantity))]);
const lostDays = ({ before, after }: Mover): Span[] => union(before).flatMap((days) => without(days, after));
const gainedDays = ({ before, after }: Mover): Span[] => union(after).flatMap((days) => without(days, before));
const isCredit = ({ before, after }: Mover): boolean =>
  [...before, ...after].some((line) => line.takesFrom !== undefined);
const isLoss = (mover: Mover): boolean =>
  mover.after.length === 0 || (lostDays(mover).length > 0 && gainedDays(mover).length === 0);

/** What ties a loss to a gain: the record, its invoice, its replacement, or the days that changed hands. */
function tiesOf(mover: Mover, metered: boolean): string[] {
  const { record, entry } = mover;
  const days = metered ? [...lostDays(mover), ...gainedDays(mover)].flatMap(daysOf) : [];
  const invoices = [record.invoice, record.corrects].flatMap((invoice) =>
    invoice ? `invoice ${invoiceKey(invoice)}` : [],
  );
  const reread = `document ${record.document}`;
  return [
    ...[record.id, ...(entry?.by ?? [])].map((id) => `record ${id}`),
    ...days,
    ...invoices,
    ...(record.invoice ? [] : [reread]),
  ];
}

/** Groups in which every loss is tied to a gain of the group, directly or through others. */
function connect(movers: readonly Mover[], metered: boolean): NonEmpty<Mover>[] {
  const tied = new Map<string, Mover[]>();
  for (const mover of movers) for (const tie of tiesOf(mover, metered)) append(tied, tie, mover);
  const leaders = new Map<Mover, Mover>();
  const leaderOf = (mover: Mover): Mover => {
    let leader = mover;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    return leader;
  };
  for (const [tie, same] of tied) {
    const losses = same.filter(isLoss);
    // A document ties only where it was read again; otherwise its rows are separate facts.
    const binds = tie.startsWith('document')
      ? losses.some(({ entry }) => entry?.reason === 'reread')
      : losses.length > 0;
    if (!binds || losses.length === same.length) continue;
    const leader = leaderOf(same[0] as Mover);
    for (const mover of same) if (leaderOf(mover) !== leader) leaders.set(leaderOf(mover), leader);
  }
  return groupsOf(movers, leaderOf);
}

function causeOf(lost: readonly Mover[], gained: readonly Mover[]): Cause {
  const all = [...lost, ...gained];
  if (
    all.every(
      (mover) => mover.after.length > 0 && lostDays(mover).length + gainedDays(mover).length === 0 && !isCredit(mover),
    )
  )
    return 'method';
  if (all.every(({ redated }) => redated)) return 'correction';
  if (gained.length === 0) {
    const reasons = lost.map(({ entry }) => entry?.reason);
    if (reasons.every((reason) => reason === 'outside-dates')) return 'scope';
    const corrected = lost.some(({ entry }) => entry?.state === 'superseded' || entry?.state === 'accepted');
    return corrected ? 'correction' : 'withdrawn';
  }
  if (lost.length === 0)
    return gained.some(({ record }) => record.corrects || record.misread || record.quantity?.startsWith('-'))
      ? 'correction'
      : 'new-record';
  if (
    lost.every(({ entry }) => entry?.state === 'withdrawn') &&
    gained.every(({ record }) => lost.every((old) => record.id < old.record.id))
  )
    return 'withdrawn';
  const replaced =
    lost.some(({ record }) => record.quality === 'estimated') &&
    gained.some(({ record }) => record.quality === 'actual');
  const revisedToo = lost.some(({ record }) => record.quality === 'actual' && record.basis === 'bill');
  return replaced && !revisedToo ? 'estimate-replaced' : 'correction';
}

function entriesByRecord({ entries }: MeterEvidence): Map<number, Entry> {
  return new Map(entries.flatMap((entry) => [entry.record, ...(entry.repeats ?? [])].map((id) => [id, entry])));
}

/** Tells whether a record is in this month, or out of it, only because its dates were corrected. */
function redatedIn(evidence: MeterEvidence): (id: number) => 'in' | 'out' | undefined {
  const [entries, stored] = [entriesByRecord(evidence), lookupIn(evidence.records)];
  const lines = groupBy(evidence.lines, ({ record }) => record);
  return (id) => {
    const entry = entries.get(id);
    if (entry?.reason === 'redated') return 'out';
    const [line] = (entry?.restated && lines.get(entry.record)) || [];
    return line && !intersects(stored(line.record), spanOf(periodOf(line.start))) ? 'in' : undefined;
  };
}

const originOf = ({ invoice, document }: LedgerRecord): string =>
  invoice ? `invoice ${invoiceKey(invoice)}` : document;

export function movementsOf(before: MeterEvidence, after: MeterEvidence): Movement[] {
  const [old, now] = [linesByFacts(before), linesByFacts(after)];
  const [entries, earlier] = [entriesByRecord(after), entriesByRecord(before)];
  const [was, is] = [redatedIn(before), redatedIn(after)];
  const isRedated = (id: number): boolean =>
    is(id) === 'out' ||
    was(id) === 'out' ||
    (is(id) === 'in' && !earlier.has(id)) ||
    (was(id) === 'in' && !entries.has(id));
  const movers = [...new Map([...old, ...now])]
    .map(
      ([facts, { record }]): Mover => ({
        record,
        before: old.get(facts)?.lines ?? [],
        after: now.get(facts)?.lines ?? [],
        entry: entries.get(record.id),
        redated: isRedated(record.id) || undefined,
      }),
    )
    .filter((mover) => shapeOf(mover.before) !== shapeOf(mover.after));

  const movements = groupsOf(movers, ({ record }) => record.direction)
    .flatMap((same) => connect(same, isMetered(after.meter.activity)))
    .map((group) => {
      const [lost, gained] = [group.filter(isLoss), group.filter((mover) => !isLoss(mover))];
      return { cause: causeOf(lost, gained), lost, gained };
    });

  // The lines of one invoice, or the days of one meter file, are told as one change.
  const story = ({ cause, lost, gained }: Movement): string => {
    const { document, invoice, direction } = ((gained[0] ?? lost[0]) as Mover).record;
    return [
      cause,
      gained.length > 0,
      lost.length > 0,
      document,
      invoice,
      direction,
      (gained[0] ?? lost[0])?.redated,
    ].join();
  };
  const steady = new Set(
    [...now].flatMap(([facts, { record }]) =>
      old.has(facts) && (record.invoice || record.basis === 'meter-data') ? originOf(record) : [],
    ),
  );
  return groupsOf(movements, story).map((same) => ({
    partial: steady.has(originOf(((same[0].gained[0] ?? same[0].lost[0]) as Mover).record)),
    cause: same[0].cause,
    lost: same.flatMap(({ lost }) => lost),
    gained: same.flatMap(({ gained }) => gained),
  }));
}
