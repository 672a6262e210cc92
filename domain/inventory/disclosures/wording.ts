// A disclosure as sections of text and tables, the same on the command line, in the app and in a pack.
import { type Decimal, isPositive, times } from '../../shared/decimal.ts';
import { figure, listed } from '../../shared/wording.ts';
import { sharesInWords } from '../amounts.ts';
import type { Compared } from '../base-year.ts';
import type { Emissions } from '../inventory.ts';
import type { Bridge } from './bridge.ts';
import type { Disclosure } from './disclosure.ts';
import type { FilledTable, TestedThreshold } from './figures.ts';

export interface Section {
  title: string;
  text?: string[];
  /** One that ends in ">" is over figures. */
  headings?: string[];
  rows?: { cells: string[]; total?: boolean }[];
  alert?: true;
}

/** With exactly this many places, so that a column lines up. */
export function toPlaces(value: Decimal | null, places: number): string {
  if (value === null) return 'not known';
  const [whole = '', fraction = ''] = figure(value, places).split('.');
  return places > 0 ? `${whole}.${fraction.padEnd(places, '0')}` : whole;
}

const signed = (value: Decimal, places: number): string => `${isPositive(value) ? '+' : ''}${toPlaces(value, places)}`;

function tableSection({ title, note, columns, rows }: FilledTable): Section {
  const units = rows.some(({ unit }) => unit);
  const shown = rows.filter(
    ({ values, total }) => total || !/ gas$/.test(title) || values.some((value) => value !== '0'),
  );
  return {
    title,
    text: note ? [note] : [],
    headings: [
      '',
      ...(units ? ['Unit'] : []),
      ...columns.map((column) => `${column.replace('t CO2e', 't\u00a0CO2e')}>`),
    ],
    rows: shown.map(({ label, unit = '', values, places, total }) => ({
      cells: [label, ...(units ? [unit] : []), ...values.map((value) => toPlaces(value, places))],
      total,
    })),
  };
}

function outcomeOf({ reached, sites }: TestedThreshold): string {
  if (reached === null) return 'Not reached so far, but there are gaps';
  if (!reached) return 'Not reached';
  return sites.length > 0 ? `Reached by ${listed(sites, 10)}` : 'Reached';
}

const thresholdSection = (thresholds: readonly TestedThreshold[]): Section => ({
  title: 'Thresholds',
  text: [
    thresholds.length > 1
      ? 'Reaching any one of them brings a duty to report.'
      : 'At or below it, reporting is excused.',
  ],
  headings: ['', 'Unit', 'Threshold>', 'Figure>', 'Outcome'],
  rows: thresholds.map((each) => ({
    cells: [
      `${each.label}: ${each.per === 'site' ? 'the highest facility' : 'the group'}`,
      each.unit,
      figure(each.limit),
      each.value === null ? 'not known' : figure(each.value),
      outcomeOf(each),
    ],
  })),
});

export const EMISSION_HEADINGS = ['Scope 1>', 'Scope 2, location>', 'Scope 2, market>'];

export const emissionCells = ({ scope1, scope2Location, scope2Market }: Emissions, places = 1): string[] =>
  [scope1, scope2Location, scope2Market].map((kg) => (kg === null ? '–' : toPlaces(times(kg, '0.001'), places)));

function rowsBeside({ year, current, likeForLike }: Compared): { cells: string[] }[] {
  const [own, alike] = [emissionCells(current), emissionCells(likeForLike)];
  const restated =
    own.join() === alike.join() ? [] : [{ cells: [`${year}, all year on its closing structure`, ...alike] }];
  return [{ cells: [year, ...own] }, ...restated];
}

export function baseYearSection(base: Compared): Section {
  const { baseYear, adjustments, percent, threshold, significant } = base;
  const moved = `In all it moves by ${percent ?? 0}%`;
  const verdict = significant
    ? `${moved}, which reaches the threshold of ${threshold}%, so the recalculated figure is in force.`
    : `${moved}, less than the threshold of ${threshold}%, so the filed figure stays in force.`;
  return {
    title: `Base year ${baseYear}, in t CO2e`,
    text: [
      ...adjustments.map(({ words, kgCo2e }) => `${words}: ${signed(times(kgCo2e, '0.001'), 1)} t.`),
      adjustments.length > 0 ? verdict : `Nothing has moved it. It is recalculated once changes reach ${threshold}%.`,
      ...(adjustments.some(({ cause }) => cause === 'purchase')
        ? ['Days before a purchase are in no approved month, so they come from the latest data.']
        : []),
      ...base.gaps,
    ],
    headings: ['', ...EMISSION_HEADINGS],
    rows: [
      { cells: [`${baseYear} as filed`, ...emissionCells(base.filed)], total: !significant },
      ...(adjustments.length > 0
        ? [{ cells: [`${baseYear} recalculated`, ...emissionCells(base.recalculated)], total: significant }]
        : []),
      ...rowsBeside(base),
    ],
  };
}

export function sectionsOf({
  exact,
  gaps,
  tables,
  thresholds,
  baseYear,
  basis,
  factors,
  needs,
}: Disclosure): Section[] {
  const sections: (Section | false | null)[] = [
    gaps.length > 0 && { title: 'Gaps in these figures', text: gaps, alert: true },
    ...tables
      .map(tableSection)
      .map((each, index) => (index > 0 ? each : { ...each, text: [...(each.text ?? []), sharesInWords(exact)] })),
    thresholds.length > 0 && thresholdSection(thresholds),
    baseYear && baseYearSection(baseYear),
    { title: 'Basis of preparation', text: basis },
    { title: 'Factors', text: factors },
    { title: 'What the filing also needs', text: needs },
  ];
  return sections.flatMap((section) => (section && (section.rows ?? section.text)?.length ? section : []));
}

export function bridgeSection({ from, steps, to }: Bridge): Section {
  const amounts = ({
    scope1,
    scope2Location,
    scope2Market,
    energyGj,
  }: Omit<Bridge['from'], 'name' | 'complete'>): Decimal[] => [scope1, scope2Location, scope2Market, energyGj];
  const side = (each: Bridge['from']): { cells: string[]; total: true } => ({
    cells: [each.name, ...amounts(each).map((value) => toPlaces(value, 3))],
    total: true,
  });
  return {
    title: 'From one to the other, in t CO2e',
    text: [from, to].filter(({ complete }) => !complete).map(({ name }) => `${name} has gaps.`),
    headings: ['', ...EMISSION_HEADINGS, 'Energy, GJ>'],
    rows: [
      side(from),
      ...steps.map((step) => ({ cells: [step.words, ...amounts(step).map((value) => signed(value, 3))] })),
      side(to),
    ],
  };
}
