// ESPI's codes, and which of a meter's streams are its energy.

import type { Direction } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { Unreadable } from '../../reader.ts';
import type { Stream } from './streams.ts';

const UNITS: Record<string, string> = {
  72: 'Wh',
  169: 'therm',
  132: 'Btu',
  31: 'J',
  42: 'm3',
  166: 'm3',
  167: 'm3',
  119: 'ft3',
  120: 'ft3',
  121: 'ft3',
  134: 'L',
  128: 'US gal',
  130: 'UK gal',
};
const NOT_ENERGY: Record<string, string> = {
  38: 'W',
  61: 'VA',
  63: 'VAr',
  71: 'VAh',
  73: 'VArh',
  29: 'V',
  5: 'A',
  65: 'power factor',
  80: 'money',
};
const COMMODITIES: Record<string, string> = {
  1: 'electricity',
  2: 'electricity',
  26: 'electricity',
  7: 'natural-gas',
  8: 'lpg',
  9: 'water',
  10: 'steam',
  11: 'water',
  12: 'heat',
  13: 'cooling',
};
const SERVICES: Record<string, string> = { 0: 'electricity', 1: 'natural-gas', 2: 'water', 4: 'heat' };
const RUNNING = ['1', '2', '3', '9'];
const SPOT = ['6', '12'];

export interface Measured extends Stream {
  unit: string;
  activity?: string;
  /** Under `net`, each interval's sign gives its direction. */
  flow: Direction | 'net';
  /** The values are a register's running total. */
  running: boolean;
}

/** The stream with its meaning, or why it is not read. */
function meaningOf(stream: Stream): Measured | string {
  const { uom = '', commodity = '', flowDirection = '', accumulationBehaviour = '' } = stream.type;
  const activity =
    SERVICES[stream.service ?? ''] === 'natural-gas' && commodity !== '8'
      ? 'natural-gas'
      : (COMMODITIES[commodity] ?? SERVICES[stream.service ?? '']);
  if (activity === 'water' || stream.service === '2') return 'water';
  if (NOT_ENERGY[uom]) return NOT_ENERGY[uom];
  const unit = UNITS[uom];
  const place = `Entry ${stream.blocks[0]?.number}: the ReadingType of its readings`;
  if (!unit)
    throw new Unreadable(
      `${place} gives ${uom ? `the unknown unit code ${uom}` : 'no unit'}, so no quantity can be stated. Ask the utility for a file with one.`,
    );
  if (SPOT.includes(accumulationBehaviour)) return 'spot values';
  if (!['', '0', '1', '4', '19'].includes(flowDirection)) return `flow direction ${flowDirection}`;
  const flow = flowDirection === '19' ? 'fed-in' : flowDirection === '1' ? 'consumed' : 'net';
  return { ...stream, unit, activity, flow, running: RUNNING.includes(accumulationBehaviour) };
}

/** Of two streams that state the same energy, the better is read: metered flow over net, energy over volume, use over totals. */
export const rankOf = ({ flow, unit, running }: Measured): number =>
  (flow === 'net' ? 4 : 0) + (conversionOf(unit)?.unit === 'kWh' ? 0 : 2) + Number(running);

export function measuredByMeter(streams: readonly Stream[]): { meters: Measured[][]; unread: string[] } {
  const meanings = streams.map(meaningOf);
  return {
    meters: groupsOf(
      meanings.filter((meaning) => typeof meaning !== 'string'),
      ({ meter, activity }) => `${meter} ${activity}`,
    ),
    unread: [...new Set(meanings.filter((meaning) => typeof meaning === 'string'))],
  };
}
