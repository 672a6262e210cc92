import type { ReadRecord } from '../../../domain/records/record.ts';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { linesOf } from '../../lines.ts';
import { type Content, Faults, quoted, type Reader, Unreadable } from '../../reader.ts';
import { refuseTooManyRows } from '../../tables/own/csv.ts';
import { BadRow, dayIn, fieldsOf, type NemRow } from './fields.ts';
import { type Channel, channelIn, recordsOfDay } from './intervals.ts';
import { recordsOfRead } from './reads.ts';

// Portal downloads leave out the 100 record.
const OPENING =
  /^[ "]*(?:100[ "]*([,;\t])[ "]*NEM1[23]\b|2[05]0[ "]*([,;\t])[^\r\n]*[,;\t][ "]*[km]?(?:wh|varh|vah)\b)/im;

const typeOf = (text: string, delimiter: string): string =>
  fieldsOf({ text: text.split(delimiter, 1)[0] ?? '', delimiter })[0] ?? '';

type Grouped = [row: NemRow, events: NemRow[]];

/** Each record with the 400 records that belong to it, some at a time. */
async function* rowsOf(content: Content): AsyncGenerator<Grouped[]> {
  const opening = OPENING.exec(content.opening);
  const delimiter = opening?.[1] ?? opening?.[2] ?? ',';
  let held: Grouped | undefined;
  let number = 0;
  for await (const lines of linesOf(content.pieces())) {
    const rows: Grouped[] = [];
    for (const text of lines) {
      number += 1;
      if (text.length > LIMITS.rowBytes) throw new Unreadable(`Row ${number} is longer than the limit of 1 MB.`);
      // A title may stand above the first record, but never data.
      if (held ? /^[\s",;]*$/.test(text) : !/^[ "]*[1-9][05]0[ "]*[,;\t]/.test(text)) continue;
      const type = text.startsWith('300') && text[3] === delimiter ? '300' : typeOf(text, delimiter);
      const row = { number, type, text, delimiter };
      if (type === '400' && held?.[0].type === '300') held[1].push(row);
      else {
        if (held) rows.push(held);
        held = [row, []];
      }
    }
    yield rows;
  }
  if (held) yield [held];
}

class NemFile {
  readonly faults = new Faults();
  readonly unread = new Set<string>();
  kind = 'nem12';
  /** Between a 100 record and its 900. */
  open = false;
  /** Null after a 200 record that could not be read. */
  #channel: Channel | null | undefined;

  /** The records of average and net channels, with their suffixes. */
  readonly #standIns = new Map<ReadRecord, string>();

  /** An average stands in for its master channel, and a net channel for all of them, only on days that lack those. */
  once(records: ReadRecord[]): ReadRecord[] {
    if (this.#standIns.size === 0) return records;
    const keyOf = ({ meter, start }: ReadRecord, channel?: string): string => `${meter} ${start} ${channel}`;
    const stated = new Set<string>();
    for (const record of records) {
      if (record.channel) stated.add(keyOf(record));
      if (!this.#standIns.has(record)) stated.add(keyOf(record, record.channel));
    }
    return records.filter((record) => {
      const isCopy = this.#standIns.has(record) && stated.has(keyOf(record, record.channel));
      if (isCopy) this.unread.add(`${this.#standIns.get(record)} (another channel gives the same energy)`);
      return !isCopy;
    });
  }

  read(row: NemRow, events: readonly NemRow[]): ReadRecord[] {
    const { type } = row;
    if (type === '300') return this.#readDay(row, events);
    if (type === '250') return this.#readRegister(row);
    if (type === '200') {
      this.#channel = null;
      this.#channel = channelIn(row);
      const { suffix, meaning } = this.#channel;
      if (typeof meaning === 'string') this.unread.add(`${suffix} (${meaning})`);
    } else if (type === '100' || type === '900') {
      const cutOff = this.open && type === '100';
      [this.open, this.#channel] = [type === '100', undefined];
      if (cutOff) throw new BadRow('a new file starts before the 900 record of the one above, which looks cut off');
    } else if (type !== '500' && type !== '550') throw new BadRow(`a record of type ${quoted(type)} cannot stand here`);
    return [];
  }

  #readDay(row: NemRow, events: readonly NemRow[]): ReadRecord[] {
    if (this.#channel === null) return [];
    if (!this.#channel) throw new BadRow('the 300 record has no 200 record above it');
    const day = dayIn(row.text.split(row.delimiter, 2)[1]?.replaceAll('"', '').trim());
    this.faults.concerns({ meter: this.#channel.meter, start: day, end: day });
    try {
      const { meaning, suffix } = this.#channel;
      const records = recordsOfDay(this.#channel, row, events);
      if (typeof meaning !== 'string' && (meaning.stream === 'average' || meaning.stream === 'net'))
        for (const record of records) this.#standIns.set(record, suffix);
      return records;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      // Its meter and day are known, so the fault does not touch other periods.
      this.faults.add(`Row ${row.number}: ${error.message}.`);
      return [];
    }
  }

  #readRegister(row: NemRow): ReadRecord[] {
    this.kind = 'nem13';
    const records = recordsOfRead(row);
    for (const record of records) this.faults.concerns({ ...record, meter: record.meter ?? '' });
    return records;
  }
}

/** Files that were joined can give a day twice, and the later update stands. */
function latestOf(records: readonly ReadRecord[]): ReadRecord[] {
  const keyOf = ({ meter, channel, start, end }: ReadRecord): string => `${meter} ${channel} ${start} ${end}`;
  const latest = new Map<string, string>();
  for (const record of records)
    if (record.revision && record.revision > (latest.get(keyOf(record)) ?? ''))
      latest.set(keyOf(record), record.revision);
  return records.filter((record) => !record.revision || record.revision === latest.get(keyOf(record)));
}

export const nemReader: Reader = {
  id: 'nem@2',
  recognises: (content) => {
    const top = content.opening.split(/\r\n|\n|\r/, 10);
    const at = top.findIndex((line) => OPENING.test(line));
    // A records table can have a meter called 200, but it has a header above and no 300 record below.
    return (
      at >= 0 &&
      (/NEM1[23]/i.test(top[at] ?? '') || /^[ "]*300\W+\d{8}\W|^[ "]*250\W.*\d{14}.*\d{14}/m.test(top.join('\n')))
    );
  },
  async read(content) {
    refuseTooManyRows(content);
    const file = new NemFile();
    const records: ReadRecord[] = [];
    for await (const rows of rowsOf(content)) {
      for (const [row, events] of rows) {
        try {
          records.push(...file.read(row, events));
        } catch (error) {
          if (!(error instanceof BadRow)) throw error;
          file.faults.add(`Row ${row.number}: ${error.message}.`);
          file.faults.concernsAnything();
        }
      }
    }
    if (file.open) {
      file.faults.add('The file has no 900 record at its end, so it looks cut off.');
      file.faults.concernsAnything();
    }
    file.faults.throwIfAny();
    const counted = file.once(file.kind === 'nem12' ? latestOf(records) : records);
    const unread = listed([...file.unread], 9);
    if (records.length === 0)
      throw new Unreadable(
        `The file holds no energy consumed or fed in${unread ? `, only the channels ${unread}` : ''}.`,
      );
    const problems = unread ? [{ message: `These channels were not read: ${unread}.` }] : [];
    return { outcome: 'parsed', kind: file.kind, records: counted, problems };
  },
};
