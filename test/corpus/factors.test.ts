// Every built-in value against the reference tables, which were extracted from the publishers' files apart from ours.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { BUILT_IN_FACTORS } from '../../factors/built-in.ts';
import { shared } from './corpus.ts';

const table = (name) => parse(readFileSync(shared(`factors/${name}.csv`)), { columns: true });
const [NGA, DESNZ, EPA, EEA, EMBER, GASES] = [
  'au-nga',
  'uk-desnz',
  'us-epa',
  'eu-eea',
  'world-ember',
  'industrial-gases',
].map(table);

const where = (rows, wanted) =>
  rows.filter((row) =>
    Object.entries(wanted).every(([name, is]) => (is instanceof RegExp ? is.test(row[name]) : row[name] === is)),
  );

function only(rows, wanted) {
  const found = where(rows, wanted);
  if (found.length !== 1) throw new Error(`${found.length} rows match ${Object.values(wanted).join(', ')}`);
  return { ...found[0], value: Number(found[0].value) };
}

/** Written out here, so that a slip in the product's conversions shows. */
const SIZES = {
  kWh: 1,
  MWh: 1000,
  GJ: 1000 / 3.6,
  MMBtu: 293.07107017,
  L: 1,
  kL: 1000,
  'US gal': 3.785411784,
  m3: 1,
  scf: 0.028316846592,
  kg: 1,
  t: 1000,
};
const KG = { kg: 1, g: 0.001, lb: 0.45359237 };

const CARS = 'transport: Cars and light commercial vehicles';
const HEAVY = 'transport: Heavy duty vehicles';
const NGA_ROWS = {
  'natural-gas stationary': ['Natural gas distributed in a pipeline', 'stationary'],
  'lng stationary': ['Liquefied natural gas', 'stationary'],
  'diesel stationary': ['Diesel oil', 'stationary'],
  'petrol stationary': [/^Automotive gasoline/, 'stationary'],
  'heating-oil stationary': ['Heating oil', 'stationary'],
  'lpg stationary': [/^Liquefied petroleum gas/, 'stationary'],
  'diesel transport': ['Diesel oil', CARS],
  'petrol transport': ['Gasoline', CARS],
  'lpg transport': [/^Liquefied petroleum gas/, CARS],
  'lng transport': ['Liquefied natural gas', HEAVY],
  'natural-gas transport': ['Compressed natural gas', HEAVY],
};

function nga(factor, year) {
  const rows = where(NGA, { edition: `NGA Factors ${year}` });
  if (factor.activity === 'electricity') {
    const region = factor.market ? 'AU' : factor.region.replace(/NSW|ACT/, 'NSW-ACT');
    const variant = factor.market ? /residual/ : 'location-based';
    const row = only(rows, { activity: 'Electricity', region, variant, scope: '2' });
    return { kgCo2e: row.value, rows: [row] };
  }
  const [activity, variant] = NGA_ROWS[`${factor.activity} ${factor.use}`];
  const of = (gas) => only(rows, { activity, variant, gas, scope: /^1?$/ });
  const content = factor.unit === 'GJ' ? 1 : only([of('energy_content')], { per: factor.unit }).value;
  const [total, ...gases] = ['total', 'CO2', 'CH4', 'N2O'].map(of);
  return { kgCo2e: total.value * content, gases: gases.map(({ value }) => value * content), rows: [total, ...gases] };
}

const DESNZ_ROWS = {
  electricity: 'Electricity: UK',
  heat: 'District heat and steam',
  steam: 'District heat and steam',
  'natural-gas': 'Natural gas',
  diesel: 'Diesel (average biofuel blend)',
  petrol: 'Petrol (average biofuel blend)',
  lpg: 'LPG',
  lng: 'LNG',
  'heating-oil': 'Burning oil',
};

function refrigerant(factor) {
  const number = factor.activity.replace(/^refrigerant-r?/, '');
  const activity = number === '744' ? 'Carbon dioxide' : new RegExp(`(^R|FC-|\\()${number}(?![\\w-])`, 'i');
  const rows = where(DESNZ, { edition: /^2025/, activity, source_table: 'Refrigerant & other' });
  const part = (variant) => Number(where(rows, { variant })[0]?.value ?? 0);
  expect(rows, factor.id).not.toEqual([]);
  return { kgCo2e: part(/only Kyoto/), nonKyoto: part(/only non-Kyoto/), rows };
}

function desnz(factor, year) {
  if (factor.activity.startsWith('refrigerant')) return refrigerant(factor);
  const rows = where(DESNZ, {
    edition: new RegExp(`^${year}`),
    activity: DESNZ_ROWS[factor.activity],
    per: factor.unit,
    basis: /^(gross CV)?$/,
  });
  const [total, ...gases] = ['total', 'CO2', 'CH4', 'N2O'].map((gas) => only(rows, { gas, scope: /^[12]$/ }));
  return {
    kgCo2e: total.value,
    gases: gases.map(({ value }) => value),
    biogenic: Number(where(rows, { scope: 'outside' })[0]?.value ?? 0),
    rows: [total, ...gases],
  };
}

const EPA_ROWS = {
  'natural-gas stationary': 'Natural Gas',
  'diesel stationary': 'Distillate Fuel Oil No. 2',
  'heating-oil stationary': 'Distillate Fuel Oil No. 2',
  'petrol stationary': 'Motor Gasoline',
  'lpg stationary': /\(LPG\)/,
  'natural-gas transport': /\(CNG\)/,
  'diesel transport': 'Diesel Fuel',
  'petrol transport': 'Motor Gasoline',
  'lpg transport': /\(LPG\)/,
  'lng transport': /\(LNG\)/,
};

function weighed(rows, names) {
  const found = names.map((gas) => only(rows, { gas }));
  const gases = found.map(({ value, unit }, i) => value * KG[unit.split(' ')[0]] * [1, 28, 265][i]);
  return { kgCo2e: gases.reduce((a, b) => a + b), gases: gases.length > 1 ? gases : undefined, rows: found };
}

function epa({ activity, use, unit }, year) {
  const rows = where(EPA, {
    edition: `Hub ${year}`,
    activity: EPA_ROWS[`${activity} ${use}`] ?? 'Steam and Heat',
    variant: { stationary: /^stationary/, transport: /^mobile/ }[use] ?? 'purchased',
    per: { MMBtu: 'mmBtu', 'US gal': 'US gallon' }[unit] ?? unit,
  });
  return weighed(rows, use === 'transport' ? ['CO2'] : ['CO2', 'CH4', 'N2O']);
}

function egrid({ region }, year) {
  const edition = year === '2022' ? 'Hub 2024' : region === 'US' ? 'Hub 2025' : 'eGRID2023 rev2';
  return weighed(where(EPA, { edition, region, activity: 'Electricity' }), ['CO2', 'CH4', 'N2O']);
}

const grid = (rows) => (factor, year) => {
  const row = only(rows, { region: factor.region, data_year: year });
  return { kgCo2e: row.value / 1000, rows: [row] };
};

/** Ember names countries by three letters. Unicode's own data knows which two they stand for. */
const twoLetters = (code) => new Intl.Locale(`und-${code}`).region;
const byName = new Map(
  [...Array(26 * 26).keys()]
    .map((i) => String.fromCharCode(65 + Math.floor(i / 26), 65 + (i % 26)))
    .filter((code) => twoLetters(code) === code)
    .map((code) => [new Intl.DisplayNames('en', { type: 'region' }).of(code), code]),
);
const SPELLED_OTHERWISE = {
  ATG: 'AG',
  BIH: 'BA',
  CIV: 'CI',
  COD: 'CD',
  COG: 'CG',
  CPV: 'CV',
  HKG: 'HK',
  KNA: 'KN',
  LCA: 'LC',
  MAC: 'MO',
  MMR: 'MM',
  PSE: 'PS',
  REU: 'RE',
  SHN: 'SH',
  SPM: 'PM',
  STP: 'ST',
  TCA: 'TC',
  TLS: 'TL',
  TTO: 'TT',
  TUR: 'TR',
  VCT: 'VC',
  VIR: 'VI',
};
const COUNTRIES = EMBER.map((row) => ({
  ...row,
  region: SPELLED_OTHERWISE[row.region] ?? byName.get(row.source_table.split(': ')[1]),
}));

const PUBLISHERS = { nga, desnz, epa, egrid, eea: grid(EEA), ember: grid(COUNTRIES) };
const isDerived = ({ id }) => /\/(carried|by-weight)$|^chemistry/.test(id);

test.each(Object.keys(PUBLISHERS))('every %s factor is as published, and says when it is unconfirmed', (key) => {
  const factors = BUILT_IN_FACTORS.filter((factor) => factor.id.startsWith(`${key}-`) && !isDerived(factor));
  expect(factors.length).toBeGreaterThan(20);
  for (const factor of factors) {
    const { kgCo2e, gases, biogenic = 0, nonKyoto = 0, rows } = PUBLISHERS[key](factor, /\d{4}/.exec(factor.id)[0]);
    const same = (ours, theirs) => expect.soft(Number(ours ?? 0), factor.id).toBeCloseTo(theirs, 8);
    same(factor.kgCo2e, kgCo2e);
    same(factor.rate, kgCo2e / SIZES[factor.unit]);
    same(factor.biogenicRate, biogenic / SIZES[factor.unit]);
    same(factor.nonKyotoRate, nonKyoto);
    for (const [index, gas] of (gases ?? []).entries()) same(Object.values(factor.gases)[index], gas);
    if (rows.some(({ verification }) => !['original', 'two-copies'].includes(verification)))
      expect.soft(factor.unconfirmed, factor.id).toBeTruthy();
    if (rows[0].valid_from && factor.region !== '*')
      expect.soft([factor.from, factor.to], factor.id).toEqual([rows[0].valid_from, rows[0].valid_to]);
    if (key === 'nga') expect.soft(factor.table, factor.id).toBe(rows[0].source_table);
  }
});

test('every grid of the tables has a factor for the last day of 2025', () => {
  const served = new Set(
    BUILT_IN_FACTORS.filter(
      ({ activity, from, to }) => activity === 'electricity' && from <= '2025-12-31' && '2025-12-31' <= to,
    ).map(({ region }) => region),
  );
  const grids = [...where([...NGA, ...EPA], { activity: 'Electricity' }), ...EEA, ...COUNTRIES];
  const lacking = grids.filter(({ region }) => !served.has(region?.replace('NSW-ACT', 'ACT')));
  expect([...new Set(lacking.map(({ factor_id }) => factor_id))]).toEqual([]);
});

test('industrial gases follow from their physical constants', () => {
  const constant = (substance, property) => only(GASES, { substance, property }).value;
  const rate = (name) => Number(BUILT_IN_FACTORS.find(({ id }) => id === `chemistry/${name}`).rate);
  expect(['acetylene/kg', 'acetylene/m3', 'carbon-dioxide/m3', 'shielding-gas/m3'].map(rate)).toEqual([
    constant('acetylene', 'co2_per_mass'),
    constant('acetylene', 'co2_per_volume'),
    constant('carbon dioxide', 'density'),
    constant('carbon dioxide', 'density_in_mixture') / 4,
  ]);
});
