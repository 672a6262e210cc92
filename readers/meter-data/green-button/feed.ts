// A Green Button (ESPI) Atom feed as a list of entries, each holding one kind of resource.
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { figure } from '../../../domain/shared/wording.ts';
import { type Content, Unreadable } from '../../reader.ts';
import { isEstimated } from './codes.ts';

export interface RawReading {
  start?: string;
  duration?: string;
  value?: string;
  estimated?: boolean;
  /** Its time of use, tier and critical peak, where it names any. */
  tariff?: string;
  /** Its place among the feed's readings, from 1. */
  number: number;
}

export interface Entry {
  number: number;
  kind?: string;
  self?: string;
  up?: string;
  related: string[];
  updated?: string;
  /** The resource's leaves, by their path below it, such as `ServiceCategory/kind`. */
  values: Record<string, string>;
  readings: RawReading[];
}

export const TARIFF = ['tou', 'consumptionTier', 'cpp'];

const RESOURCES =
  /^(UsagePoint|MeterReading|ReadingType|IntervalBlock|LocalTimeParameters|(ElectricPower)?UsageSummary)$/;

export async function entriesOf(content: Content): Promise<Entry[]> {
  const parser = new SaxesParser({ xmlns: false });
  const entries: Entry[] = [];
  const path: string[] = [];
  let [text, count, resourceDepth] = ['', 0, 0];
  let entry: Entry | undefined;
  let reading: RawReading | undefined;

  parser.on('opentag', ({ name: qualified, attributes: { rel, href } }) => {
    // Prefixes vary, and some feeds leave them undeclared.
    const name = qualified.slice(qualified.indexOf(':') + 1);
    if (path.push(name) > 50) throw new Unreadable('The XML is nested deeper than any Green Button file.');
    text = '';
    if (name === 'entry') {
      entry = { number: entries.length + 1, related: [], values: {}, readings: [] };
      entries.push(entry);
    } else if (!entry) return;
    else if (name === 'link' && href) {
      const target = href.trim().replace(/\/+$/, '');
      if (rel === 'related') entry.related.push(target);
      else if (rel === 'self') entry.self = target;
      else if (rel === 'up') entry.up = target;
    } else if (!resourceDepth && RESOURCES.test(name)) {
      entry.kind ??= name;
      resourceDepth = path.length;
    } else if (name === 'IntervalReading') {
      count += 1;
      if (count > LIMITS.rows)
        throw new Unreadable(`The file has more than the limit of ${figure(String(LIMITS.rows))} readings. Split it.`);
      reading = { number: count };
      entry.readings.push(reading);
    }
  });
  const gather = (more: string): void => {
    text += more;
  };
  parser.on('text', gather);
  parser.on('cdata', gather);
  parser.on('closetag', () => {
    const [name, value] = [path.at(-1), text.trim()];
    if (name === 'IntervalReading') reading = undefined;
    else if (name === 'entry') entry = undefined;
    else if (path.length === resourceDepth) resourceDepth = 0;
    else if (reading && value) {
      if (name === 'start' || name === 'duration' || name === 'value') reading[name] = value;
      else if (name === 'quality') reading.estimated ||= isEstimated(value);
      else if (TARIFF.includes(name ?? '') && value !== '0')
        reading.tariff = `${reading.tariff ?? ''} ${name} ${value}`;
    } else if (entry && value) {
      if (resourceDepth) entry.values[path.slice(resourceDepth).join('/')] ??= value;
      else if (name === 'updated') entry.updated = value;
    }
    path.pop();
    text = '';
  });

  try {
    let begun = false;
    for await (const piece of content.pieces()) {
      parser.write(begun ? piece : piece.trimStart());
      begun = true;
    }
    parser.close();
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(`The XML is damaged or cut off (line ${(error as Error).message.replace(/\.$/, '')}).`);
  }
  return entries;
}
