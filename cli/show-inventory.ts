// Inventories, base years and disclosures as people read them.

import {
  caveatsOf,
  type EnergyUnit,
  groupName,
  inEnergyUnit,
  sharesInWords,
  totalIn,
} from '../domain/inventory/amounts.ts';
import type { Bridge } from '../domain/inventory/disclosures/bridge.ts';
import {
  baseYearSection,
  bridgeSection,
  EMISSION_HEADINGS,
  emissionCells,
  type Section,
  sectionsOf,
  toPlaces,
} from '../domain/inventory/disclosures/wording.ts';
import type { Sums } from '../domain/inventory/inventory.ts';
import { type Decimal, times } from '../domain/shared/decimal.ts';
import { capitalised, figure } from '../domain/shared/wording.ts';
import type { BaseYear } from '../queries/base-year.ts';
import type { DisclosureList, DisclosureReport } from '../queries/disclosure-reports.ts';
import type { Inventory } from '../queries/inventory.ts';
import type { TargetPath } from '../queries/target.ts';
import type { Lines } from './define.ts';
import { table, UNKNOWN } from './output.ts';

const inTonnes = (kg: Decimal | null | undefined, places = 3): string =>
  kg ? toPlaces(times(kg, '0.001'), places) : UNKNOWN;

const showSection = ({ title, text = [], headings, rows = [], alert }: Section): Lines => [
  '',
  title,
  headings &&
    table(
      headings,
      rows.map(({ cells }) => cells),
    ).map((line) => `  ${line}`),
  text.map((line) => `${alert ? '!' : ' '} ${line}`),
];

export function showInventory(inventory: Omit<Inventory, 'page'>, unit: EnergyUnit): Lines {
  const { name, label, filter, by, groups, before, calorific } = inventory;
  const energy = (kWh: Decimal | null): string =>
    kWh ? toPlaces(inEnergyUnit(kWh, unit), unit === 'kWh' ? 0 : 1) : UNKNOWN;
  const row = (title: string, sums: Sums, earlier: Sums | null): string[] => [
    title,
    ...emissionCells(sums.emissions, 3),
    inTonnes(totalIn(sums)),
    ...(before ? [inTonnes(earlier && totalIn(earlier))] : []),
    energy(sums.energyKwh),
    sums.renewablePercent ? `${sums.renewablePercent}%` : UNKNOWN,
    sums.complete ? '' : 'incomplete',
  ];
  return [
    `${name}, in t CO2e`,
    label,
    filter,
    '',
    table(
      [
        capitalised(by),
        ...EMISSION_HEADINGS,
        'Total>',
        ...(before ? ['A year before>'] : []),
        `${unit}, ${calorific}>`,
        'Renewable>',
        '',
      ],
      [...groups.map((group) => row(groupName(by, group.name), group, group.before)), row('Total', inventory, before)],
    ),
    '',
    totalIn(inventory) && sharesInWords(inventory),
    inventory.generatedKwh &&
      `Generated ${energy(inventory.generatedKwh)} ${unit}, and fed in ${energy(inventory.fedInKwh)}.`,
    inventory.intensities.map(
      ({ name, unit, kgCo2e }) => kgCo2e && `By ${name}: ${figure(kgCo2e, 4)} kg CO2e per ${unit}, location-based.`,
    ),
    inventory.unapproved.length > 0 && '! Add --latest to count the months that are not approved.',
    inventory.gaps.map((gap) => `! ${gap}`),
  ];
}

export const showBaseYear = (base: BaseYear): Lines => [
  base.view === 'latest' ? 'Latest available data' : 'Approved months',
  showSection(baseYearSection(base)),
];

export function showTarget({ target }: { target: TargetPath | null }): Lines {
  if (!target) return ['There is no target. Set the policies base-year and, for a later year, target.'];
  return [
    target.name,
    target.standing,
    '',
    table(
      ['Year', 'Path, t CO2e>', 'Emitted>', ''],
      target.years.map((each) => [
        each.year,
        inTonnes(each.path, 1),
        inTonnes(each.kgCo2e, 1),
        caveatsOf(each).join(', '),
      ]),
    ),
    target.recalculated && "The base year is recalculated, so every year is on today's structure.",
    target.gaps.map((gap) => `! ${gap}`),
  ];
}

export const showDisclosures = ({ disclosures }: DisclosureList): Lines =>
  table(
    ['Profile', 'Name', 'Year', 'Boundary', 'Last approved'],
    disclosures.map(({ id, name, year, boundary, version }) => [
      id,
      name,
      year,
      boundary,
      version ? `version ${version}` : '',
    ]),
  );

export const showDisclosure = (report: DisclosureReport): Lines => [
  report.title,
  [report.organisation, report.year].filter(Boolean).join(', '),
  report.label,
  !report.version && report.approval && `Add --version ${report.approval.version} for the last approved one.`,
  report.restatement && ['', report.restatement.note],
  sectionsOf(report).map(showSection),
  report.seal && ['', `Seal ${report.seal}`],
];

export const showBridge = (bridge: Bridge): Lines => showSection(bridgeSection(bridge)).slice(1);
