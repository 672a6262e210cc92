// Emissions by gas. The gases of a line add up to it exactly: CO2 takes what the publisher's rounding leaves.
import { type Factor, factorKey, withRate } from '../emissions/factor.ts';
import type { Line } from '../emissions/meter-month.ts';
import { substanceOf } from '../meters/activity.ts';
import { groupsOf } from '../shared/collections.ts';
import { type Decimal, divide, minus, plus, sum, times } from '../shared/decimal.ts';
import { quantityOf } from './part.ts';
import type { Figures, Measure } from './rows.ts';

export const GASES = [
  'CO2',
  'CH4',
  'N2O',
  'HFCs',
  'PFCs',
  'SF6',
  'NF3',
  'Other gases',
  'Not split by its factor',
] as const;
export type Gas = (typeof GASES)[number];

/** The 100-year warming potentials of CH4 and N2O in the IPCC's reports. */
const POTENTIALS: Record<string, [Decimal, Decimal]> = { AR4: ['25', '298'], AR5: ['28', '265'] };

/** By ASHRAE number. A blend counts as HFCs, the bulk of its Kyoto gases, except those that are mostly PFCs. */
const REFRIGERANTS: [RegExp, Gas][] = [
  [/^sf6$/, 'SF6'],
  [/^nf3$/, 'NF3'],
  [/^r(14|116|218|c?318|3110|4112|5114|9118|403[ab]|412a|508[ab]|509a)$/, 'PFCs'],
  [/^r744$/, 'CO2'],
  [/^r(50)$/, 'CH4'],
  [/^r(170|290|600a?|601a?|1270|717|43[2-3][abc]|436[ab]|441a|443a|510a|511a)$/, 'Other gases'],
  // CFCs, HCFCs and HFOs, which are outside the Kyoto set.
  [/^r(1[1-3]|2[12]|11[3-5]|12[34]|14[12]b|225c[ab]|502|1[23]\d\d[a-z]+)$/, 'Other gases'],
  [/^r\d/, 'HFCs'],
];

function refrigerantGas(activity: string): Gas {
  const name = substanceOf(activity).slice('refrigerant-'.length);
  return REFRIGERANTS.find(([pattern]) => pattern.test(name))?.[1] ?? 'Other gases';
}

type Share = [gas: Gas, kgCo2e: Decimal, kg: Decimal | null];

function sharesOf(factor: Factor, quantity: Decimal, kgCo2e: Decimal): Share[] {
  if (factor.activity.startsWith('refrigerant'))
    return [[factor.kgCo2e === '0' ? 'Other gases' : refrigerantGas(factor.activity), kgCo2e, quantity]];
  if (!factor.gases) return [['Not split by its factor', kgCo2e, null]];
  const of = (part: Decimal): Decimal => times(quantity, withRate({ ...factor, kgCo2e: part }).rate);
  const [ch4, n2o, potentials] = [of(factor.gases.ch4), of(factor.gases.n2o), POTENTIALS[factor.gwp ?? '']];
  const mass = (part: Decimal, potential?: Decimal): Decimal | null => {
    if (part === '0') return part;
    return potential ? divide(part, potential) : null;
  };
  // A biofuel's CO2 is in no scope, so there the rounding goes to CH4.
  const rest = minus(kgCo2e, plus(ch4, n2o));
  const [co2, methane] = factor.gases.co2 === '0' ? ['0', plus(ch4, rest)] : [rest, ch4];
  return [
    ['CO2', co2, co2],
    ['CH4', methane, mass(methane, potentials?.[0])],
    ['N2O', n2o, mass(n2o, potentials?.[1])],
  ];
}

export function gasFiguresOf(lines: readonly Line[], factors: ReadonlyMap<string, Factor>): Figures {
  const figures: Figures = {};
  const add = (measure: Measure, value: Decimal | null): void => {
    const before = figures[measure];
    figures[measure] = before === null || value === null ? null : plus(before ?? '0', value);
  };
  for (const same of groupsOf(lines, ({ factor }) => factor && factorKey(factor))) {
    const factor = same[0].factor && factors.get(factorKey(same[0].factor));
    if (!factor) continue;
    for (const [gas, kgCo2e, kg] of sharesOf(factor, quantityOf(same), sum(same.map((line) => line.kgCo2e ?? '0')))) {
      add(`gas:${gas}`, kgCo2e);
      add(`mass:${gas}`, kg);
    }
  }
  return figures;
}
