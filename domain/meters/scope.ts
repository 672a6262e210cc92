import { contentOf } from '../records/content.ts';
import type { LedgerRecord, ReadRecord } from '../records/record.ts';
import { invoiceKey } from '../records/spellings.ts';
import { type Answers, ofType } from '../review/decision.ts';
import { type Item, item, itemId } from '../review/item.ts';
import { append, groupBy, groupsOf, remembering, unique } from '../shared/collections.ts';
import { contains, hull, intersects, LAST_DAY, type Period, periodsOfAll, type Span, spanOf } from '../shared/days.ts';
import { accountKey, nameKey } from '../shared/names.ts';
import { counted, listed } from '../shared/wording.ts';
import { activityName, namesFor } from './activity.ts';
import { Names, namesOf } from './former-names.ts';
import { lifeOf, type Meter, supplyOf } from './meter.ts';

type Named = Pick<ReadRecord, 'meter' | 'account' | 'activity' | 'supplier'>;

/** Longer than any name in the scope can be, and short enough for a database index. */
const LONGEST_KEY = 400;

const named: (name: string) => string = remembering((name) => `meter:${nameKey(name).slice(0, LONGEST_KEY)}`);
const billed = (account: string, activity = ''): string =>
  `account:${accountKey(account).slice(0, LONGEST_KEY)}|${activity}`;

/** How a record says whose it is. Records are stored and looked up by it, as its meter can change. */
export function referenceOf({ meter, account, activity, supplier }: Named): string {
  if (meter) return named(meter);
  return account
    ? billed(account, activity)
    : `supplier:${nameKey(supplier ?? '').slice(0, LONGEST_KEY)}|${activity ?? ''}`;
}

interface Claimant {
  meter: Meter;
  rank: number;
  days?: Span;
}

/** Lower wins. A dated alias ranks so only for a record that lies wholly within its dates. */
const RANK = { name: 0, datedAlias: 1, mapping: 2, alias: 3 };

const isDated = ({ days }: Claimant): boolean => days !== undefined && (days.start !== '' || days.end !== LAST_DAY);

const rankFor = (claimant: Claimant, record: Span): number =>
  claimant.rank === RANK.alias && isDated(claimant) && contains(claimant.days as Span, record)
    ? RANK.datedAlias
    : claimant.rank;

/** The meters in scope, and the names by which records find them. */
export class Scope {
  readonly meters: readonly Meter[];
  readonly names: Names;
  readonly #answers: Answers;
  readonly #supplies: Map<string, Meter[]>;
  readonly #claimants = new Map<string, Claimant[]>();
  readonly #sources = new Map<Meter, string[]>();

  constructor(meters: readonly Meter[], answers: Answers) {
    this.meters = meters;
    this.#answers = answers;
    this.names = new Names(meters);
    this.#supplies = groupBy(meters, supplyOf);
    for (const meter of meters) {
      for (const name of namesOf(meter)) this.#claim(named(name), { meter, rank: RANK.name });
      if (meter.account) this.#claimAccount(meter.account, { meter, rank: RANK.alias });
      for (const { name, from, to } of meter.aliases) {
        const claimant = { meter, rank: RANK.alias, days: { start: from ?? '', end: to ?? LAST_DAY } };
        this.#claim(named(name), claimant);
        this.#claimAccount(name, claimant);
      }
    }
    for (const { effect, periods } of answers.all('map-source')) this.#map(effect.source, effect.meter, periods);
    for (const { effect } of answers.all('change-scope'))
      if (effect.source) this.#map(effect.source, effect.after.meter);
  }

  #claim(source: string, claimant: Claimant): void {
    append(this.#claimants, source, claimant);
    append(this.#sources, claimant.meter, source);
  }

  /** Where aliases give a name to different meters over time, an answer holds only for the months asked about. */
  #map(source: string, name: string, periods: readonly Period[] = []): void {
    const meter = this.find(name);
    const moves = this.#claimants.get(source)?.some((other) => other.meter !== meter && isDated(other));
    const days = moves && periods.length > 0 ? hull(periods.map(spanOf)) : undefined;
    if (meter) this.#claim(source, { meter, rank: RANK.mapping, days });
  }

  #claimAccount(account: string, claimant: Claimant): void {
    this.#claim(billed(account), claimant);
    for (const activity of namesFor(claimant.meter.activity)) this.#claim(billed(account, activity), claimant);
  }

  /** The scope with this meter added or changed. */
  with(meter: Meter): Scope {
    const old = this.find(meter.meter);
    return new Scope([...this.meters.filter((other) => other !== old), meter], this.#answers);
  }

  /** By its name, or one that it had. */
  find(name: string): Meter | undefined {
    return this.names.find(name);
  }

  supply(meter: Pick<Meter, 'site' | 'activity'>): Meter[] {
    return this.#supplies.get(supplyOf(meter)) ?? [];
  }

  referencesOf(meter: Meter): string[] {
    return this.#sources.get(meter) ?? [];
  }

  claimantsOf(source: string): Meter[] {
    return unique((this.#claimants.get(source) ?? []).map(({ meter }) => meter));
  }

  /** The one meter that a record belongs to. Where several could be meant, none is guessed. */
  meterOf(record: Named & Span): Meter | undefined {
    const fitting = (this.#claimants.get(referenceOf(record)) ?? []).filter(
      ({ meter, days }) =>
        (!record.activity || namesFor(meter.activity).includes(record.activity)) && (!days || intersects(days, record)),
    );
    if (fitting.length <= 1) return fitting[0]?.meter;
    const best = Math.min(...fitting.map((each) => rankFor(each, record)));
    const meters = unique(fitting.filter((each) => rankFor(each, record) === best).map(({ meter }) => meter));
    const open = meters.length > 1 ? meters.filter((meter) => intersects(lifeOf(meter), record)) : meters;
    return open.length === 1 ? open[0] : undefined;
  }

  /** Meters that an unknown one may be another name for, likeliest first. */
  likely(record: Named): Meter[] {
    const linked = [
      ...this.claimantsOf(referenceOf(record)),
      ...(record.account ? this.claimantsOf(billed(record.account)) : []),
      ...(this.meters.length <= 3 ? this.meters : []),
    ];
    return unique(linked).filter((meter) => !record.activity || namesFor(meter.activity).includes(record.activity));
  }
}

/** A name that two activities share, as on a dual-fuel bill, is two questions. */
const unknownSubject = (record: Named): string => `${referenceOf(record)}|${record.activity ?? ''}`;

function describeSource({ meter, account, activity, supplier }: Named): string {
  const what = activity ? `${activityName(activity)} ` : '';
  if (meter) return `${what}meter "${meter}"`;
  return account ? `${what}account "${account}"` : `${what}supply from ${supplier ?? 'an unnamed supplier'}`;
}

/** The questions about one source's records that match no meter. */
export function unknownMeterItems(unmatched: readonly LedgerRecord[], scope: Scope, answers: Answers): Item[] {
  const said = (record: LedgerRecord): string => `${invoiceKey(record.invoice)}|${contentOf(record)}`;
  const rejected = new Set(unmatched.filter(({ id }) => answers.about([id]).some(ofType('set-aside'))).map(said));
  return groupsOf(
    unmatched.filter((record) => !record.retired && !(rejected.size > 0 && rejected.has(said(record)))),
    unknownSubject,
  ).flatMap((records) => {
    const [first] = records;
    const id = freshId(answers, 'unknown-meter', unknownSubject(first));
    if (!id) return [];
    const suggestions = scope.likely(first).map(({ meter }) => meter);
    const hint = suggestions.length > 0 ? ` It may be another name for ${listed(suggestions)}.` : '';
    return item({
      id,
      kind: 'unknown-meter',
      meter: first.meter ?? first.account ?? null,
      message: `No single meter in scope matches the ${describeSource(first)}, named by ${counted(records.length, 'record')}.${hint}`,
      periods: periodsOfAll(records),
      records: records.map((record) => record.id),
      subject: referenceOf(first),
      suggestions,
    });
  });
}

/** Null once the source is ignored. Any other answer that no longer leads to a meter is asked afresh. */
function freshId(answers: Answers, kind: string, subject: string): string | null {
  for (let round = 0; ; round += 1) {
    const answer = answers.to(itemId(kind, subject, round));
    if (!answer) return itemId(kind, subject, round);
    if (answer.effect.type === 'ignore-source') return null;
  }
}
