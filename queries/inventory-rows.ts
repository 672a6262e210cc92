// Loads months as rows for an inventory, from their approved versions or their latest views.
import { listVersions, loadClose } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { currentEntities } from '../db/entities.ts';
import { periodsWithFigures } from '../db/figures.ts';
import { type Ledger, loadLedger } from '../db/ledger.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import type { Link } from '../domain/inventory/entities.ts';
import { changedHands, type Row, rowsOf } from '../domain/inventory/rows.ts';
import { expectedDays } from '../domain/meters/meter.ts';
import { finderOf, parentsOf } from '../domain/meters/sub-meters.ts';
import { chunks, groupsOf } from '../domain/shared/collections.ts';
import { type Day, lengthOf, localDay, type Period, periodOf, type Span, spanOf } from '../domain/shared/days.ts';
import { nameKey } from '../domain/shared/names.ts';
import { timeZoneOf } from '../domain/shared/policy.ts';
import { listed, periodName } from '../domain/shared/wording.ts';
import { latestDigest, latestView, type View, viewOf } from './views.ts';

/** `approved-first` takes a month's latest view until it has a version. */
export type Reading = 'approved' | 'latest' | 'approved-first';

export interface Months {
  views: View[];
  /** Months that have begun and have meters in scope, but are left out for want of a version. */
  unapproved: Period[];
}

/** A month that is not over and has no figures yet is left out, and so is one with no meter in scope. */
export async function monthsOf(tx: Tx, periods: readonly Period[], reading: Reading, at: string): Promise<Months> {
  const ledger = await loadLedger(tx);
  const [present, withFigures] = [periodOf(localDay(at, timeZoneOf(ledger.policies))), await periodsWithFigures(tx)];
  const months: Months = { views: [], unapproved: [] };
  for (const period of periods) {
    const last = reading === 'latest' ? undefined : (await listVersions(tx, period)).at(-1);
    if (last) months.views.push(await viewOf(tx, period, last.version.version));
    if (last || (period >= present && !withFigures.includes(period))) continue;
    const latest = await latestView(tx, period, ledger);
    if (latest.meters.length === 0) continue;
    if (reading === 'approved') months.unapproved.push(period);
    else months.views.push(latest);
  }
  return months;
}

/** Which approved months no longer match the ledger, as after entities were described. Those that were kept are settled. */
export async function movedAmong(tx: Tx, views: readonly View[]): Promise<string[]> {
  const [ledger, moved] = [await loadLedger(tx), [] as Period[]];
  for (const { period, digest, version } of views) {
    if (!version) continue;
    const latest = await latestDigest(tx, period, ledger);
    if (![digest, (await loadClose(tx, period)).kept?.digest].includes(latest)) moved.push(period);
  }
  return moved.length > 0
    ? [`Changes since approval are not in these figures. Revise or keep ${listed(moved.map(periodName))}.`]
    : [];
}

const SITES_A_TURN = 200;

/** Only a split by gas, or other factors, needs every meter's lines. */
export async function rowsOfView(
  view: View,
  inFull: boolean,
  meters: readonly MeterFigures[] = view.meters,
): Promise<Row[]> {
  const rows: Row[][] = [];
  // A site's meters stay together, since its own generation is worked out over all of them.
  for (const sites of chunks(
    groupsOf(meters, ({ meter }) => meter.site),
    SITES_A_TURN,
  )) {
    const some = sites.flat();
    const wanted = inFull ? some : some.filter(changedHands);
    const snapshot = wanted.length > 0 ? await view.snapshot(wanted) : undefined;
    const withLines = new Map(snapshot?.meters.map((each) => [each.meter.meter, each]));
    const counted = some.map((each) => withLines.get(each.meter.meter) ?? each);
    rows.push(rowsOf(view.period, counted, inFull ? snapshot?.basis.factors : undefined));
  }
  return rows.flat();
}

export async function rowsOfViews(views: readonly View[], inFull = false): Promise<Row[]> {
  const rows: Row[][] = [];
  for (const view of views) rows.push(await rowsOfView(view, inFull));
  return rows.flat();
}

/** A meter's entity as the scope has it today. Undefined for a meter that has left the scope. */
export function entityFinder({ scope }: Ledger): (meter: string) => string | null | undefined {
  const find = finderOf(scope.meters);
  return (name) => {
    const meter = scope.find(name);
    return meter && ((parentsOf(meter, find)?.at(-1) ?? meter).entity ?? null);
  };
}

const daysIn = (spans: readonly Span[]): number => spans.reduce((days, span) => days + lengthOf(span), 0);

/**
 * Months as they would be had the group always been as it was on one day. What we owned all month comes from the
 * given views. The rest was never in a month's report, so it comes from the latest figures.
 */
export async function restatedRows(
  tx: Tx,
  periods: readonly Period[],
  views: readonly View[],
  day: Day,
): Promise<Row[]> {
  const [ledger, entities] = [await loadLedger(tx), await currentEntities(tx)];
  if (entities.terms.length === 0) return rowsOfViews(views);
  const entityOf = entityFinder(ledger);
  const chainOf = (entity: string | null | undefined): Link[] | undefined =>
    entities.holdings(entity, { start: day, end: day })[0]?.chain;
  const rows: Row[][] = [];
  for (const period of periods) {
    const view = views.find((each) => each.period === period);
    const held = new Map(view?.meters.map((each) => [each.meter.meter, each]));
    const reported = new Set(Array.from(held.keys(), (meter) => nameKey(entityOf(meter) ?? '')));
    const wasPartlyOurs = (meter: string): boolean => {
      const [part, entity] = [held.get(meter)?.summary.part, entityOf(meter)];
      if (held.has(meter)) return part !== undefined && daysIn(part.runs) < lengthOf(part.days);
      // Its dates may have been corrected since the month was approved without it.
      if (entity && !reported.has(nameKey(entity))) return true;
      return daysIn(entities.holdings(entity, spanOf(period))) < lengthOf(spanOf(period));
    };
    const sealed = view
      ? await rowsOfView(
          view,
          false,
          view.meters.filter(({ meter }) => !wasPartlyOurs(meter.meter)),
        )
      : [];
    rows.push(
      sealed.flatMap((row) => {
        const entity = entityOf(row.meter);
        const chain = entity === undefined ? row.chain : chainOf(entity);
        return chain ? { ...row, chain } : [];
      }),
    );
    if (!ledger.scope.meters.some((each) => expectedDays(each, period) && wasPartlyOurs(each.meter))) continue;
    const supposed = await latestView(tx, period, ledger, (entity, days) => {
      const chain = chainOf(entity);
      return chain ? [{ ...days, chain }] : [];
    });
    rows.push(
      await rowsOfView(
        supposed,
        false,
        supposed.meters.filter(({ meter }) => wasPartlyOurs(meter.meter)),
      ),
    );
  }
  return rows.flat();
}
