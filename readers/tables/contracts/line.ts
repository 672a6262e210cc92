// A row as the last step leaves it, and the fields that every grain reads alike.

import type { Contract, Field } from '../../../domain/contracts/contract.ts';
import { ASK, type Question } from '../../../domain/contracts/questions.ts';
import { DAY_MINUTES } from '../../../domain/meter-data/clock.ts';
import type { Channel } from '../../../domain/meter-data/intervals.ts';
import type { Stamp } from '../../../domain/meter-data/stamps.ts';
import { parseActivity } from '../../../domain/meters/activity.ts';
import type { ZoneUsed } from '../../../domain/records/reading.ts';
import type { Quality } from '../../../domain/records/record.ts';
import { type Day, dayNumber, dayOf } from '../../../domain/shared/days.ts';
import { type Decimal, decimal, round, times } from '../../../domain/shared/decimal.ts';
import { nameKey } from '../../../domain/shared/names.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { quoted, type ReadContext } from '../../reader.ts';
import { DAMAGED_NUMBER } from '../own/table.ts';
import type { Fates } from './fates.ts';
import type { Verdicts } from './verdicts.ts';

export type Line = { _row: number; _series: number; _fault?: string; _filled?: bigint; _slots?: bigint } & {
  [Name in Field | 'revision' | 'control']?: string;
};

/** What the makers of records share for one file. */
export interface Job {
  contract: Contract;
  context: ReadContext;
  fates: Fates;
  verdicts: Verdicts;
  zones: ZoneUsed[];
  /** The meter that a person gave for this file. */
  meter?: string;
  channels: Map<string, Channel>;
  /** A long channel is read in pieces. `unfinished` is the one that goes on, and `cut` all that ever did. */
  unfinished?: Channel;
  cut: Set<Channel>;
  /** The rows that must wait for the next piece. */
  waiting: Measured[];
}

/** Flags its row. */
export class BadLine extends Error {}

export interface Measured {
  line: Line;
  channel: Channel;
  quantity: Decimal;
  unit: string;
  quality: Quality;
  revision?: string;
}

export function numberIn(text: string, what: string): Decimal {
  if (!/^-?\d{1,15}(\.\d+)?(e-\d+)?$/.test(text)) throw new BadLine(`cannot read ${quoted(text)} as ${what}`);
  const plain = text.includes('.') && !text.includes('e') ? text.replace(/\.?0+$/, '') : text;
  // Only a division leaves more places, as it is done in floating point.
  return /^(0|[1-9]\d*)(\.\d{1,12})?$/.test(plain) ? plain : round(decimal(plain), 9);
}

export function identifierIn(text: string | undefined, what: string): string | undefined {
  if (text && DAMAGED_NUMBER.test(text)) throw new BadLine(`a spreadsheet has rounded the ${what} to ${quoted(text)}`);
  return text || undefined;
}

export function dayIn(text: string | undefined, what: string): Day {
  if (!text) throw new BadLine(`it has no ${what}`);
  const [, year, month, date] = /^(\d{4})-(\d\d)-(\d\d)/.exec(text) ?? [];
  const day = dayOf(Number(year), Number(month), Number(date));
  if (!day || day > '2099') throw new BadLine(`cannot read ${quoted(text)} as its ${what}`);
  return day;
}

/** Seconds are rounded, so an interval that ends at 00:29:59 ends on the half hour. */
export function stampIn(date: string | undefined, time: string | undefined, what: string): Stamp & { timed: boolean } {
  const midnight = dayNumber(dayIn(date, what)) * DAY_MINUTES;
  const text = time ?? date?.slice(11) ?? '';
  if (!text) return { wall: midnight, timed: false };
  const [, hours, minutes, seconds = 0, sign, ahead, more = 0] =
    /(?:^| )(\d\d):([0-5]\d)(?::(\d\d)[.\d]*)?(?:([+-])(\d\d):?(\d\d)?)?$/.exec(text) ?? [];
  const minute = Number(hours) * 60 + Number(minutes) + Math.round(Number(seconds) / 60);
  if (!(minute <= DAY_MINUTES)) throw new BadLine(`cannot read ${quoted(text)} as a time of day`);
  const offset = sign ? (sign === '-' ? -1 : 1) * (Number(ahead) * 60 + Number(more)) : undefined;
  return { wall: midnight + minute, offset, timed: true };
}

function revisionIn(text: string | undefined): string | undefined {
  if (!text) return undefined;
  const whole = /^0*(\d{1,30})(?:\.0+)?$/.exec(text)?.[1];
  if (whole) return whole;
  const { wall, offset = 0 } = stampIn(text.replace(/:\d\d(?<=:\d\d:\d\d)/, ':00'), undefined, 'revision');
  return new Date((wall - offset) * 60_000 + Number(/:\d\d:(\d\d)/.exec(text)?.[1] ?? 0) * 1000).toISOString();
}

function wordIn<Word extends string>(text: string | undefined, words: Record<Word, RegExp>, what: string): Word {
  const all = Object.keys(words) as Word[];
  const word = text ? all.find((each) => words[each].test(text)) : all[0];
  if (!word) throw new BadLine(`the ${what} ${quoted(text ?? '')} is neither ${all.join(' nor ')}`);
  return word;
}

function whoseQuestion({ contract: { meterPerFile, grain, records } }: Job): Question {
  if (meterPerFile) return ASK.meterOfFile();
  return grain === 'delivery' && typeof records.activity === 'string' ? ASK.account() : ASK.meter();
}

function channelIn(line: Line, job: Job): Channel {
  const [meter, account] = [identifierIn(line.meter, 'meter') ?? job.meter, identifierIn(line.account, 'account')];
  if (!meter && !account) {
    const { records, series, meterPerFile } = job.contract;
    if (!meterPerFile && (records.meter ?? records.account ?? series?.[line._series]?.meter))
      throw new BadLine('it names no meter');
    job.verdicts.ask(whoseQuestion(job));
  }
  const activity = line.activity && parseActivity(line.activity);
  if (activity === null) throw new BadLine(`${quoted(line.activity ?? '')} is not a known activity`);
  if (!activity && job.contract.grain === 'delivery' && !meter && job.contract.records.activity)
    throw new BadLine('it names no product');
  const direction = wordIn(
    line.direction,
    { consumed: /^consumed$/i, 'fed-in': /^fed.in$/i, generated: /^generated$/i },
    'direction',
  );
  return { meter, account, supplier: line.supplier, activity: activity || undefined, channel: line.channel, direction };
}

export const isGallons = (unit: string): boolean => /^ga(l(lon)?s?)?\.?$/i.test(unit);

function unitIn(written: string, { contract, verdicts }: Job, series: number): string {
  const meaningOf = (unit: string): string =>
    Object.entries(contract.units ?? {}).find(([spelling]) => nameKey(spelling) === nameKey(unit))?.[1] ?? unit;
  const same = (other: string): boolean =>
    (conversionOf(other)?.name ?? nameKey(other)) === (conversionOf(written)?.name ?? nameKey(written));
  const own = contract.series?.[series];
  const mixed = contract.series?.some(({ activity }) => JSON.stringify(activity) !== JSON.stringify(own?.activity));
  if (!written && !contract.records.unit && !own?.unit)
    verdicts.ask(mixed ? ASK.unitOfSeries(String(own?.quantity), series) : ASK.unit());
  else if (written && contract.expect.units && !contract.expect.units.some(same)) verdicts.newUnits.add(written);
  // A label such as "Diesel (gal)" means gallons, and those have a meaning of their own.
  const meant = isGallons(meaningOf(written)) ? meaningOf(meaningOf(written)) : meaningOf(written);
  if (!isGallons(meant)) return meant;
  verdicts.ask(ASK.gallons(meant));
  return 'US gal';
}

/** Runs `read` on each, and flags the rows of those that it refuses. */
export function eachOrFlag<T extends { line: Line }, R>(
  values: readonly T[],
  fates: Fates,
  read: (value: T) => R | undefined,
): R[] {
  const results: R[] = [];
  for (const value of values) {
    try {
      const result = read(value);
      if (result !== undefined) results.push(result);
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      fates.set(value.line._row, 'flagged', error.message);
    }
  }
  return results;
}

export function measuredIn(lines: readonly Line[], job: Job): Measured[] {
  const { contract, fates, channels } = job;
  const units = new Map<string, string>();
  const remembered = <T>(known: Map<string, T>, key: string, make: () => T): T =>
    known.get(key) ?? (known.set(key, make()).get(key) as T);
  // A blank is a gap in a series of readings. On a bill or a delivery it is a fault.
  const mayBeBlank =
    contract.grain === 'interval' || contract.grain === 'register' || (contract.series?.length ?? 0) > 1;
  return eachOrFlag(
    lines.map((line) => ({ line })),
    fates,
    ({ line }) => {
      if (line._fault) throw new BadLine(line._fault);
      if (line.quantity === undefined) {
        if (!mayBeBlank) throw new BadLine('it has no quantity');
        return void fates.set(line._row, 'excluded', 'It holds no value');
      }
      const quantity = numberIn(line.quantity, 'a quantity');
      const { meter, account, supplier, activity, channel, direction, unit = '', multiplier } = line;
      return {
        line,
        channel: remembered(channels, [meter, account, supplier, activity, channel, direction].join('\n'), () =>
          channelIn(line, job),
        ),
        quantity:
          multiplier && contract.grain !== 'register'
            ? times(quantity, numberIn(multiplier, 'a multiplier'))
            : quantity,
        unit: remembered(units, `${line._series} ${unit}`, () => unitIn(unit, job, line._series)),
        quality: wordIn(line.quality, { actual: /^a(ct(ual)?)?$/i, estimated: /^e(st(imated?)?)?$/i }, 'quality'),
        revision: revisionIn(line.revision),
      };
    },
  );
}

/** The time zone of a channel's meter. It is noted, so that the file is read again if that changes. */
export function zoneOf({ meter, account, activity }: Channel, day: Day, job: Job): string | undefined {
  const subject = { meter, account, activity, start: day, end: day };
  const timeZone = job.context.zoneOf?.(subject);
  job.zones.push({ ...subject, timeZone });
  return timeZone;
}
