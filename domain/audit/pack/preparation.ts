// The basis of preparation, written from what the figures really used.

import { type Factor, factorKey } from '../../emissions/factor.ts';
import type { Line } from '../../emissions/meter-month.ts';
import type { Totals } from '../../emissions/totals.ts';
import { activityName } from '../../meters/activity.ts';
import { byText, groupsOf, unique } from '../../shared/collections.ts';
import { sum } from '../../shared/decimal.ts';
import { tonnesAsKnown } from '../../shared/precision.ts';
import { BASIS_NAMES, METHOD_NAMES } from '../../shared/terms.ts';
import { amount, counted, figure, listed } from '../../shared/wording.ts';
import { metersIn, type Pack } from './pack.ts';

const all = (names: readonly string[]): string => listed(unique(names).sort(), 30);
const linesIn = ({ months }: Pack): Line[] => months.flatMap(({ meters }) => meters.flatMap(({ lines }) => lines));

export function factorsUsedIn({ months }: Pack): Factor[] {
  const used = months.flatMap(({ basis, meters }) => {
    const named = meters.flatMap(({ lines, summary }) => [...lines, ...(summary.market?.parts ?? [])]);
    const keys = new Set(named.flatMap(({ factor }) => (factor ? factorKey(factor) : [])));
    return basis.factors.filter((factor) => keys.has(factorKey(factor)));
  });
  return groupsOf(used, factorKey)
    .map(([factor]) => factor)
    .sort(byText(factorKey));
}

function boundary(pack: Pack): string {
  const meters = metersIn(pack).map(({ meter }) => meter);
  const [sites, names] = [unique(meters.map(({ site }) => site)), unique(meters.map(({ meter }) => meter))];
  return `The figures cover ${counted(names.length, 'meter')} at ${counted(sites.length, 'site')} in ${all(meters.map(({ region }) => region))}, for ${all(meters.map(({ activity }) => activityName(activity)))}. Scope 3 is not included. Energy fed to the grid is shown apart and never netted.`;
}

function allocation(pack: Pack): string {
  const methods = groupsOf(
    linesIn(pack).filter(({ method }) => method),
    ({ method }) => method,
  ).map(
    (same) =>
      `${counted(unique(same.map(({ record }) => record)).length, 'record')} ${METHOD_NAMES[same[0].method ?? 'days']}`,
  );
  return methods.length > 0
    ? `Records that span months are allocated: ${listed(methods, 4)}.`
    : 'No record spans months.';
}

function factors(pack: Pack): string {
  const used = factorsUsedIn(pack);
  if (used.length === 0) return 'No factor was used.';
  const sources = used.map(({ publisher, edition }) =>
    publisher ? `${publisher}, ${edition}` : "the organisation's own factors",
  );
  const [gwps, values] = [
    used.flatMap(({ gwp }) => gwp ?? []),
    used.flatMap(({ calorificValue }) => calorificValue ?? []),
  ];
  const unconfirmed = used.filter((factor) => factor.unconfirmed).length;
  return [
    `Each day takes the factor for its region, date and use, under version ${all(pack.months.map(({ basis }) => String(basis.annex?.selectionPolicy)))} of the selection policy.`,
    `The sources are: ${unique(sources).join('; ')}.`,
    gwps.length > 0 && `Global warming potentials: ${all(gwps)}.`,
    values.length > 0 && `Fuel energy is at ${all(values)} calorific value.`,
    unconfirmed > 0 &&
      `Not checked against the publisher's own file: ${counted(unconfirmed, 'factor')}, marked in the workbook's sheet of factors.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function share({ scope1, scope2Location, percent }: Totals['estimated'], what: string): string {
  if (scope1 === null && scope2Location === null) return `Nothing rests on ${what}.`;
  const kgCo2e = sum([scope1 ?? '0', scope2Location ?? '0']);
  return `Of Scope 1 and location-based Scope 2, ${tonnesAsKnown(kgCo2e, [kgCo2e])}${percent ? ` (${percent}%)` : ''} rests on ${what}.`;
}

function market({ marketBasis }: Totals): string {
  if (marketBasis.length === 0) return 'No energy was purchased.';
  const parts = marketBasis.map(({ basis, quantity }) => `${amount(quantity, 'kWh')} on ${BASIS_NAMES[basis]}`);
  return `The location-based figure uses grid factors. The market-based figure rests as follows: ${parts.join('; ')}.`;
}

function completeness({ months }: Pack, { totals, scopeCoverage }: Totals): string {
  const gaps = months.flatMap(({ version }) => [...version.gaps.meters, ...version.gaps.documents]).length;
  return [
    `Scope 1: ${scopeCoverage.scope1}. Scope 2: ${scopeCoverage.scope2}.`,
    gaps > 0
      ? `Missing data is left out, never counted as zero. Accepted at sign-off: ${counted(gaps, 'gap')}.`
      : 'No gap was accepted.',
    ...totals.flatMap(({ activity, uncalculated, unit }) =>
      uncalculated === null
        ? []
        : `${amount(uncalculated, unit)} of ${activityName(activity)} has no factor, and is not in the emissions.`,
    ),
  ].join(' ');
}

function apart({ outsideScopes: { biogenicCo2, nonKyoto } }: Totals): string {
  return [
    biogenicCo2 === null
      ? 'No factor used gives biogenic CO2.'
      : `Biogenic CO2, where the publisher gives it: ${figure(biogenicCo2)} kg.`,
    nonKyoto === null
      ? 'No gas outside the Kyoto set was recorded.'
      : `Gases outside the Kyoto set: ${figure(nonKyoto)} kg CO2e.`,
    'Neither is in Scope 1 or 2.',
  ].join(' ');
}

export const basisOfPreparation = (pack: Pack, totals: Totals): [heading: string, text: string][] => [
  ['Boundary', boundary(pack)],
  ['Completeness', completeness(pack, totals)],
  [
    'Activity data',
    `Each day of a meter has one source: an actual bill, else actual meter data, else an estimate. ${allocation(pack)} ${share(totals.estimated, 'estimated quantities')}`,
  ],
  ['Factors', `${factors(pack)} ${share(totals.provisional, 'provisional factors')}`],
  ['Scope 2', market(totals)],
  ['Reported apart', apart(totals)],
  [
    'Reconciliation',
    "Before submission each meter's month was worked out a second time, by separate code, from the quantities as written. That shows that no stored record was passed over, and tests the conversions, the allocation to days and the multiplication by factors. It takes from the first calculation which records stand, any corrections and credits, the table of units and the order of preference among factors. It covers whole meters, before shares and sub-meters. It cannot show that a bill was read rightly, or that none is missing.",
  ],
  [
    'Rounding',
    'Sums and products are exact, and a division keeps at least nine places. Figures are rounded only for display, and more coarsely where part of one is estimated or provisional.',
  ],
];
