// One bill can state its energy twice: as a total beside its parts, divided in two ways, or in two units.
import { isMetered } from '../../meters/activity.ts';
import { groupsOf, isNonEmpty, type NonEmpty } from '../../shared/collections.ts';
import { contains, hull, periodOf, sameSpan, spanOf } from '../../shared/days.ts';
import { minus, sum } from '../../shared/decimal.ts';
import { nameKey } from '../../shared/names.ts';
import { Calendar } from '../calendar.ts';
import {
  type Candidate,
  type Claim,
  type Context,
  hold,
  idsOf,
  isUse,
  keptBoth,
  quantityOf,
  recordsOf,
  setAside,
  totalOf,
} from '../candidate.ts';
import { wayOf } from '../channels.ts';
import { openingFor, summaryOf } from '../summary.ts';
import { isNear, isRound } from './sizes.ts';

function settle(again: NonEmpty<Candidate>, parts: readonly Candidate[], isSure: boolean, context: Context): void {
  if (parts.some((part) => keptBoth(again[0], part))) return;
  const message = `${openingFor(again)} may be the same energy as the other lines, ${summaryOf(parts)}, or a further part.`;
  if (isSure) setAside(again, { state: 'superseded', reason: 'total', by: idsOf(parts) });
  else hold(context, 'overlap', again, { message }, parts);
}

/** Whether the channels beside a line with none, or those of one way among them, are what it adds up. */
function settleBesideChannels(line: Candidate, all: readonly Candidate[], context: Context): boolean {
  const channels = all.filter(isUse);
  if (channels.length === 0) return false;
  const ways = groupsOf(channels, ({ channel }) => wayOf(channel)).filter((same) => same.length > 1);
  const exact = [channels, ...ways].find((parts) => totalOf(parts) === quantityOf(line));
  // It stays their total when a person corrects one of them.
  const asRead = line.source.quantity === sum(all.map(({ source }) => source.quantity ?? '0'));
  const isUntouched = channels.length === all.length && line.source.quantity === quantityOf(line);
  const isSure = (exact ?? channels).length > 1 || Boolean(line.record.channel);
  if (exact) settle([line], exact, isSure, context);
  else if (asRead) settle([line], channels, isSure && isUntouched, context);
  else if (channels.length > 1 && isNear(quantityOf(line), totalOf(channels))) settle([line], channels, false, context);
  else return false;
  return true;
}

/** Round deliveries often add up by chance, so it takes more to doubt one of them. */
function mayTotalDeliveries(line: Candidate, rest: readonly Candidate[]): boolean {
  const { end } = line.record;
  const signs = [rest.length > 2, !rest.every(isRound), end === spanOf(periodOf(end)).end];
  return rest.length > 1 && signs.filter(Boolean).length > 1;
}

function settleTotals(lines: readonly Candidate[], metered: boolean, context: Context): void {
  const calendar = new Calendar(lines);
  const wholes = lines.filter((line) => isUse(line) && !line.channel && quantityOf(line) !== '0');
  // A total of deliveries may be dated on any one day.
  const daysOf = ({ record }: Candidate): string =>
    metered || record.start < record.end ? record.start + record.end : '';
  for (const same of groupsOf(wholes, daysOf)) {
    const span = same[0].record;
    const near = daysOf(same[0]) ? calendar.during(span).filter(({ record }) => contains(span, record)) : lines;
    const [inside, channels] = [near.filter(isUse), near.filter(({ channel }) => channel)];
    const all = totalOf(inside);
    for (const line of same.filter(isUse)) {
      if (settleBesideChannels(line, channels, context)) continue;
      const named = Boolean(line.record.channel);
      const isSum = quantityOf(line) === minus(all, quantityOf(line));
      if (!isSum && !(named && daysOf(line))) continue;
      const rest = inside.filter((other) => other !== line && isUse(other));
      if (isSum && (named || (daysOf(line) ? rest.length > 1 : mayTotalDeliveries(line, rest)))) {
        const isSure = named || (span.start < span.end && rest.every(({ record }) => !sameSpan(record, span)));
        settle([line], rest, isSure, context);
      } else if (named && rest.some((other) => other.channel || !other.record.channel))
        settle([line], rest, false, context);
    }
  }
}

/** A line for a quarter, beside the same channel's lines for its months. */
function settleLongerLines(lines: readonly Candidate[], context: Context): void {
  for (const own of groupsOf(lines, ({ channel }) => channel)) {
    const days = hull(recordsOf(own));
    const [whole, ...more] = own.filter(({ record }) => sameSpan(record, days));
    const parts = own.filter((line) => line !== whole);
    if (whole && more.length === 0 && parts.length > 1 && isNear(quantityOf(whole), totalOf(parts)))
      settle([whole], parts, quantityOf(whole) === totalOf(parts), context);
  }
}

const spanKey = ({ record }: Candidate): string => record.start + record.end;

/** As a retailer's times of use beside the network's one rate, or therms beside kWh. */
function settleSecondMeasures(lines: readonly Candidate[], context: Context): void {
  for (const same of groupsOf(lines, spanKey)) {
    const byWay = groupsOf(
      same.filter(({ channel }) => wayOf(channel)),
      ({ channel }) => wayOf(channel),
    );
    for (const other of byWay.slice(1))
      if (isNear(totalOf(other), totalOf(byWay[0] ?? []))) settle(other, byWay[0] ?? [], false, context);

    // What the bill itself gives as energy is kept before what we convert.
    const [kept = [], ...others] = groupsOf(same.filter(isUse), ({ record }) => nameKey(record.original.unit)).sort(
      ([a], [b]) => Number(Boolean(a.record.heatContent)) - Number(Boolean(b.record.heatContent)),
    );
    for (const other of others.filter((own) => totalOf(own) !== '0' && isNear(totalOf(own), totalOf(kept)))) {
      const channels = new Set(kept.map(({ channel }) => channel));
      if (other.every(({ channel }) => channels.has(channel))) settle(other, kept, true, context);
    }
  }
}

/** An export may hold an invoice and its reissue, with nothing to tell them from two tariff lines but their likeness. */
function settleTwoVersions(lines: readonly Candidate[], context: Context): void {
  for (const [first, second, ...more] of groupsOf(lines, (line) => line.channel + spanKey(line))) {
    if (!second || more.length > 0 || first.record.line || second.record.line || quantityOf(first) === '0') continue;
    const percent = first.record.quality === second.record.quality ? 5 : 25;
    if (isNear(quantityOf(first), quantityOf(second), percent) && !keptBoth(second, first)) {
      const message = `${openingFor([second])} is much like another row for the same days, ${summaryOf([first])}, and no line number says that they add up.`;
      hold(context, 'overlap', [second], { message }, [first]);
    }
  }
}

/** The unit that is kept, the other, and the least and most of the first in one of the second. */
const PAIRS = {
  metered: [['kWh', 'm3', 9, 13]],
  delivered: [
    ['L', 'kg', 0.95, 2.1],
    ['L', 'kWh', 0.08, 0.16],
  ],
} as const;

function settleSecondUnits(lines: readonly Candidate[], metered: boolean, context: Context): void {
  for (const [kept, other, least, most] of PAIRS[metered ? 'metered' : 'delivered']) {
    const again = lines.filter((line) => isUse(line) && line.record.unit === other);
    const first = new Calendar(again.length > 0 ? lines.filter(({ record }) => record.unit === kept) : []);
    const sharing = again.filter(({ record }) => first.during(record).length > 0);
    if (!isNonEmpty(sharing) || totalOf(sharing) === '0') continue;
    const parts = first.during(hull(recordsOf(sharing)));
    const ratio = Number(totalOf(parts)) / Number(totalOf(sharing));
    const fits = least <= ratio && ratio <= most;
    if (metered || fits) settle(sharing, parts, metered && fits, context);
  }
}

export function countOnce(claim: Claim, context: Context): void {
  if (claim.lines.length < 2 || !claim.number) return;
  const metered = isMetered(claim.meter.activity);
  const clear = claim.lines.filter(({ record }) => record.unit);
  for (const flowing of groupsOf(clear, ({ record }) => record.direction)) {
    for (const same of groupsOf(flowing, ({ record }) => record.unit)) {
      settleTotals(same, metered, context);
      if (metered) settleLongerLines(same.filter(isUse), context);
      settleSecondMeasures(same.filter(isUse), context);
      if (metered) settleTwoVersions(same.filter(isUse), context);
    }
    settleSecondUnits(flowing.filter(isUse), metered, context);
  }
}
