// What an approver did to the figures themselves. Another person's submission does not make that independent.
import { z } from 'zod';
import type { Snapshot } from '../close/snapshot.ts';
import { personSchema } from '../shared/access.ts';
import { byText, groupsOf, unique } from '../shared/collections.ts';
import { capitalised, counted, listed } from '../shared/wording.ts';
import { entrySentence, type LogEntry } from './change-log.ts';

export const ownWorkSchema = z.object({
  by: personSchema,
  at: z.string(),
  kind: z.enum(['entry', 'decision', 'setting', 'upload']),
  what: z.string(),
  reason: z.string().nullable(),
});
export type OwnWork = z.infer<typeof ownWorkSchema>;

/** What a month's figures rest on, as far as it matters here. */
export interface Grounds {
  period: string;
  meters: ReadonlySet<string>;
  factors: ReadonlySet<string>;
  entities: ReadonlySet<string>;
  /** By time and question. An answer lasts, so it may have been given about another month. */
  decisions: ReadonlySet<string>;
}

export const groundsOf = ({ basis, meters }: Snapshot): Grounds => ({
  period: basis.period,
  meters: new Set(meters.map(({ meter }) => meter.meter)),
  factors: new Set(basis.factors.map(({ id }) => id)),
  entities: new Set(meters.flatMap(({ meter }) => meter.entity ?? [])),
  decisions: new Set(basis.decisions.map(({ at, question }) => `${at}|${question}`)),
});

const BESIDE_THE_FIGURES = ['people', 'notes', 'schedule', 'destinations', 'denominators'];
const ONLY_PRESENTS = ['organisation', 'base-year', 'base-year-threshold', 'target'];

/** Whenever it was made, the month's figures still rest on it. Setting up a meter or an entity decides nothing. */
function lastsInto({ area, action, subject }: LogEntry, grounds: Grounds, inForce: boolean): boolean {
  if (area === 'factors') return inForce && grounds.factors.has(subject);
  return (area === 'meters' || area === 'entities') && action !== 'added' && grounds[area].has(subject);
}

/** Any other setting counts from the month's first day on, and a policy while it is in force. In doubt, it counts. */
function bearsOn(entry: LogEntry, grounds: Grounds, inForce: boolean): boolean {
  const [{ area, action, subject, at }, { period, meters, factors, decisions }] = [entry, grounds];
  if (lastsInto(entry, grounds, inForce) || decisions.has(`${at}|${subject}`)) return true;
  if (entry.periods?.length) return entry.periods.includes(period);
  if (area === 'policies') return !ONLY_PRESENTS.includes(subject) && (inForce || at >= period);
  if (at < period || BESIDE_THE_FIGURES.includes(area) || action === 'confirmed') return false;
  if (action !== 'added') return true;
  return area === 'meters' ? meters.has(subject) : area !== 'factors' || factors.has(subject);
}

const MOST_AT_ONCE = 3;

/** The change log has every row of a table, and every field of a new meter, template or contract. */
function told(same: readonly [LogEntry, ...LogEntry[]]): string[] {
  const [{ area, action }] = same;
  const isLong = area === 'templates' || area === 'contracts' || (area === 'meters' && action === 'added');
  if (same.length <= MOST_AT_ONCE && !isLong) return same.map(entrySentence);
  const names = listed(unique(same.map(({ subject }) => subject)), MOST_AT_ONCE);
  return [`${capitalised(action)} ${area}: ${names}.`];
}

export interface Sent extends Pick<OwnWork, 'by' | 'at'> {
  name: string;
  /** Present for typed figures: what they say, and why they were typed. */
  typed?: { what: string; reason: string | null };
}

const ORDER = ownWorkSchema.shape.kind.options;

/** `log` is the whole change log, and `sent` are these people's documents among the months' originals. */
export function ownWork(
  people: readonly number[],
  months: readonly Grounds[],
  log: readonly LogEntry[],
  sent: readonly Sent[],
): OwnWork[] {
  const last = new Map(log.map((entry) => [`${entry.area}|${entry.subject}`, entry]));
  const bearing = log.filter(
    (entry) =>
      people.includes(entry.by?.id ?? 0) &&
      months.some((month) => bearsOn(entry, month, last.get(`${entry.area}|${entry.subject}`) === entry)),
  );
  const changes = groupsOf(bearing, ({ by, at, area, action }) => [by?.id, at, area, action].join()).flatMap((same) => {
    const [{ by, at, area, reason }] = same;
    const kind = area === 'decisions' ? 'decision' : 'setting';
    return by ? told(same).map((what): OwnWork => ({ by, at, kind, what, reason })) : [];
  });
  const entries = sent.flatMap(({ by, at, typed }): OwnWork[] => (typed ? [{ by, at, kind: 'entry', ...typed }] : []));
  const uploads = groupsOf(
    sent.filter(({ typed }) => !typed),
    ({ by }) => by.id,
  ).map((files): OwnWork => {
    const [{ by, at }] = files;
    const names = listed(
      files.map(({ name }) => name),
      MOST_AT_ONCE,
    );
    return { by, at, kind: 'upload', what: `Brought in ${counted(files.length, 'file')}: ${names}.`, reason: null };
  });
  return [...entries, ...changes, ...uploads]
    .sort(byText(({ at }) => at))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

export const ownWorkLine = ({ what, reason }: OwnWork): string => (reason ? `${what} Why: ${reason}` : what);
