// The filings that Closebook can prepare. docs/disclosures.md gives the source of each rule.
import { Refusal } from '../../shared/refusal.ts';
import { listed } from '../../shared/wording.ts';
import type { Selection } from '../lens.ts';
import type { Cell, Profile, TableLayout, Threshold } from './profile.ts';
import {
  BY_LOCATION,
  BY_MARKET,
  byGas,
  co2e,
  EMISSIONS,
  ENERGY,
  energy,
  GAS_MASSES,
  groupSplit,
  INSTRUMENTS,
  intensity,
  LOCATION,
  list,
  MARKET,
  OUTSIDE_SCOPES,
  RENEWABLE,
  SCOPE_1,
  share,
  total,
} from './tables.ts';

const UNMETERED =
  'Sources that have no meter in scope, such as process and fugitive emissions, or why they are left out.';
const SCOPE_3 = 'Scope 3 emissions.';

const GHG_PROTOCOL: Profile = {
  id: 'ghg-protocol',
  name: 'GHG Protocol',
  title: 'Greenhouse gas inventory under the GHG Protocol Corporate Standard',
  lens: { calorific: 'gross' },
  energyUnit: 'MWh',
  places: 1,
  energyPlaces: 1,
  tables: [
    EMISSIONS,
    byGas(),
    GAS_MASSES,
    OUTSIDE_SCOPES,
    INSTRUMENTS,
    list('Energy', [ENERGY, RENEWABLE]),
    { kind: 'breakdown', by: 'entity', title: 'By entity', cells: [SCOPE_1, LOCATION, MARKET] },
    intensity(BY_LOCATION, BY_MARKET),
  ],
  baseYear: true,
  basis: ['No offset or trade is deducted.'],
  needs: [UNMETERED, 'Why the base year was chosen.', 'Any Scope 3 emissions that you choose to report.'],
};

const PRODUCED = energy('Energy produced', ['generated']);
const thresholds = (per: Threshold['per'], kilotonnes: number, terajoules: number): Threshold[] => [
  { ...BY_LOCATION, label: 'Scope 1 and 2', per, limit: `${kilotonnes}000` },
  ...[ENERGY, PRODUCED].map((cell) => ({ ...cell, per, limit: `${terajoules}000` })),
];

const NGER: Profile = {
  id: 'nger',
  name: 'NGER',
  title: 'Figures for National Greenhouse and Energy Reporting',
  lens: {
    consolidation: 'operational-control',
    country: 'AU',
    sources: { not: { activities: ['shielding-gas', 'carbon-dioxide'] } },
    publishedFactors: true,
    calorific: 'gross',
  },
  yearEnds: 6,
  energyUnit: 'GJ',
  places: 0,
  energyPlaces: 0,
  tables: [
    list('Emissions and energy', [
      SCOPE_1,
      LOCATION,
      BY_LOCATION,
      { ...MARKET, label: 'Scope 2, market-based (voluntary)' },
      ENERGY,
      total(PRODUCED),
    ]),
    byGas({ scope: 1 }),
    { kind: 'breakdown', by: 'site', title: 'By facility', cells: [SCOPE_1, LOCATION, ENERGY, PRODUCED] },
    { kind: 'breakdown', by: 'activity', title: 'By source', cells: [SCOPE_1, LOCATION, ENERGY] },
  ],
  thresholds: [...thresholds('group', 50, 200), ...thresholds('site', 25, 100)],
  basis: [
    'Each site is taken to be one facility.',
    'Shielding gas and bought CO2 are left out, as having no NGER method.',
    'Own electricity that was used on site counts as both produced and consumed.',
    "The regulator's system calculates again from quantities and rounds each source, so it may differ by a few tonnes.",
  ],
  needs: [
    UNMETERED,
    "Each facility's boundary, ANZSIC code and operator, and the method and measurement criterion for each source.",
    'Whether refrigerants, bought heat and small generators must be reported: all that is in scope is counted here.',
    'Electricity and heat that were produced from fuel.',
    'Oils and greases, and fuel that is produced or consumed without being burned.',
    'The uncertainty of Scope 1, where a source is large enough to need it.',
  ],
};

const s2 = (id: string, name: string): Profile => ({
  id,
  name,
  title: `Greenhouse gas emissions under ${name}, paragraph 29(a)`,
  lens: { calorific: 'gross' },
  energyUnit: 'MWh',
  places: 1,
  energyPlaces: 1,
  tables: [
    list('Absolute gross emissions', [SCOPE_1, LOCATION, BY_LOCATION]),
    groupSplit('other investees', [SCOPE_1, LOCATION]),
    list('Contractual instruments', [MARKET, ...INSTRUMENTS.cells]),
  ],
  basis: [
    'Emissions are measured under the GHG Protocol Corporate Standard (2004).',
    'Factors that are published in CO2e are used as they are, with their own warming potentials.',
  ],
  needs: [
    SCOPE_3,
    UNMETERED,
    'Why the approach, inputs and assumptions were chosen, and any change to them.',
    'Refrigerants at the latest IPCC warming potentials, where they are material and their factors are older.',
  ],
});

const UK: Selection = { country: 'GB' };
const GAS = ['natural-gas', 'cng', 'lng', 'lpg', 'propane', 'butane', 'biogas', 'biomethane'];
const SECR_SOURCES: [string, Selection][] = [
  ['Electricity', { activities: ['electricity'] }],
  ['Gas', { activities: GAS, use: 'stationary' }],
  ['Transport fuel', { scope: 1, use: 'transport', not: { origins: ['other'] } }],
];
const SECR_NEEDS = ['The main energy efficiency actions of the year.'];

const SECR: Profile = {
  id: 'secr',
  name: 'SECR, quoted company',
  title: 'Streamlined Energy and Carbon Reporting, for a quoted company',
  lens: { calorific: 'gross' },
  energyUnit: 'kWh',
  places: 1,
  energyPlaces: 0,
  tables: [
    EMISSIONS,
    list('Energy', [ENERGY]),
    list('The UK and its offshore area', [
      co2e('Scope 1 and 2, location-based', BY_LOCATION.of, UK),
      share('Share of emissions', { ...BY_LOCATION, where: UK }, BY_LOCATION),
      energy('Energy consumed', ENERGY.of, UK),
      share('Share of energy', { ...ENERGY, where: UK }, ENERGY),
    ]),
    intensity(BY_LOCATION),
  ],
  basis: ['The method is the GHG Protocol Corporate Standard.'],
  needs: [...SECR_NEEDS, UNMETERED],
};

const SECR_UNQUOTED: Profile = {
  id: 'secr-unquoted',
  name: 'SECR, unquoted company or LLP',
  title: 'Streamlined Energy and Carbon Reporting, for an unquoted company or LLP',
  lens: { ...UK, sources: { anyOf: SECR_SOURCES.map(([, where]) => where) }, calorific: 'gross' },
  energyUnit: 'kWh',
  places: 1,
  energyPlaces: 0,
  tables: [
    list('UK emissions', [
      ...SECR_SOURCES.map(([label, where]) => co2e(label, BY_LOCATION.of, where)),
      BY_LOCATION,
      { ...MARKET, label: 'Electricity, market-based (optional)' },
    ]),
    list('UK energy', [...SECR_SOURCES.map(([label, where]) => energy(label, ENERGY.of, where)), ENERGY]),
    intensity(BY_LOCATION),
  ],
  thresholds: [{ ...ENERGY, label: 'UK energy', per: 'group', limit: '40000', exclusive: true }],
  basis: [
    'The method is the GHG Protocol Corporate Standard.',
    'Only electricity, gas (with LPG and biogas) and transport fuel are counted.',
  ],
  needs: [...SECR_NEEDS, 'Fuel that was reimbursed for business travel in staff and hire cars, which SECR counts.'],
};

const fossil = (label: string, where?: Selection): Cell => ({
  ...energy(label, ['energy'], where),
  less: ['renewable'],
});
const FOSSIL = total(fossil('Fossil sources, with any nuclear'));
const ALL_RENEWABLE = total({ ...RENEWABLE, label: 'Renewable sources' });

const ESRS_ENERGY: Cell[] = [
  fossil('Coal and coal products', { origins: ['coal'] }),
  fossil('Crude oil and petroleum products', { origins: ['oil'] }),
  fossil('Natural gas', { origins: ['gas'] }),
  fossil('Other fossil fuels', { scope: 1, not: { origins: ['coal', 'oil', 'gas'] } }),
  fossil('Purchased energy that is not shown to be renewable', { scope: 2 }),
  FOSSIL,
  share('Share of fossil sources', FOSSIL, ENERGY),
  energy('Renewable fuels', ['renewable'], { scope: 1 }),
  energy('Purchased renewable energy', ['renewable'], { scope: 2 }),
  energy('Self-generated non-fuel renewable energy', ['ownUse']),
  ALL_RENEWABLE,
  share('Share of renewable sources', ALL_RENEWABLE, ENERGY),
  ENERGY,
  energy('Renewable energy produced', ['generated']),
];

const esrsTables = (energyCode: string, emissionsCode: string, investees: string): TableLayout[] => [
  { ...EMISSIONS, title: `${emissionsCode} Gross emissions` },
  list(`${energyCode} Energy consumption and mix`, ESRS_ENERGY),
  groupSplit(investees, [SCOPE_1, LOCATION, MARKET]),
  INSTRUMENTS,
  OUTSIDE_SCOPES,
  { kind: 'breakdown', by: 'country', title: 'By country', cells: [SCOPE_1, LOCATION, MARKET, ENERGY] },
  intensity(BY_LOCATION, BY_MARKET, ENERGY),
];

const ESRS_NEEDS = [
  'Scope 3 emissions, and the totals and intensities that include them.',
  'The nuclear part of purchased energy, which is counted with fossil sources here.',
  'The share of Scope 1 under an emissions trading scheme.',
  'Which of the surrendered certificates were bundled with the energy, and any energy produced from fuel.',
  UNMETERED,
];

const ESRS: Profile = {
  id: 'esrs-e1',
  name: 'ESRS E1 (2023)',
  title: 'Energy and emissions under ESRS E1-5 and E1-6',
  lens: { consolidation: 'group-and-operated', calorific: 'net' },
  energyUnit: 'MWh',
  places: 1,
  energyPlaces: 1,
  tables: esrsTables('E1-5', 'E1-6', 'investees under operational control'),
  basis: ['Purchased energy is renewable only where a contract, a certificate or the law says so.'],
  needs: [
    ...ESRS_NEEDS,
    'Your share of any joint operation that is in the accounts but that you do not operate.',
    'Which activities are in high-impact sectors, and their net revenue.',
  ],
};

const ESRS_REVISED: Profile = {
  ...ESRS,
  id: 'esrs-e1-2026',
  name: 'ESRS E1 (2026)',
  title: 'Energy and emissions under the revised ESRS E1-7 and E1-8',
  lens: { consolidation: 'financial-control', calorific: 'net' },
  tables: esrsTables('E1-7', 'E1-8', 'other entities'),
  needs: ESRS_NEEDS,
};

export const PROFILES: readonly Profile[] = [
  GHG_PROTOCOL,
  NGER,
  s2('aasb-s2', 'AASB S2'),
  s2('ifrs-s2', 'IFRS S2'),
  SECR,
  SECR_UNQUOTED,
  ESRS,
  ESRS_REVISED,
];

export function profileOf(id: string): Profile {
  const profile = PROFILES.find((each) => each.id === id.toLowerCase());
  if (profile) return profile;
  const known = listed(
    PROFILES.map((each) => each.id),
    PROFILES.length,
  );
  throw new Refusal('not-found', `There is no profile "${id}". The profiles are ${known}.`);
}
