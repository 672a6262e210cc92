// Every built-in value against the reference tables, which were extracted from the publishers' files apart from ours.

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { AUSTRALIAN_CONTENT, FUELS, isBiofuel } from '../../domain/emissions/fuels.ts';
import { BUILT_IN_FACTORS } from '../../factors/built-in.ts';
import { shared } from './corpus.ts';

const table = (name) => parse(readFileSync(shared(`factors/${name}.csv`)), { columns: true });
const tables = (...names) => names.flatMap(table);
const NGA = tables('au-nga', 'more/au-nga-2021-2022');
const DESNZ = tables('uk-desnz', 'more/uk-desnz-2019-2023');
const EPA = tables('us-epa', 'more/us-egrid-2019-2021');
const [EEA, EMBER, GASES, MFE, ECCC] = ['eu-eea', 'world-ember', 'industrial-gases', 'more/nz-mfe', 'more/ca-eccc'].map(
  table,
);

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
  'short ton': 907.18474,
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
  'gas-oil stationary': [/^Diesel oil$/, 'stationary'],
  'kerosene stationary': [/^Kerosene \(other/, 'stationary'],
  'fuel-oil stationary': [/^Fuel oil/, 'stationary'],
  'jet-fuel stationary': [/^Aviation turbine/, 'stationary'],
  'aviation-gasoline stationary': [/^Aviation gasoline/, 'stationary'],
  'propane stationary': [/^Liquefied petroleum gas/, 'stationary'],
  'butane stationary': [/^Liquefied petroleum gas/, 'stationary'],
  'coal stationary': [/^Bituminous coal/, 'stationary'],
  'coking-coal stationary': [/^Coking coal/, 'stationary'],
  'petroleum-coke stationary': [/^Petroleum coke/, 'stationary'],
  'biodiesel stationary': [/^Biodiesel/, 'stationary'],
  'hvo stationary': [/^Renewable diesel$/, 'stationary'],
  'ethanol stationary': [/^Ethanol/, 'stationary'],
  'wood-pellets stationary': [/^Dry wood/, 'stationary'],
  'wood-logs stationary': [/^Green and air/, 'stationary'],
  'wood-chips stationary': [/^Green and air/, 'stationary'],
  'biomethane stationary': [/^Biomethane/, 'stationary'],
  'biogas stationary': [/^A biogas/, 'stationary'],
  'gas-oil transport': [/^Diesel oil$/, CARS],
  'propane transport': [/^Liquefied petroleum gas/, CARS],
  'fuel-oil transport': [/^Fuel oil/, CARS],
  'biodiesel transport': [/^Biodiesel/, CARS],
  'hvo transport': [/^Renewable diesel$/, CARS],
  'ethanol transport': [/^Ethanol/, CARS],
  'jet-fuel transport': [/^Kerosene for use/, 'transport: Aviation'],
  'aviation-gasoline transport': [/^Gasoline for use/, 'transport: Aviation'],
};

function nga(factor, year) {
  const rows = where(NGA, { edition: `NGA Factors ${year}` });
  if (factor.activity === 'electricity') {
    const region = factor.market ? 'AU' : factor.region.replace(/NSW|ACT/, 'NSW-ACT');
    const variant = factor.market ? /residual/ : /^location-based/;
    const row = only(rows, { activity: 'Electricity', region, variant, scope: '2' });
    return { kgCo2e: row.value, rows: [row] };
  }
  const [activity, variant] = NGA_ROWS[`${factor.activity} ${factor.use}`];
  const of = (gas) => only(rows, { activity, variant, gas, scope: /^1?$/ });
  const content = factor.unit === 'GJ' ? 1 : only([of('energy_content')], { per: factor.unit }).value;
  const [total, ...gases] = ['total', 'CO2', 'CH4', 'N2O'].map(of);
  // The biogenic CO2 of its biofuels is DESNZ's.
  const biogenic = isBiofuel(factor.activity) ? 'borrowed' : 0;
  return {
    biogenic,
    kgCo2e: total.value * content,
    gases: gases.map(({ value }) => value * content),
    rows: [total, ...gases],
  };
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
  kerosene: 'Burning oil',
  'gas-oil': 'Gas oil',
  'fuel-oil': 'Fuel oil',
  'jet-fuel': 'Aviation turbine fuel',
  'aviation-gasoline': 'Aviation spirit',
  propane: 'Propane',
  butane: 'Butane',
  cng: 'CNG',
  coal: 'Coal (industrial)',
  'coking-coal': 'Coking coal',
  'petroleum-coke': 'Petroleum coke',
  biodiesel: /^(Biodiesel ME|Biodiesel)$/,
  hvo: 'Biodiesel HVO',
  ethanol: 'Bioethanol',
  biomethane: /^(Biomethane \(compressed\)|Biomethane)$/,
  biogas: 'Biogas',
  'wood-logs': 'Wood logs',
  'wood-chips': 'Wood chips',
  'wood-pellets': 'Wood pellets',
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
  const names = isBiofuel(factor.activity) ? ['total'] : ['total', 'CO2', 'CH4', 'N2O'];
  const [total, ...gases] = names.map((gas) => only(rows, { gas, scope: /^[12]$/ }));
  const isNet = isBiofuel(factor.activity) && factor.per === 'kWh';
  const { net, gross } = FUELS.get(factor.activity) ?? {};
  if (factor.mineral) {
    const mineral = {
      edition: new RegExp(`^${year}`),
      activity: new RegExp(`100% mineral ${factor.activity}`),
      per: 'L',
    };
    expect
      .soft(Number(factor.mineral.kgCo2e), factor.id)
      .toBe(only(DESNZ, { ...mineral, gas: 'total', scope: '1' }).value);
  }
  return {
    kgCo2e: total.value,
    toGross: isNet ? Number((net / gross).toFixed(5)) : 1,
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
  'gas-oil stationary': 'Distillate Fuel Oil No. 2',
  'kerosene stationary': 'Kerosene',
  'fuel-oil stationary': 'Residual Fuel Oil No. 6',
  'jet-fuel stationary': 'Kerosene-Type Jet Fuel',
  'aviation-gasoline stationary': 'Aviation Gasoline',
  'propane stationary': 'Propane',
  'butane stationary': 'Butane',
  'coal stationary': 'Bituminous',
  'coking-coal stationary': 'Mixed (Industrial Coking)',
  'petroleum-coke stationary': 'Petroleum Coke (Solid)',
  'biodiesel stationary': 'Biodiesel (100%)',
  'ethanol stationary': 'Ethanol (100%)',
  'wood-logs stationary': 'Wood and Wood Residuals',
  'wood-chips stationary': 'Wood and Wood Residuals',
  'wood-pellets stationary': 'Wood and Wood Residuals',
  'biogas stationary': 'Other Biomass Gases',
  'gas-oil transport': 'Diesel Fuel',
  'fuel-oil transport': 'Residual Fuel Oil',
  'jet-fuel transport': 'Kerosene-Type Jet Fuel',
  'aviation-gasoline transport': 'Aviation Gasoline',
  'propane transport': 'Liquefied Petroleum Gases (LPG)',
  'biodiesel transport': 'Biodiesel (100%)',
  'ethanol transport': 'Ethanol (100%)',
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
  const all = weighed(rows, use === 'transport' ? ['CO2'] : ['CO2', 'CH4', 'N2O']);
  if (!isBiofuel(activity)) return all;
  const biogenic = all.gases?.[0] ?? all.kgCo2e;
  return { ...all, biogenic, kgCo2e: all.kgCo2e - biogenic, gases: all.gases?.with(0, 0) };
}

function egrid({ region }, year) {
  if (year < '2022') return weighed(where(EPA, { data_year: year, region }), ['CO2', 'CH4', 'N2O']);
  const edition = year === '2022' ? 'Hub 2024' : region === 'US' ? 'Hub 2025' : 'eGRID2023 rev2';
  return weighed(where(EPA, { edition, region, activity: 'Electricity' }), ['CO2', 'CH4', 'N2O']);
}

const MFE_ROWS = {
  'natural-gas': 'Natural Gas',
  diesel: 'Diesel',
  'gas-oil': 'Diesel',
  'fuel-oil': 'Heavy Fuel Oil',
  lpg: 'LPG',
  coal: 'Coal - Default',
  'wood-chips': 'Wood - Chips',
  'wood-pellets': 'Wood - Pellets',
  petrol: 'Regular Petrol',
  'jet-fuel': 'Aviation fuel - Kerosene',
  'aviation-gasoline': 'Aviation gas',
  biodiesel: 'Biodiesel',
  ethanol: 'Bioethanol',
};

function mfe({ activity, use, unit }, year) {
  const wanted =
    activity === 'electricity'
      ? { variant: 'location-based', data_year: year, scope: '2' }
      : {
          activity: MFE_ROWS[activity],
          variant: use === 'stationary' ? /Commercial/ : /^(Transport|Biofuel)/,
          per: unit,
        };
  const rows = where(MFE, wanted);
  const value = (gas, scope = /^[12]$/) => Number(where(rows, { gas, scope })[0]?.value ?? 0);
  return {
    kgCo2e: value('total'),
    gases: ['CO2', 'CH4', 'N2O'].map((gas) => value(gas)),
    biogenic: value('CO2', 'outside'),
    rows: [{ ...rows[0], valid_from: '' }],
  };
}

const ECCC_ROWS = {
  'natural-gas': 'Natural gas',
  propane: 'Propane',
  lpg: 'Propane',
  butane: 'Butane',
  'heating-oil': 'Light Fuel Oil',
  'fuel-oil': 'Heavy Fuel Oil',
  kerosene: 'Kerosene',
  diesel: 'Diesel',
  petrol: 'Motor Gasoline',
};

function eccc({ activity, region }, year) {
  const undated = ECCC.map((row) => ({ ...row, since: row.valid_from, valid_from: '' }));
  if (activity === 'electricity') return grid(where(undated, { activity: 'Electricity' }))({ region }, year);
  const wanted = {
    activity: ECCC_ROWS[activity],
    variant: /^(|marketable|All Other Uses|Refineries.*|.*Commercial.*)$/,
    region: new RegExp(`^(CA|${region})$`),
  };
  const [first, ...later] = ['2023', '2025', '2026'].map((since) =>
    weighed(where(undated, { ...wanted, since: `${since}-01-01` }), ['CO2', 'CH4', 'N2O']),
  );
  for (const { kgCo2e } of later) expect.soft(kgCo2e, activity).toBe(first.kgCo2e);
  return first;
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

const PUBLISHERS = { nga, desnz, epa, egrid, mfe, eccc, eea: grid(EEA), ember: grid(COUNTRIES) };
const isDerived = ({ id }) =>
  /\/(carried|earlier|by-weight|by-volume|by-energy|ireland|(heating-)?elsewhere)$|^chemistry/.test(id);

test.each(Object.keys(PUBLISHERS))('every %s factor is as published, and says when it is unconfirmed', (key) => {
  const factors = BUILT_IN_FACTORS.filter((factor) => factor.id.startsWith(`${key}-`) && !isDerived(factor));
  expect(factors.length).toBeGreaterThan(20);
  for (const factor of factors) {
    const {
      kgCo2e,
      gases,
      biogenic = 0,
      nonKyoto = 0,
      toGross = 1,
      rows,
    } = PUBLISHERS[key](factor, /\d{4}/.exec(factor.id)[0]);
    const same = (ours, theirs) => expect.soft(Number(ours ?? 0), factor.id).toBeCloseTo(theirs, 8);
    same(factor.kgCo2e, kgCo2e);
    same(factor.rate, (kgCo2e * toGross) / SIZES[factor.unit]);
    if (biogenic !== 'borrowed') same(factor.biogenicRate, (biogenic * toGross) / SIZES[factor.unit]);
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
  const grids = [...where([...tables('au-nga', 'us-epa'), ...ECCC], { activity: 'Electricity' }), ...EEA, ...COUNTRIES];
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

test('the newer blends of refrigerant have the potentials of AR5', () => {
  const rows = where(table('more/gwp100'), { report: 'AR5' });
  expect(rows.length).toBeGreaterThan(4);
  for (const { gas, gwp100 } of rows)
    expect(
      BUILT_IN_FACTORS.find(({ activity }) => activity === `refrigerant-${gas.replace('-', '').toLowerCase()}`).rate,
    ).toBe(gwp100);
});

test("each fuel's properties are those of one published fuel, and Australia's contents are those of its factors", () => {
  const rows = table('more/fuel-properties');
  const names = { ...DESNZ_ROWS, biodiesel: 'Biodiesel (ME)', hvo: 'Biodiesel (BtL or HVO)', biomethane: 'Biomethane' };
  for (const [activity, { net, gross, density }] of FUELS) {
    if (activity === 'acetylene') continue;
    const own = rows.filter((row) => row.activity.toLowerCase() === names[activity].toLowerCase());
    const content = (basis) => only(own, { gas: 'energy_content', basis }).value;
    expect.soft([Number(net), Number(gross)], activity).toEqual([content('net CV'), content('gross CV')]);
    if (density) expect.soft(Number(density), activity).toBe(only(own, { gas: 'density' }).value);
  }
  for (const [name, [unit, mj]] of Object.entries(AUSTRALIAN_CONTENT)) {
    const [activity, variant] = NGA_ROWS[`${name} stationary`];
    const { value } = only(NGA, { edition: 'NGA Factors 2025', activity, variant, gas: 'energy_content' });
    expect.soft(Number(mj), name).toBeCloseTo(unit === 'm3' ? value * 1000 : value, 9);
  }
});
