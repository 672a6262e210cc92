// Which of a meter's streams are its energy.
import type { Direction } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { Unreadable } from '../../reader.ts';
import * as codes from './codes.ts';
import type { Stream } from './streams.ts';

export interface Measured extends Stream {
  unit: string;
  activity?: string;
  /** Under `net`, each interval's sign gives its direction. */
  flow: Direction | 'net';
  /** The values are a register's running total. */
  running: boolean;
  /** Set where it is for some of the meter's phases. */
  phase?: string;
  /** It has a code that is not known. Its unit then names the code, so that a reviewer is asked. */
  isDoubtful: boolean;
}

const SET_ASIDE: readonly unknown[] = ['water', 'other commodities', 'neutral and reference circuits'];

/** The stream with its meaning, or why it is not read. */
function meaningOf(stream: Stream): Measured | string {
  const { type } = stream;
  const service = stream.service === undefined ? undefined : codes.serviceOf(stream.service);
  const meanings = {
    commodity: codes.commodityOf(type.commodity),
    accumulationBehaviour: codes.accumulationOf(type.accumulationBehaviour),
    dataQualifier: codes.qualifierOf(type.dataQualifier),
    flowDirection: codes.flowOf(type.flowDirection),
    kind: codes.kindOf(type.kind),
    phase: codes.phaseOf(type.phase),
    uom: codes.unitOf(type.uom),
  };
  const { commodity, accumulationBehaviour: accumulation, flowDirection = 'consumed', phase } = meanings;
  // Gas feeds are often labelled with the commodity of electricity.
  const activity = (service === 'natural-gas' && commodity !== 'lpg') || commodity === 'unstated' ? service : commodity;
  const flow = (['net', 'consumed', 'fed-in'] as const).find((each) => each === flowDirection);
  const reason =
    codes.otherUnitOf(type.uom) ??
    [service, activity, phase].find((meaning) => SET_ASIDE.includes(meaning)) ??
    [accumulation, meanings.dataQualifier, meanings.kind].find(
      (meaning) => meaning && !['use', 'register'].includes(meaning),
    );
  if (reason || !flow) return service === 'water' || activity === 'water' ? 'water' : (reason ?? flowDirection);
  if ((type.uom ?? '0') === '0')
    throw new Unreadable(
      `Entry ${stream.blocks[0]?.number}: the ReadingType of its readings gives no unit, so no quantity can be stated. Ask the utility for a file with one.`,
    );
  const unknown = Object.entries(meanings).flatMap(([name, meaning]) => (meaning ? [] : `${name} ${type[name]}`));
  return {
    ...stream,
    unit: [meanings.uom, ...unknown].filter(Boolean).join(' with ').slice(0, 50),
    activity,
    flow,
    running: accumulation === 'register',
    phase: phase === 'all' ? undefined : phase,
    isDoubtful: unknown.length > 0,
  };
}

/** Of two streams that state the same energy, the better is read: metered flow over net, energy over volume, use over totals. */
export const rankOf = ({ flow, unit, running }: Measured): number =>
  (flow === 'net' ? 4 : 0) + (conversionOf(unit)?.unit === 'kWh' ? 0 : 2) + Number(running);

const wholeIfSinglePhase = (streams: Measured[]): Measured[] =>
  streams.every(({ phase }) => phase === streams[0]?.phase)
    ? streams.map((each) => ({ ...each, phase: undefined }))
    : streams;

export function measuredByMeter(streams: readonly Stream[]): { meters: Measured[][]; unread: string[] } {
  const meanings = streams.map(meaningOf);
  return {
    meters: groupsOf(
      meanings.filter((meaning) => typeof meaning !== 'string'),
      ({ meter, activity }) => `${meter} ${activity}`,
    ).map(wholeIfSinglePhase),
    unread: [...new Set(meanings.filter((meaning) => typeof meaning === 'string'))],
  };
}
