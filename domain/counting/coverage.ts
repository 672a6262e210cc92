// Whether new metered lines speak for all the days and channels of old ones.
import { groupBy, unique } from '../shared/collections.ts';
import { intersects, lengthOf, union, without } from '../shared/days.ts';
import { type Candidate, quantityOf, recordsOf } from './candidate.ts';

/** A rough size, for comparing records whose days differ. No figure is ever made from it. */
export const dailyRateOf = (lines: readonly Candidate[]): number =>
  lines.reduce((total, line) => total + Number(quantityOf(line)), 0) /
  union(recordsOf(lines)).reduce((days, span) => days + lengthOf(span), 0);

/**
 * Whether lines that all name a channel can be taken for the whole of what they meet. An estimate may be well out, so
 * several channels pass at half of it. A single channel must come close.
 */
export function makeUpWhole(channels: readonly Candidate[], whole: readonly Candidate[]): boolean {
  const several = unique(channels.map(({ channel }) => channel)).length > 1;
  const measured = whole.every(({ record }) => record.basis === 'meter-data' && record.quality === 'actual');
  return dailyRateOf(channels) >= dailyRateOf(whole) * (measured ? 0.9 : several ? 0.5 : 0.75);
}

/** The old lines that have a day or a channel on which the new ones are silent. */
export function uncoveredBy(fresh: readonly Candidate[], old: readonly Candidate[]): Candidate[] {
  return [...groupBy(old, ({ record }) => record.direction)].flatMap(([direction, same]) => {
    const flowing = fresh.filter(({ record }) => record.direction === direction);
    const byChannel = groupBy(flowing, ({ channel }) => channel);
    return [...groupBy(same, ({ channel }) => channel)].flatMap(([channel, own]) => {
      const split = !channel && flowing.length > 0 && !byChannel.has('') && makeUpWhole(flowing, own);
      const speaking = split ? flowing : [...(byChannel.get(channel) ?? []), ...(byChannel.get('') ?? [])];
      const days = union(recordsOf(speaking));
      return own.filter(
        ({ record }) =>
          without(
            record,
            days.filter((span) => intersects(span, record)),
          ).length > 0,
      );
    });
  });
}
