// Contracts that come with Closebook. An organisation's own contract with the same id takes the place of one.
import type { ContractVersion } from '../../../domain/contracts/contract.ts';
import { contractFrom } from './yaml.ts';

const PORTFOLIO_MANAGER = `
id: portfolio-manager
title: ENERGY STAR Portfolio Manager meter entries
load:
  dateOrder: month-first
  decimalMark: .
  empty: [Not Available, Not Applicable]
columns:
  Property Name: { type: text, optional: true }
  Portfolio Manager Meter ID: text
  Meter Type: text
  Meter Consumption ID: { type: text, optional: true }
  Start Date: date
  End Date: date
  Delivery Date: { type: date, optional: true }
  Usage/Quantity: number
  Usage Units: text
  Estimation?: { type: text, optional: true }
grain: bill
key: [Portfolio Manager Meter ID, Meter Consumption ID, From, To]
endDates: as-shown
categories: [Property Name, Portfolio Manager Meter ID, Meter Type]
map:
  - name: Leave out water and waste
    exclude:
      where: regexp_matches("Meter Type", '(?i)^(disposed|recycled|composted|donated)|potable|reclaimed|well water|alternative water|water.*(indoor|outdoor)|^other.*(indoor|outdoor)|influent')
  - name: Leave out IT and charging meters, whose energy the main meter has counted
    exclude:
      where: regexp_matches("Meter Type", '(?i)\\b(UPS|PDU|IT Equipment|vehicle charging)\\b')
  - name: Leave out electricity that is made on site
    exclude:
      where: regexp_matches("Meter Type", '(?i)^electric.*(solar|wind)')
  - name: Name the activity
    lookup:
      column: Meter Type
      into: Activity
      values:
        Electric - Grid: electricity
        Electric: electricity
        Natural Gas: natural-gas
        District Steam: steam
        District Hot Water: heat
        District Chilled Water - Electric: cooling
        District Chilled Water - Absorption: cooling
        District Chilled Water - Engine: cooling
        District Chilled Water - Electric-Driven Chiller: cooling
        District Chilled Water - Absorption Chiller using Natural Gas: cooling
        District Chilled Water - Engine-Driven Chiller using Natural Gas: cooling
        District Chilled Water - Other: cooling
        Diesel: diesel
        Propane: lpg
        Fuel Oil (No. 1): heating-oil
        Fuel Oil (No. 2): heating-oil
        Fuel Oil No 1: heating-oil
        Fuel Oil No 2: heating-oil
        Fuel Oil (No. 4): fuel-oil
        Fuel Oil No 4: fuel-oil
        Fuel Oil No 5 or 6: fuel-oil
        Fuel Oil (No. 5 and No. 6): fuel-oil
        Kerosene: kerosene
        Coal (bituminous): coal
        Coal Bituminous: coal
        Coal (anthracite): other-anthracite
        Coal Anthracite: other-anthracite
        Coke: other-coke
        Wood: wood-logs
        Other (Energy): other-energy
        Other: other-energy
  - name: Mark estimates
    lookup: { column: Estimation?, into: Quality, values: { "Yes": estimated, "No": actual } }
  - name: Date a delivery by its day
    derive:
      From: coalesce("Start Date", "Delivery Date")
      To: coalesce("End Date", "Delivery Date")
units:
  kWh (thousand Watt-hours): kWh
  MWh (million Watt-hours): MWh
  kBtu (thousand Btu): kBtu
  MBtu (million Btu): MMBtu
  MBtu/MMBtu (million Btu): MMBtu
  MBtu/MMBtu/Dth (million Btu/dekatherm): MMBtu
  cf (cubic feet): ft3
  ccf (hundred cubic feet): CCF
  kcf (thousand cubic feet): kcf
  MCF (million cubic feet): million ft3
  MCF(million cubic feet): million ft3
  cm (cubic meters): m3
  Kcm (thousand cubic meters): thousand m3
  Lbs. (pounds): lb
  KLbs. (thousand pounds): klb
  MLbs. (million pounds): million lb
  Tonnes (metric): t
  tons: short ton
records:
  meter: Portfolio Manager Meter ID
  activity: Activity
  start: From
  end: To
  quantity: Usage/Quantity
  unit: Usage Units
  quality: Quality
`;

/** A download names an account and one of its services. Only a long service number is a name in its own right. */
const opower = (id: string, title: string, dates: string, rest: string): string => `
id: ${id}
title: ${title}
load:
  above: [Account Number, Service]
  dateOrder: month-first
  decimalMark: .
columns:
  TYPE: text
${dates}
  USAGE: { type: number, also: [IMPORT, CONSUMPTION], unitInHeading: true }
  EXPORT: { type: number, optional: true, unitInHeading: true }
  UNITS: { type: text, optional: true }
  NOTES: { type: text, optional: true }
meterPerFile: true
map:
  - name: Leave out water
    exclude:
      where: lower("TYPE") like '%water%'
  - name: Name the activity, the meter and the unit, and mark estimates
    derive:
      Activity: case when lower("TYPE") like 'electric%' then 'electricity' when lower("TYPE") like '%gas%' then 'natural-gas' else "TYPE" end
      Meter: case when regexp_matches("Service", '\\d{4}') then "Service" when "Service" <> 'Service 1' then "Account Number" || ' ' || "Service" end
      Unit: coalesce("UNITS", "USAGE unit")
      Quality: case when lower("NOTES") like '%estimated%' then 'estimated' end
series:
  - { quantity: USAGE }
  - { quantity: EXPORT, unit: EXPORT unit, direction: { value: fed-in } }
records:
  meter: Meter
  account: Account Number
  activity: Activity
  unit: Unit
  quality: Quality
${rest}
`;

/** The Electricity Authority's format has no header. X is energy that leaves the network, and I energy put into it. */
const EIEP13A = `
id: eiep13a
title: New Zealand EIEP13A consumption
load:
  opensWith: [HDR, ICPCONS]
  headings: [Record type, Authorisation, ICP, Response, NZDT adjustment, Meter serial, Flow, Register, Hours available, Period start, Period end, Read status, Active kWh, Reactive kVArh]
  dateOrder: day-first
  decimalMark: .
columns:
  Record type: text
  ICP: text
  Meter serial: text
  Flow: text
  Register: text
  Hours available: text
  Period start: timestamp
  Period end: timestamp
  Read status: text
  Active kWh: number
grain: interval
clean:
  - name: Leave out the row of descriptions
    exclude: { column: Record type, in: [DES] }
map:
  - name: Keep apart what is fed to the grid
    lookup: { column: Flow, into: Direction, values: { X: consumed, Consumption: consumed, I: fed-in, Generation: fed-in } }
  - name: Mark estimates
    lookup: { column: Read status, into: Quality, values: { RD: actual, ES: estimated } }
  - name: Name the register
    derive:
      Channel: concat_ws(' ', "Meter serial", "Register", "Hours available")
records:
  meter: ICP
  activity: { value: electricity }
  channel: Channel
  direction: Direction
  start: Period start
  end: Period end
  quantity: Active kWh
  unit: { value: kWh }
  quality: Quality
`;

const TEXTS = [
  PORTFOLIO_MANAGER,
  EIEP13A,
  opower(
    'opower-bills',
    'Opower utility download of bills',
    '  START DATE: date\n  END DATE: date',
    '  start: START DATE\n  end: END DATE\ngrain: bill\nkey: [TYPE, START DATE, END DATE]\nendDates: as-shown',
  ),
  opower(
    'opower-intervals',
    'Opower utility download of intervals',
    '  DATE: date\n  START TIME: { type: time, optional: true }\n  END TIME: { type: time, optional: true }',
    '  start: DATE\n  startTime: START TIME\n  endTime: END TIME\ngrain: interval\nstamps: start',
  ),
];

let parsed: ContractVersion[] | undefined;

export function withReadyMade(own: readonly ContractVersion[] = []): ContractVersion[] {
  parsed ??= TEXTS.map((text) => ({ contract: contractFrom(text), version: 0 }));
  return [...own, ...parsed.filter(({ contract }) => !own.some((each) => each.contract.id === contract.id))];
}
