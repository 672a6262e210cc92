// Loads what the counting rules need for some supplies: all their records, or those within reach of a change.
import { type Across, acrossMeters } from '../domain/counting/across.ts';
import type { Pattern } from '../domain/counting/guard/pattern.ts';
import type { Supply } from '../domain/counting/resolve.ts';
import { windowOf, withMargin } from '../domain/counting/window.ts';
import { type Meter, supplyOf } from '../domain/meters/meter.ts';
import type { LedgerRecord } from '../domain/records/record.ts';
import { invoiceKey } from '../domain/records/spellings.ts';
import { append, flatMap, groupBy, groupsOf, unique } from '../domain/shared/collections.ts';
import { addMonths, contains, hull, intersects, periodOf, type Span, spanOf } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { contestedAmong, type Tie, tiesOfReferences } from './invoices.ts';
import { type Ledger, loadRecords, referencesOfMeters, sortRecords } from './ledger.ts';
import { recordsOfReferences } from './records.ts';

export interface Loaded {
  supplies: Supply[];
  /** The references of which some record matches no meter. */
  unmatched: string[];
}

async function loadAcross(tx: Tx, { scope, answers }: Ledger, ties: readonly Tie[]): Promise<Across> {
  const shared = (await contestedAmong(tx, ties)).filter(
    (own) => unique(flatMap(own, ({ source }) => scope.claimantsOf(source))).length > 1,
  );
  const bearing = new Map(shared.map(([tie]) => [tie?.number, [] as LedgerRecord[]]));
  const all = shared.flat();
  const sources = unique(all.map(({ source }) => source));
  for (const record of all.length > 0 ? await recordsOfReferences(tx, sources, hull(all)) : [])
    for (const number of unique([invoiceKey(record.invoice), invoiceKey(record.corrects)]))
      bearing.get(number)?.push(record);
  const invoices = Array.from(
    bearing,
    ([number = '', records]) => [number, sortRecords(records, scope).byMeter] as const,
  );
  return acrossMeters(new Map(invoices), answers);
}

const unmatchedIn = (unmatched: Map<string, LedgerRecord[]>): string[] =>
  [...unmatched].filter(([, records]) => records.some(({ retired }) => !retired)).map(([source]) => source);

/** With every record of these meters. */
export async function loadSupplies(tx: Tx, ledger: Ledger, meters: readonly Meter[]): Promise<Loaded> {
  const { byMeter, unmatched } = await loadRecords(tx, ledger.scope, meters);
  const across = await loadAcross(tx, ledger, await tiesOfReferences(tx, referencesOfMeters(ledger.scope, meters)));
  const supplies = groupsOf(meters, supplyOf).map((own) => ({
    records: new Map(own.map((meter) => [meter, byMeter.get(meter) ?? []])),
    across,
  }));
  return { supplies, unmatched: unmatchedIn(unmatched) };
}

/** A supply, the days on which its records have changed, and its meters' patterns as they stand. */
export interface Changed {
  patterns: Map<Meter, Pattern>;
  days: Span;
}

const wholeMonths = ({ start, end }: Span, more: number): Span => ({
  start: spanOf(addMonths(periodOf(start), -more)).start,
  end: spanOf(addMonths(periodOf(end), more)).end,
});

/** With the records that bear on the months that each change can move. */
export async function loadWindows(tx: Tx, ledger: Ledger, changed: readonly Changed[]): Promise<Loaded> {
  const { scope } = ledger;
  const loaded: Loaded = { supplies: [], unmatched: [] };
  const keyOf = (days: Span): string => `${days.start} ${days.end}`;
  const waiting = groupBy(changed, ({ days }) => keyOf(wholeMonths(days, 0)));
  // A supply whose window proves wider than what was loaded goes to the end of the queue, under wider days.
  for (const [key, same] of waiting) {
    waiting.delete(key);
    const [start = '', end = ''] = key.split(' ');
    const meters = flatMap(same, ({ patterns }) => [...patterns.keys()]);
    const { byMeter, unmatched } = await loadRecords(tx, scope, meters, withMargin({ start, end }));
    const ties = await tiesOfReferences(tx, referencesOfMeters(scope, meters), { start, end });
    const [tiesOf, across] = [groupBy(ties, ({ source }) => source), await loadAcross(tx, ledger, ties)];
    loaded.unmatched.push(...unmatchedIn(unmatched));
    for (const each of same) {
      const own = [...each.patterns.keys()];
      const invoices =
        ties.length > 0 ? flatMap(referencesOfMeters(scope, own), (source) => tiesOf.get(source) ?? []) : [];
      const { months, reach } = windowOf(
        each.days,
        flatMap(own, (meter) => byMeter.get(meter) ?? []),
        invoices,
      );
      if (!contains({ start, end }, reach)) {
        append(waiting, keyOf(wholeMonths(hull([reach, { start, end }]), 1)), each);
        continue;
      }
      const near = (meter: Meter): LedgerRecord[] =>
        (byMeter.get(meter) ?? []).filter((record) => intersects(record, reach));
      const records = new Map(own.map((meter) => [meter, near(meter)]));
      loaded.supplies.push({ records, across, window: { months, patterns: each.patterns } });
    }
  }
  return loaded;
}
