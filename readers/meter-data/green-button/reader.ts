import { type Clock, clockOf, DAY_MINUTES, dayAt, fixedClock } from '../../../domain/meter-data/clock.ts';
import { commonest } from '../../../domain/meter-data/intervals.ts';
import type { Problem, ZoneUsed } from '../../../domain/records/reading.ts';
import type { ReadRecord } from '../../../domain/records/record.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { Faults, type ReadContext, type Reader, Unreadable } from '../../reader.ts';
import { entriesOf } from './feed.ts';
import { feedClock } from './local-time.ts';
import { type Measured, measuredByMeter } from './meaning.ts';
import { isBill, recordsOfMeter, type Use, usesOf } from './records.ts';
import { streamsOf } from './streams.ts';

/** With no zone from anywhere: blocks of readings begin at local midnight. */
function clockOfBlocks({ blocks }: Measured): Clock {
  const begins =
    commonest(blocks.map(({ readings }) => Math.round(Number(readings[0]?.start ?? 0) / 60) % DAY_MINUTES)) ?? 0;
  return fixedClock(begins <= DAY_MINUTES / 2 ? -begins : DAY_MINUTES - begins);
}

function readMeter(
  streams: Measured[],
  context: ReadContext,
  faults: Faults,
): { records: ReadRecord[]; problems: Problem[]; zones: ZoneUsed[] } {
  const read = streams.map((stream): [Measured, Use[]] => [stream, usesOf(stream, faults)]);
  const uses = read.flatMap(([, own]) => own);
  const [first] = streams as [Measured];
  if (!uses[0]) return { records: [], problems: [], zones: [] };
  const day = dayAt(uses[0].start + DAY_MINUTES / 2);
  const subject = { meter: first.meter, activity: first.activity, start: day, end: day };
  const timeZone = context.zoneOf?.(subject);
  const clock = timeZone
    ? clockOf(timeZone)
    : (feedClock(first.clock) ?? (context.timeZone ? clockOf(context.timeZone) : undefined));
  const { records, twice } = recordsOfMeter(read, clock ?? clockOfBlocks(first), faults);
  const name = first.meter ?? 'its meter';
  const notes = [
    twice && `The file gives some energy of ${name} twice, in two forms. It counts once.`,
    !clock &&
      !uses.every(isBill) &&
      `No time zone is known for ${name}, so days begin when the file's blocks of readings do. Give the meter a time zone, and the file is read again.`,
  ];
  return {
    records,
    problems: notes.flatMap((message) => (message ? { message } : [])),
    zones: [{ ...subject, timeZone }],
  };
}

export const greenButtonReader: Reader = {
  id: 'green-button@2',
  recognises: ({ opening }) =>
    /^\s*</.test(opening) && /naesb\.org\/espi|<(\w+:)?(UsagePoint|IntervalBlock)\b/.test(opening),
  async read(content, context) {
    const entries = await entriesOf(content);
    const { meters, unread } = measuredByMeter(streamsOf(entries));
    const faults = new Faults();
    const results = meters.map((streams) => readMeter(streams, context, faults));
    faults.throwIfAny();
    const records = results.flatMap((result) => result.records);
    if (records.length === 0 && unread.length === 1 && unread[0] === 'water')
      return {
        outcome: 'skipped',
        kind: 'green-button',
        records,
        problems: [{ message: 'The file holds water use only.' }],
      };
    if (records.length === 0)
      throw new Unreadable(
        `The Green Button file holds no readings of energy${unread.length > 0 ? `, only ${listed(unread, 9)}` : ''}.`,
      );
    const problems = results.flatMap((result) => result.problems);
    if (unread.length > 0)
      problems.push({ message: `These readings are not the site's energy and were not read: ${listed(unread, 9)}.` });
    return { outcome: 'parsed', kind: 'green-button', records, problems, zones: results.flatMap(({ zones }) => zones) };
  },
};
