// The totals of a pack by site and by month.
import { type Totals, totalsOf } from '../../emissions/totals.ts';
import { groupsOf } from '../../shared/collections.ts';
import { compare, type Decimal, plus } from '../../shared/decimal.ts';
import { periodName } from '../../shared/wording.ts';
import { metersIn, type Pack } from './pack.ts';

export type Part = [name: string, totals: Totals];

const sizeOf = ([, { emissions }]: Part): Decimal => plus(emissions.scope1 ?? '0', emissions.scope2Location ?? '0');

/** Largest first. */
export const bySite = (pack: Pack): Part[] =>
  groupsOf(metersIn(pack), ({ meter }) => meter.site)
    .map((same): Part => [same[0].meter.site, totalsOf(same)])
    .sort((a, b) => compare(sizeOf(b), sizeOf(a)));

export const byMonth = ({ months }: Pack): Part[] =>
  months.map(({ version, meters }) => [periodName(version.period), totalsOf(meters)]);
