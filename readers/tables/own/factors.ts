import { type OwnFactor, ownFactorSchema } from '../../../domain/emissions/factor.ts';
import { Faults } from '../../reader.ts';
import { activityIn, checked, USES } from './cells.ts';
import { Columns, type Shape } from './columns.ts';
import type { Table } from './table.ts';

const REQUIRED = ['id', 'version', 'activity', 'region', 'from', 'to', 'unit', 'kg_co2e', 'source'] as const;
const OPTIONAL = ['status', 'owner', 'use', 'meter', 'market', 'renewable_share'] as const;
type Name = (typeof REQUIRED)[number] | (typeof OPTIONAL)[number];

export const FACTORS: Shape<Name> = {
  title: 'factors',
  required: REQUIRED,
  optional: OPTIONAL,
  dates: ['from', 'to'],
  numbers: ['kg_co2e', 'renewable_share'],
};

export function readFactors(table: Table): OwnFactor[] {
  const columns = new Columns(FACTORS, table);
  const faults = new Faults();
  const factors = columns.map(faults, (row) => {
    const text = (name: Name): string => columns.required(name, columns.text(row, name));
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
      market: columns.choice(row, 'market', { supplier: [], residual: [] }),
      renewableShare: columns.number(row, 'renewable_share'),
    });
  });
  faults.throwIfAny();
  return factors;
}
