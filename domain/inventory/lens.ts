// What an inventory counts: of which entities and sources, at which factors, and on which calorific basis.
import { type CalorificBasis, originOf } from '../emissions/energy.ts';
import { traitsOf } from '../meters/activity.ts';
import { flatMap } from '../shared/collections.ts';
import { type Decimal, sumKnown, times } from '../shared/decimal.ts';
import { type Approach, approachName, isConsolidated, weightOf } from './entities.ts';
import type { Figures, Measure, Row } from './rows.ts';

/** The fourth is that of ESRS: the accounting group, and in full any other entity that it operates. */
export type Consolidation = Approach | 'group-and-operated';

export const consolidationName = (consolidation: Consolidation): string =>
  consolidation === 'group-and-operated'
    ? 'the accounting group and the investees that it operates'
    : approachName(consolidation);

/** A row is selected when it meets every condition that is given. */
export interface Selection {
  scope?: 1 | 2;
  country?: string;
  activities?: string[];
  use?: Row['use'];
  origins?: ReturnType<typeof originOf>[];
  /** In the consolidated accounting group, or outside it. */
  consolidated?: boolean;
  not?: Selection;
  anyOf?: Selection[];
}

export const countryOf = ({ region }: Pick<Row, 'region'>): string => region.slice(0, 2);

export function selects(selection: Selection | undefined, row: Row): boolean {
  if (!selection) return true;
  const { scope, country, activities, use, origins, consolidated, not, anyOf } = selection;
  return (
    (!scope || scope === traitsOf(row.activity).scope) &&
    (!country || country === countryOf(row)) &&
    (!activities || activities.includes(row.activity)) &&
    (!use || use === row.use) &&
    (!origins || origins.includes(originOf(row.activity))) &&
    (consolidated === undefined || consolidated === isConsolidated(row.chain)) &&
    (!not || !selects(not, row)) &&
    (!anyOf || anyOf.some((each) => selects(each, row)))
  );
}

export interface Lens {
  consolidation: Consolidation;
  calorific: CalorificBasis;
  country?: string;
  sources?: Selection;
  /** Takes the publishers' factors in place of the organisation's own. */
  publishedFactors?: boolean;
}

function fractionOf({ chain }: Row, consolidation: Consolidation): Decimal {
  if (consolidation !== 'group-and-operated') return weightOf(chain, consolidation);
  return isConsolidated(chain) ? '1' : weightOf(chain, 'operational-control');
}

const scaled = (figures: Figures, fraction: Decimal): Figures =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, value && times(value, fraction)]));

/** The rows that count, each at the part of it that does. */
export function seenThrough(lens: Lens, rows: readonly Row[]): Row[] {
  return flatMap(rows, (row) => {
    const fraction = fractionOf(row, lens.consolidation);
    if (fraction === '0' || !selects({ country: lens.country }, row) || !selects(lens.sources, row)) return [];
    let { figures } = row;
    if (lens.publishedFactors) figures = { ...figures, ...row.atPublished };
    if (lens.calorific === 'net') figures = { ...figures, energy: figures.netEnergy, renewable: figures.netRenewable };
    return [{ ...row, figures: fraction === '1' ? figures : scaled(figures, fraction) }];
  });
}

/** Undefined where none of the measures applies. A zero beside an unknown would read as the whole, so it is null. */
export function totalOf(rows: readonly Row[], ...measures: Measure[]): Decimal | null | undefined {
  const values: (Decimal | null)[] = [];
  for (const { figures } of rows) {
    for (const measure of measures) {
      const value = figures[measure];
      if (value !== undefined) values.push(value);
    }
  }
  if (values.length === 0) return undefined;
  const total = sumKnown(values);
  return total === '0' && values.includes(null) ? null : total;
}
