// Whether a sealed month's parts follow from its whole meters and its terms.
import type { MeterFigures } from '../close/coverage.ts';
import type { Snapshot } from '../close/snapshot.ts';
import type { Basis } from '../emissions/calculation.ts';
import { hashOf } from '../shared/hash.ts';
import { boundaryOf, needsLines, withinBoundary } from './boundary.ts';
import { wholeOf } from './part.ts';

/** The meters whose part is not what comes out again. */
export function misbounded(
  { basis: { period }, meters }: Snapshot,
  pricing: Pick<Basis, 'factors' | 'certified'>,
): string[] {
  const sealed = new Map(meters.map((each) => [each.meter.meter, each]));
  const wholes = meters.map(wholeOf);
  const boundary = boundaryOf(
    period,
    meters.map(({ meter }) => meter),
    (_, days, { meter }) =>
      sealed.get(meter)?.summary.part?.runs.map(({ start, end, chain }) => ({ start, end, chain })) ?? [
        { ...days, chain: [] },
      ],
  );
  const evidence = wholes.filter(({ meter }) => needsLines(boundary.get(meter.meter)));
  const again = withinBoundary(period, wholes, boundary, evidence, pricing);
  const differs = ({ meter, summary }: MeterFigures): boolean => {
    const was = sealed.get(meter.meter);
    if (!was || !(summary.part || was.summary.part)) return false;
    // A failed file is laid over the state afterwards.
    const state = was.summary.state === 'failed' ? 'failed' : summary.state;
    const lines = again.lines.get(meter.meter) ?? wholeOf(was).lines;
    return hashOf([{ ...summary, state }, lines]) !== hashOf([was.summary, was.lines]);
  };
  return again.meters.filter(differs).map(({ meter }) => meter.meter);
}
