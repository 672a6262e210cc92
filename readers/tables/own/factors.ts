import { type OwnFactor, ownFactorSchema } from '../../../domain/emissions/factor.ts';
import { Faults } from '../../reader.ts';
import { activityIn, checked, USES } from './cells.ts';
import { Columns, type Shape } from './columns.ts';
import type { Table } from './table.ts';

const REQUIRED = ['id', 'version', 'activity', 'region', 'from', 'to', 'unit', 'kg_co2e', 'source'] as const;
const OPTIONAL = [
  'status',
  'owner',
  'use',
  'meter',
  'market',
  'renewable_share',
  'co2',
  'ch4',
  'n2o',
  'biogenic_co2',
  'calorific_value',
] as const;
type Name = (typeof REQUIRED)[number] | (typeof OPTIONAL)[number];

export const FACTORS: Shape<Name> = {
  title: 'factors',
  required: REQUIRED,
  optional: OPTIONAL,
  dates: ['from', 'to'],
  numbers: ['kg_co2e', 'renewable_share', 'co2', 'ch4', 'n2o', 'biogenic_co2'],
};

export function readFactors(table: Table): OwnFactor[] {
  const columns = new Columns(FACTORS, table);
  const faults = new Faults();
  const factors = columns.map(faults, (row) => {
    const text = (name: Name): string => columns.required(name, columns.text(row, name));
    const [co2, ch4, n2o] = (['co2', 'ch4', 'n2o'] as const).map((gas) => columns.number(row, gas));
    return checked(ownFactorSchema, {
      id: text('id'),
      version: Number(columns.required('version', columns.number(row, 'version'))),
      activity: columns.required('activity', activityIn(columns, row)),
      region: text('region').toUpperCase(),
      use: columns.choice(row, 'use', USES),
      from: columns.required('from', columns.day(row, 'from')),
      to: columns.required('to', columns.day(row, 'to')),
      unit: text('unit'),
      kgCo2e: columns.required('kg_co2e', columns.number(row, 'kg_co2e')),
      source: text('source'),
      status: columns.choice(row, 'status', { final: [], provisional: [] }) ?? 'final',
      owner: columns.text(row, 'owner'),
      meter: columns.identifier(row, 'meter'),
      market: columns.choice(row, 'market', { supplier: [], residual: [], 'green-power': [] }),
      renewableShare: columns.number(row, 'renewable_share'),
      gases: (co2 ?? ch4 ?? n2o) && { co2: co2 ?? '0', ch4: ch4 ?? '0', n2o: n2o ?? '0' },
      biogenicCo2: columns.number(row, 'biogenic_co2'),
      calorificValue: columns.choice(row, 'calorific_value', { gross: ['gcv', 'hhv'], net: ['ncv', 'lhv'] }),
    });
  });
  faults.throwIfAny();
  return factors;
}
