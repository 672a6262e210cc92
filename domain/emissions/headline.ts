// The three emission figures as people read them, wherever they are shown.
import { type Decimal, sumKnown } from '../shared/decimal.ts';
import { percentOf, tonnesAsKnown } from '../shared/precision.ts';
import type { Totals } from './totals.ts';

const EMISSION_NAMES = {
  scope1: 'Scope 1',
  scope2Location: 'Scope 2, location-based',
  scope2Market: 'Scope 2, market-based',
} as const;
export const EMISSIONS = Object.entries(EMISSION_NAMES) as [keyof typeof EMISSION_NAMES, string][];

export interface Headline {
  key: keyof typeof EMISSION_NAMES;
  name: string;
  /** Null where the figure is not known. */
  tonnes: string | null;
  /** Its coverage, and the shares that are estimated or provisional. */
  notes: string[];
}

export const NO_METERS = 'no meters in scope';

/** Scope 1 plus location-based Scope 2. A zero in one scope is no total while the other is awaited. */
export function totalEmissions({
  emissions,
  scopeCoverage,
}: Pick<Totals, 'emissions' | 'scopeCoverage'>): Decimal | null {
  const { scope1, scope2Location } = emissions;
  const total = sumKnown([scope1, scope2Location]);
  const awaited =
    (!scope1 && scopeCoverage.scope1 !== NO_METERS) || (!scope2Location && scopeCoverage.scope2 !== NO_METERS);
  return total === '0' && awaited ? null : total;
}

export function headlinesOf(
  { emissions, provisional, estimated, scopeCoverage, marketBasis }: Totals,
  fewestPlaces?: number,
): Headline[] {
  return EMISSIONS.map(([key, name]) => {
    const kgCo2e = emissions[key];
    // The same quantities are estimated under either method.
    const scope = key === 'scope1' ? key : 'scope2Location';
    const [guessed, unsure] = [percentOf(estimated[scope], emissions[scope]), percentOf(provisional[key], kgCo2e)];
    const onGrid = key === 'scope2Market' && marketBasis.find(({ basis }) => basis === 'grid');
    const gridShare = onGrid && percentOf(onGrid.quantity, sumKnown(marketBasis.map(({ quantity }) => quantity)));
    const notes = [
      scopeCoverage[key === 'scope1' ? key : 'scope2'],
      guessed && `${guessed}% estimated`,
      provisional[key] !== null && `${unsure ? `${unsure}% on` : 'uses'} provisional factors`,
      gridShare && `${gridShare}% of the energy at the grid factor, for want of a residual mix`,
    ];
    return {
      key,
      name,
      tonnes: kgCo2e === null ? null : tonnesAsKnown(kgCo2e, [provisional[key], estimated[scope]], fewestPlaces),
      notes: notes.filter((note) => typeof note === 'string'),
    };
  });
}
