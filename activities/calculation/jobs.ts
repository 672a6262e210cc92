// From the marks of what is stale to jobs, one for each supply, and from jobs to batches of a bounded size.
import { ALL_DAYS, type Mark } from '../../db/work.ts';
import { type Meter, supplyOf } from '../../domain/meters/meter.ts';
import type { Scope } from '../../domain/meters/scope.ts';
import { groupBy, unique } from '../../domain/shared/collections.ts';
import { hull, intersection, type Period, periodOf, type Span, spanOf } from '../../domain/shared/days.ts';

export interface Job {
  supply: string;
  /** None where a stale name has left the scope. It then only loses its figures. */
  meters: Meter[];
  /** Its meters' names, and the former names that are marked. */
  names: string[];
  marks: Mark[];
  /** The days on which it changed. Absent where that is, or may be, all of them. */
  days?: Span;
  /** About how many meter-months it has. */
  size: number;
}

/** `months` are those in which any record ends. */
export function jobsOf(marks: readonly Mark[], scope: Scope, months: readonly Period[]): Job[] {
  const supplies = groupBy(marks, ({ key }) => {
    const meter = scope.find(key);
    return meter ? supplyOf(meter) : `gone|${key}`;
  });
  const recorded = months.length > 0 ? hull(months.map(spanOf)) : ALL_DAYS;
  return Array.from(supplies, ([supply, own]) => {
    const meter = scope.find(own[0].key);
    const meters = meter ? scope.supply(meter) : [];
    // A factor's days can reach far beyond the records.
    const days = intersection(hull(own), recorded) ?? recorded;
    const [first, last] = [periodOf(days.start), periodOf(days.end)];
    const touched = months.filter((month) => first <= month && month <= last).length;
    return {
      supply,
      meters,
      names: unique([...meters.map((each) => each.meter), ...own.map(({ key }) => key)]),
      marks: own,
      days: touched === months.length ? undefined : days,
      size: Math.max(touched, 1) * Math.max(meters.length, 1),
    };
  });
}

export const sizeOf = (jobs: readonly Job[]): number => jobs.reduce((size, job) => size + job.size, 0);

/** Meter-months to a transaction. Other writers wait for no more than this. */
const BATCH = 4000;

export function batchesOf(jobs: readonly Job[]): Job[][] {
  const batches: Job[][] = [];
  let size = BATCH;
  for (const job of jobs) {
    if (size + job.size > BATCH) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(job);
    size += job.size;
  }
  return batches;
}
