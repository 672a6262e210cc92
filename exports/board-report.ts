// The board's report as one sheet of A4, with no script and nothing to fetch.
import { escaped } from '../domain/audit/pack/html.ts';
import { totalIn } from '../domain/inventory/amounts.ts';
import type { Intensity } from '../domain/inventory/inventory.ts';
import { changeInPercent } from '../domain/inventory/movements.ts';
import { addMonths } from '../domain/shared/days.ts';
import { abs, compare, type Decimal, isNegative, times } from '../domain/shared/decimal.ts';
import { capitalised, dayName, figure, listed, monthName, periodName } from '../domain/shared/wording.ts';
import type { BoardReport, Column } from '../queries/board-report.ts';

/** More than these would not fit the sheet. */
const MOST = { currencies: 4, denominators: 2 };

const STYLE = `@page{size:A4;margin:14mm 15mm}
body{font:9pt/1.4 system-ui,sans-serif;color:#1c2430;margin:0;print-color-adjust:exact;overflow-wrap:break-word}
@media screen{body{font-size:14px;max-width:52rem;margin:2rem auto;padding:0 1rem}.wide{overflow-x:auto}}
h1{font-size:1.9em;line-height:1.2;margin:0}h2{font-size:1.1em;margin:1.2em 0 .3em}p,ul{margin:.25em 0}ul{padding-left:1.1em}
header{border-bottom:2px solid #1c2430;padding-bottom:.5em}small,footer,figcaption{color:#566070;font-size:.85em}
.open{display:inline-block;border:2px dashed #9a5b00;color:#7a4700;padding:0 .5em;font-weight:600}
.tiles,.columns{display:grid;grid-template-columns:repeat(auto-fit,minmax(11em,1fr));gap:.8em;margin-top:1em}
.columns{grid-template-columns:repeat(auto-fit,minmax(20em,1fr));gap:0 2em;margin:0}
.tiles div{border:1px solid #dfe3e9;border-radius:6px;padding:.5em .8em}.tiles b{display:block;font-size:1.7em;line-height:1.25}
table{border-collapse:collapse;width:100%;margin-top:1em;font-size:.95em;font-variant-numeric:tabular-nums}
th,td{text-align:right;padding:.2em 0 .2em .8em;border-bottom:1px solid #dfe3e9;font-weight:400}td{white-space:nowrap}
th:first-child{text-align:left;padding-left:0}thead th{font-weight:600;border-color:#1c2430;vertical-align:bottom}.total>*{font-weight:600}
figure{margin:0}figcaption{margin-top:.3em}svg{display:block;width:100%}text{font-size:10px;fill:#566070;text-anchor:middle}
.now{fill:#1f6f63;stroke:#1f6f63}.before{fill:#c3cbc7;stroke:#9aa5a0}.short{fill:#fff;stroke-dasharray:3 2}
footer{border-top:1px solid #dfe3e9;margin-top:1.2em;padding-top:.4em}`;

const tag = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;
const thousandth = (value: Decimal | null | undefined): Decimal | null => (value ? times(value, '0.001') : null);

function fixed(value: Decimal | null, places: number): string {
  if (value === null) return '–';
  const [whole = '', fraction = ''] = figure(value, places).split('.');
  return places > 0 ? `${whole}.${fraction.padEnd(places, '0')}` : whole;
}

interface Measure {
  name: string;
  places: number;
  of(column: Column): Decimal | null;
  complete?(column: Column): boolean;
  /** A share is not compared in percent. */
  isShare?: true;
}

const TOTAL: Measure = { name: 'Scope 1 and 2, t CO₂e', places: 1, of: (c) => thousandth(totalIn(c)) };
const ENERGY: Measure = { name: 'Energy, MWh', places: 1, of: (c) => thousandth(c.energyKwh) };

const costIn = (currency: string | null): Measure => ({
  name: `Cost, ${currency ?? 'currency not stated'}`,
  places: 0,
  of: ({ cost }) => cost.costs.find((each) => each.currency === currency)?.amount ?? null,
  complete: ({ cost }) => cost.complete,
});

/** The largest amounts first. */
const currenciesOf = ({ year }: BoardReport): (string | null)[] =>
  year.now.cost.costs.toSorted((a, b) => compare(b.amount, a.amount)).map(({ currency }) => currency);

/** In tonnes where kilograms would run to thousands. */
function scaleOf({ name, unit, kgCo2e }: Intensity): { per: string; places: number; by: Decimal } {
  const isLarge = compare(kgCo2e ?? '0', '1000') >= 0;
  const places = compare(kgCo2e ?? '0', '1') < 0 ? 4 : 2;
  return { per: `${isLarge ? 't' : 'kg'} CO₂e per ${unit} of ${name}`, places, by: isLarge ? '0.001' : '1' };
}

function intensityMeasures({ month, year }: BoardReport): Measure[] {
  const all = new Map([...month.now.intensities, ...year.now.intensities].map((each) => [each.name, each]));
  return [...all.values()].slice(0, MOST.denominators).map((intensity) => {
    const { per, places, by } = scaleOf(intensity);
    const of = ({ intensities }: Column): Decimal | null => {
      const value = intensities.find(({ name }) => name === intensity.name)?.kgCo2e;
      return value ? times(value, by) : null;
    };
    return { name: per, places, of };
  });
}

/** Where denominators are entered by the year, the last whole year is all that can be said. */
function lastIntensityOf(report: BoardReport): string {
  const { lastYear } = report;
  if (!lastYear?.intensities.length || intensityMeasures(report).length > 0) return '';
  const figures = lastYear.intensities.slice(0, MOST.denominators).map((intensity) => {
    const { per, places, by } = scaleOf(intensity);
    return `${fixed(intensity.kgCo2e && times(intensity.kgCo2e, by), places)} ${per}`;
  });
  const year = `${lastYear.name}${lastYear.complete ? '' : ', which has gaps'}`;
  return tag('h2', 'Intensity') + tag('p', `In ${year}: ${listed(figures)}.`);
}

const measuresOf = (report: BoardReport): Measure[] => [
  { name: 'Scope 1, t CO₂e', places: 1, of: (c) => thousandth(c.emissions.scope1) },
  { name: 'Scope 2, location-based, t CO₂e', places: 1, of: (c) => thousandth(c.emissions.scope2Location) },
  TOTAL,
  { name: 'Scope 2, market-based, t CO₂e', places: 1, of: (c) => thousandth(c.emissions.scope2Market) },
  ENERGY,
  { name: 'Renewable energy, %', places: 1, of: (c) => c.renewablePercent, isShare: true },
  ...currenciesOf(report).slice(0, MOST.currencies).map(costIn),
  ...intensityMeasures(report),
];

type Pair = BoardReport['month'];

const isWhole = (measure: Measure, column: Column): boolean => measure.complete?.(column) ?? column.complete;

function valueIn(measure: Measure, column: Column | null): string {
  const value = column && measure.of(column);
  if (!column || !value || isWhole(measure, column)) return fixed(value, measure.places);
  return value === '0' ? fixed(null, 0) : `${fixed(value, measure.places)}*`;
}

/** Only complete figures are compared, or a missing bill would pass for a saving. */
function changeIn(measure: Measure, { now, before }: Pair): string | undefined {
  if (!before || measure.isShare || !isWhole(measure, now) || !isWhole(measure, before)) return undefined;
  const change = changeInPercent(measure.of(now), measure.of(before));
  return change === null ? undefined : `${isNegative(change) ? '−' : '+'}${fixed(abs(change), 1)}%`;
}

const shortName = (period: string): string => `${monthName(period).slice(0, 3)} ${period.slice(0, 4)}`;

function tilesOf(report: BoardReport): string {
  const { period, month } = report;
  const tile = (measure: Measure): string => {
    const change = changeIn(measure, month);
    const note = change ? `${change} on ${shortName(addMonths(period, -12))}` : '';
    return `<div>${escaped(measure.name)}${tag('b', valueIn(measure, month.now))}${tag('small', note)}</div>`;
  };
  const costs = currenciesOf(report).slice(0, 2).map(costIn);
  return `<div class="tiles">${[TOTAL, ENERGY, ...costs].map(tile).join('')}</div>`;
}

function tableOf(report: BoardReport): string {
  const { period, month, year } = report;
  const cells = (measure: Measure, pair: Pair): string[] => [
    valueIn(measure, pair.now),
    ...(pair.before ? [valueIn(measure, pair.before), changeIn(measure, pair) ?? ''] : []),
  ];
  const headings = [
    '',
    shortName(period),
    ...(month.before ? [shortName(addMonths(period, -12)), 'Change'] : []),
    `${year.name} so far`,
    ...(year.before ? ['A year earlier', 'Change'] : []),
  ];
  const rows = measuresOf(report).map((measure) => {
    const figures = [...cells(measure, month), ...cells(measure, year)].map((cell) => tag('td', cell));
    return `<tr${measure === TOTAL ? ' class="total"' : ''}>${tag('th', measure.name)}${figures.join('')}</tr>`;
  });
  const head = headings.map((heading) => tag('th', heading)).join('');
  return `<div class="wide" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${rows.join('\n')}</tbody></table></div>`;
}

function chartOf({ trend }: BoardReport): string {
  const size = ({ kgCo2e }: { kgCo2e: Decimal | null }): number => Math.max(0, Number(kgCo2e ?? 0));
  const highest = Math.max(...trend.flatMap((month) => [size(month), size(month.before)]));
  if (highest === 0) return '';
  const [floor, tallest, step] = [104, 90, 56];
  const heightOf = (bar: { kgCo2e: Decimal | null }): number => Math.round((size(bar) / highest) * tallest);
  const drawn = (bar: (typeof trend)[number]['before'], look: string, x: number, width: number): string =>
    bar.kgCo2e === null
      ? ''
      : `<rect class="${look}${bar.complete ? '' : ' short'}" x="${x}" y="${floor - heightOf(bar)}" width="${width}" height="${heightOf(bar)}"/>`;
  const months = trend.map((month, index) => {
    const x = index * step;
    const value = month.kgCo2e ? fixed(thousandth(month.kgCo2e), highest < 1e5 ? 1 : 0) : '';
    return [
      drawn(month.before, 'before', x + 4, 10),
      drawn(month, 'now', x + 17, 30),
      `<text x="${x + 32}" y="${floor - heightOf(month) - 4}">${value}</text>`,
      `<text x="${x + 30}" y="${floor + 13}">${monthName(month.period).slice(0, 3)}</text>`,
    ].join('');
  });
  const bars = trend.flatMap((month) => [month, month.before]).filter(({ kgCo2e }) => kgCo2e !== null);
  const key = [
    trend.some(({ before }) => before.kgCo2e !== null) && 'Grey is a year earlier.',
    bars.some(({ complete }) => !complete) && 'A dashed bar is incomplete.',
  ];
  return `<h2>Scope 1 and 2 over twelve months, t CO₂e</h2><figure>
<svg viewBox="0 0 ${step * 12} ${floor + 16}" role="img" aria-label="Tonnes by month">${months.join('\n')}</svg>
${tag('figcaption', key.filter(Boolean).join(' '))}</figure>`;
}

function movementsOf({ movements: { against, sentences } }: BoardReport): string {
  if (!against) return '';
  const list = sentences.map((sentence) => tag('li', sentence)).join('');
  const body = list ? `<ul>${list}</ul>` : tag('p', 'Nothing moved at the sites that are complete in both months.');
  return tag('h2', `Largest movements since ${periodName(against)}`) + body;
}

function coverageOf(report: BoardReport): string {
  const { estimatedPercent, provisionalPercent, cost } = report.month.now;
  const unshown = currenciesOf(report).slice(MOST.currencies);
  const said = [
    `${capitalised(report.coverage)}.`,
    totalIn(report.month.now) &&
      `Of the month's tonnes, ${estimatedPercent ?? 0}% is estimated and ${provisionalPercent ?? 0}% rests on provisional factors.`,
    cost.costs.length === 0 ? 'No bill states a cost.' : !cost.complete && `Cost is ${cost.coverage}.`,
    unshown.length > 0 &&
      `Cost in ${listed(unshown.map((currency) => currency ?? 'no stated currency'))} is not shown.`,
    ...report.cautions,
  ];
  return `<section>${tag('h2', 'Coverage')}${tag('p', said.filter(Boolean).join(' '))}</section>`;
}

export function boardPage(report: BoardReport): string {
  const { period, label, version, target, year, approach, made, organisation } = report;
  const title = `Energy and emissions, ${periodName(period)}`;
  const table = tableOf(report);
  const goals =
    (target ? tag('h2', 'Target') + tag('p', `${target.name}. ${target.standing}`) : '') + lastIntensityOf(report);
  const notes = [
    table.includes('*</td>') && '* Incomplete, so not compared.',
    'Totals use location-based Scope 2, and energy is at gross calorific value.',
    approach && `The group is counted by ${approach}.`,
    `The year so far runs from ${periodName(year.from)}. Made on ${dayName(made)}.`,
  ];
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
${tag('title', title)}<style>${STYLE}</style>
<header>${organisation ? tag('p', organisation) : ''}${tag('h1', title)}${version ? tag('p', label) : `<p class="open">${escaped(label)}: not approved</p>`}</header>
<main>${tilesOf(report)}
${table}
${chartOf(report)}
${movementsOf(report)}
<div class="columns">${goals && `<section>${goals}</section>`}
${coverageOf(report)}</div></main>
${tag('footer', notes.filter(Boolean).join(' '))}</html>
`;
}
