// Joins a feed's entries by their links into streams of readings, each with its meter and meaning.
import { groupsOf } from '../../../domain/shared/collections.ts';
import { Unreadable } from '../../reader.ts';
import type { Entry } from './feed.ts';

export interface Stream {
  meter?: string;
  service?: string;
  type: Record<string, string>;
  blocks: Entry[];
  clock: Record<string, string>;
}

const isUnder = (child: string | undefined, parent: string | undefined): boolean =>
  Boolean(parent && child?.startsWith(`${parent}/`));
const pointIn = (href = ''): string | undefined => /\/UsagePoint\/([^/?]+)/i.exec(`/${href}`)?.[1];
const only = <T>(values: readonly T[]): T | undefined => (values.length === 1 ? values[0] : undefined);

/** Some providers give every customer's meter the same label, so the account is put before it. */
function meterOf(href = ''): string | undefined {
  const point = pointIn(href);
  const account = /\/(?:BillingAccount|User|RetailCustomer|Subscription)\/([^/]+)\/UsagePoint/i.exec(`/${href}`)?.[1];
  return point && account && !/\d.*\d.*\d/.test(point) ? `${account}/${point}` : point;
}

export function streamsOf(entries: readonly Entry[]): Stream[] {
  // A feed may state one resource many times, once for each day.
  const distinct = (kind: string): Entry[] =>
    groupsOf(
      entries.filter((entry) => entry.kind === kind),
      (entry) => `${entry.self} ${JSON.stringify(entry.values)} ${entry.related}`,
    ).map(([first]) => first);
  const [points, meterReadings, types, clocks] = [
    'UsagePoint',
    'MeterReading',
    'ReadingType',
    'LocalTimeParameters',
  ].map(distinct) as [Entry[], Entry[], Entry[], Entry[]];
  /** Where one address is used for two things, the entry that stands last above is meant. */
  const nearest = (fitting: readonly Entry[], to: Entry): Entry | undefined =>
    fitting.findLast(({ number }) => number < to.number) ?? fitting[0];
  const linked = (all: readonly Entry[], to: Entry): Entry | undefined =>
    nearest(
      all.filter(({ related }) => related.some((href) => href === to.self || href === to.up)),
      to,
    ) ??
    nearest(
      all.filter(({ self }) => isUnder(to.self, self) || isUnder(to.up, self)),
      to,
    ) ??
    only(all);

  const blocks = entries.filter(({ readings }) => readings.length > 0);
  return groupsOf(blocks, (block) => linked(meterReadings, block)).map((same) => {
    const reading = linked(meterReadings, same[0]);
    const named = types.filter(({ self = '' }) =>
      reading?.related.some((href) => href === self || href.endsWith(`/${self}`) || self.endsWith(`/${href}`)),
    );
    const type = nearest(named, same[0]) ?? only(groupsOf(types, ({ values }) => JSON.stringify(values)))?.[0];
    const point = linked(points, reading ?? same[0]);
    if (!type || (!point && points.length > 1))
      throw new Unreadable(
        `Entry ${same[0].number}: no link leads from its readings to a ${type ? 'UsagePoint, so their meter' : 'ReadingType, so their unit'} is not known.`,
      );
    const href = [point?.self, reading?.self, same[0].self].find(pointIn);
    return {
      meter: meterOf(href),
      service: point?.values['ServiceCategory/kind'],
      type: type.values,
      blocks: same,
      clock: (clocks.find(({ self = '' }) => point?.related.includes(self)) ?? clocks[0])?.values ?? {},
    };
  });
}
