// Why a period differs between two views. Causes apply in a fixed order, and add up to the difference exactly.

import type { MeterEvidence, Snapshot, SnapshotBasis } from '../close/snapshot.ts';
import { FactorBook } from '../emissions/factor.ts';
import { kgCo2eOf, reprice } from '../emissions/factor-effects.ts';
import { isConsumed, type Line } from '../emissions/meter-month.ts';
import { wholeOf } from '../inventory/part.ts';
import { traitsOf } from '../meters/activity.ts';
import { firstName, wasMergedIn } from '../meters/former-names.ts';
import { expectedDays, type Meter } from '../meters/meter.ts';
import { recordName } from '../records/record.ts';
import { groupsOf, unique } from '../shared/collections.ts';
import { type Decimal, minus, negate, sum } from '../shared/decimal.ts';
import { sha256 } from '../shared/hash.ts';
import type { Unit } from '../shared/units.ts';
import { listed, spanName } from '../shared/wording.ts';
import { type Cause, type Change, causeSchema } from './change.ts';
import { marketMovement } from './market.ts';
import { atOldMethod } from './methods.ts';
import { type Movement, movementsOf } from './movements.ts';
import { type Pair, stepsOfPart } from './parts.ts';
import { isBehind } from './reviewed.ts';
import { factorNames, moved, placeOf, storyOf, subjectOf, wasBefore } from './sentences.ts';

export interface Step {
  cause: Cause;
  meter: Meter;
  from: readonly Line[];
  to: readonly Line[];
  story: string;
  movement?: Movement;
  marketKgCo2e?: Decimal;
}

const quantityOf = (lines: readonly Line[]): Decimal => sum(lines.map((line) => line.quantity));

function scopeDifferences(before: Meter, after: Meter, { period }: SnapshotBasis): string[] {
  const days = (meter: Meter): string =>
    spanName(expectedDays(meter, period) ?? { start: meter.from, end: meter.from });
  const fields = (['site', 'region', 'use'] as const).map((field) => [field, before[field], after[field]]);
  return [...fields, ['days', days(before), days(after)]]
    .filter(([, was, is]) => was !== is)
    .map(([field, was, is]) => `its ${field} from ${was} to ${is}`);
}

function stepsOfMeter(
  ours: [MeterEvidence, MeterEvidence],
  pairOf: Pair,
  [old, now]: [SnapshotBasis, SnapshotBasis],
  books: [FactorBook, FactorBook],
  meterBefore: Map<number, string>,
): Step[] {
  const [before, after] = [wholeOf(ours[0]), wholeOf(ours[1])];
  const { meter } = after;
  const rescoped = scopeDifferences(before.meter, meter, old);
  const resited = before.meter.region !== meter.region || before.meter.use !== meter.use;
  // The old view kept no factors for a region that it did not have.
  const wasKept = books[0].candidates(meter).some(({ id }) => id === books[1].candidates(meter)[0]?.id);
  const book = resited && !wasKept ? books[1] : books[0];
  const known =
    JSON.stringify(book.candidates(meter)) === JSON.stringify(books[1].candidates(meter)) &&
    old.calculationVersion === now.calculationVersion;
  const asWas = (lines: readonly Line[]): readonly Line[] => (resited ? reprice(lines, meter, book) : lines);
  const atOldFactors = (lines: readonly Line[]): readonly Line[] => (known ? lines : reprice(lines, meter, book));

  const steps: Step[] = [];
  if (rescoped.length > 0) {
    steps.push({
      cause: 'scope',
      meter,
      from: before.lines,
      to: asWas(before.lines),
      story: `the scope changed for ${placeOf(meter)}: ${listed(rescoped)}`,
    });
  }
  const reallocated = atOldMethod(after, [old, now], books[1]);
  const movements = movementsOf(before, reallocated?.evidence ?? after).map((movement): Movement => {
    const { lost, gained } = movement;
    // Only the scope's names and mappings can take a record from one meter to another.
    const rehomed =
      lost.length === 0
        ? gained.every(({ record }) => (meterBefore.get(record.id) ?? meter.meter) !== meter.meter)
        : gained.length === 0 && lost.every(({ entry, redated }) => !entry && !redated);
    return rehomed ? { ...movement, cause: 'scope' } : movement;
  });
  for (const movement of movements) {
    const movers = [...movement.lost, ...movement.gained];
    const [from, to] = [
      asWas(movers.flatMap((mover) => mover.before)),
      atOldFactors(movers.flatMap((mover) => mover.after)),
    ];
    steps.push({ cause: movement.cause, meter, from, to, story: storyOf(movement, meter), movement });
  }

  // What has not moved so far still stands as it was, so the last step takes it all to the new figures.
  const gone = new Set(movements.flatMap(({ lost, gained }) => [...lost, ...gained]).flatMap((mover) => mover.before));
  let reached: readonly Line[] = [
    ...asWas(before.lines.filter((line) => !gone.has(line))),
    ...steps.flatMap((step) => (step.movement ? step.to : [])),
  ];
  if (reallocated) {
    const { records, was, is } = reallocated;
    const names = unique(records.map(recordName));
    const to = atOldFactors(after.lines);
    const movement = {
      cause: 'method' as const,
      lost: [],
      gained: records.map((record) => ({ record, before: [], after: [] })),
    };
    const instead = was.join() === is.join() ? 'with other parts' : `instead of ${listed(was)}`;
    const story = `${listed(names)} for ${placeOf(meter)} ${names.length > 1 ? 'are' : 'is'} now allocated ${listed(is)}, ${instead}`;
    steps.push({ cause: 'method', meter, from: reached, to, story, movement });
    reached = to;
  }
  for (const to of groupsOf(after.lines.filter(isConsumed), (line) => line.unit)) {
    const from = reached.filter((line) => isConsumed(line) && line.unit === to[0].unit);
    const [was, is] = [factorNames(from.toSorted(byStart)), factorNames(to.toSorted(byStart))];
    if (was === is && kgCo2eOf(from) === kgCo2eOf(to)) continue;
    steps.push({
      cause: 'factor',
      meter,
      from,
      to,
      story: `the factor for ${placeOf(meter)} went from ${was} to ${is}`,
    });
  }
  const market = resited ? undefined : marketMovement(ours[1], old, books[0]);
  if (market)
    steps.push({ cause: 'factor', meter, from: [], to: [], story: market.story, marketKgCo2e: market.kgCo2e });
  return stepsOfPart(steps, ours[0], ours[1], pairOf);
}

const byStart = (a: Line, b: Line): number => a.start.localeCompare(b.start);

function stepsOf(before: Snapshot, after: Snapshot): Step[] {
  const keyOf = ({ meter }: MeterEvidence): string => `${meter.activity}|${meter.meter}`;
  const [old, now] = [before, after].map(({ meters }) => new Map(meters.map((each) => [keyOf(each), each]))) as [
    Map<string, MeterEvidence>,
    Map<string, MeterEvidence>,
  ];
  const books: [FactorBook, FactorBook] = [new FactorBook(before.basis.factors), new FactorBook(after.basis.factors)];
  const meterBefore = new Map(
    before.meters.map(wholeOf).flatMap(({ meter, lines }) => lines.map(({ record }) => [record, meter.meter])),
  );
  return [...new Map([...old, ...now])].flatMap(([key, { meter }]): Step[] => {
    const [was, is] = [old.get(key), now.get(key)];
    const pairOf: Pair = (name) => {
      const [one, other] = [old, now].map((side) => side.get(`${meter.activity}|${name}`));
      return one && other && [one, other];
    };
    if (was && is) return stepsOfMeter([was, is], pairOf, [before.basis, after.basis], books, meterBefore);
    const into = was && after.meters.find((each) => wasMergedIn(each.meter, meter.meter))?.meter.meter;
    const story = into
      ? `${placeOf(meter)} was merged into ${into}`
      : `${placeOf(meter)} was ${is ? 'added to' : 'taken out of'} the scope${meter.entity ? `, as a meter of ${meter.entity}` : ''}`;
    return [{ cause: 'scope', meter, from: was?.lines ?? [], to: is?.lines ?? [], story }];
  });
}

function changesOf(step: Step, before: SnapshotBasis, after: SnapshotBasis, backwards: boolean): Change[] {
  const tell = backwards ? wasBefore : moved;
  const { cause, meter, movement, story, marketKgCo2e } = step;
  const subject = subjectOf(after.period, meter);
  const named = (side: 'before' | 'after'): Change['records'] =>
    (movement?.[side === 'before' ? 'lost' : 'gained'] ?? []).map(({ record }) => ({
      id: record.id,
      name: recordName(record),
      document: record.document,
      side,
    }));
  const records = [...named('before'), ...named('after')];
  const ids = new Set(records.map(({ id }) => id));
  const reviewed = after.decisions
    .filter(
      ({ id, effect }) => movement && isBehind(effect, movement) && !before.decisions.some((old) => old.id === id),
    )
    .map(({ by, at, choice, reason }) => ({ by, at, choice, reason }));

  const units: Unit[] = unique([...step.from, ...step.to].map((line) => line.unit));
  return (units.length > 0 ? units : [traitsOf(meter.activity).units[0]]).map((unit) => {
    const pick = (consumed: boolean): [Line[], Line[]] =>
      [step.from, step.to].map((lines) =>
        lines.filter((line) => line.unit === unit && isConsumed(line) === consumed),
      ) as [Line[], Line[]];
    const [[from, to], fed] = [pick(true), pick(false)];
    const quantity = minus(quantityOf(to), quantityOf(from));
    const fedIn = minus(quantityOf(fed[1]), quantityOf(fed[0]));
    const [was, is] = [kgCo2eOf(from), kgCo2eOf(to)];
    const kgCo2e = was === null && is === null && from.length + to.length > 0 ? null : minus(is ?? '0', was ?? '0');
    const headline = (): string => {
      if (marketKgCo2e) return tell(`${subject} market-based emissions`, marketKgCo2e, 'kg CO2e');
      if (quantity === '0' && fedIn !== '0') return tell(`${subject} fed to the grid`, fedIn, unit);
      if (quantity === '0' && (cause === 'factor' || (kgCo2e ?? '0') !== '0'))
        return tell(`${subject} emissions`, kgCo2e ?? '0', 'kg CO2e');
      return tell(subject, quantity, unit);
    };
    const id = sha256([after.period, cause, firstName(meter), unit, quantity, story, ...ids].join('|')).slice(0, 12);
    const sentence = `${headline()}: ${story}.`;
    return {
      id,
      cause,
      meter: meter.meter,
      site: meter.site,
      activity: meter.activity,
      quantity,
      unit,
      fedIn: fedIn === '0' ? undefined : fedIn,
      kgCo2e,
      marketKgCo2e,
      sentence,
      records,
      reviewed,
    };
  });
}

const turned = (change: Change): Change => ({
  ...change,
  quantity: negate(change.quantity),
  fedIn: change.fedIn && negate(change.fedIn),
  kgCo2e: change.kgCo2e && negate(change.kgCo2e),
  marketKgCo2e: change.marketKgCo2e && negate(change.marketKgCo2e),
  records: change.records.map((record) => ({ ...record, side: record.side === 'before' ? 'after' : 'before' })),
});

/**
 * The snapshots come in the order of time, and may leave out meters that are the same in both.
 * `backwards` tells the same events with the differences from the later view to the earlier.
 */
export function explain(before: Snapshot, after: Snapshot, backwards = false): Change[] {
  const order = ({ cause }: Change): number => causeSchema.options.indexOf(cause);
  return stepsOf(before, after)
    .flatMap((step) => changesOf(step, before.basis, after.basis, backwards))
    .map((change) => (backwards ? turned(change) : change))
    .sort((a, b) => order(a) - order(b) || a.meter.localeCompare(b.meter, 'en'));
}
