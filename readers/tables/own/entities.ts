import { type Terms, termsSchema } from '../../../domain/inventory/entities.ts';
import { Faults } from '../../reader.ts';
import { checked } from './cells.ts';
import { Columns, type Shape } from './columns.ts';
import { percentagesIn } from './percentages.ts';
import { YES_OR_NO } from './scope.ts';
import type { Table } from './table.ts';

const REQUIRED = ['entity', 'category', 'interest', 'operated'] as const;
const OPTIONAL = ['held_through', 'from', 'to'] as const;
type Name = (typeof REQUIRED)[number] | (typeof OPTIONAL)[number];

export const ENTITIES: Shape<Name> = {
  title: 'group entities',
  required: REQUIRED,
  optional: OPTIONAL,
  dates: ['from', 'to'],
  numbers: [],
};

const CATEGORIES = {
  subsidiary: [],
  joint: ['joint venture', 'joint operation', 'jointly controlled', 'jv'],
  associate: [],
  investment: ['fixed asset investment'],
};

export function readEntities(table: Table): Terms[] {
  const columns = new Columns(ENTITIES, table);
  const faults = new Faults();
  const [stranger] = columns.ignored.filter((heading) =>
    /parent|held|owner|acqui|bought|sold|start|end|date/i.test(heading),
  );
  if (stranger)
    faults.add(`The column "${stranger}" would be ignored. Call it held_through, from or to, or remove it.`);
  const interestOf = percentagesIn(columns, table, 'interest');
  const entities = columns.map(faults, (row) =>
    checked(termsSchema, {
      entity: columns.required('entity', columns.text(row, 'entity')),
      category: columns.required('category', columns.choice(row, 'category', CATEGORIES)),
      interest: columns.required('interest', interestOf(row)),
      operated: columns.required('operated', columns.choice(row, 'operated', YES_OR_NO)) === 'yes',
      heldThrough: columns.text(row, 'held_through'),
      from: columns.day(row, 'from'),
      to: columns.day(row, 'to'),
    }),
  );
  faults.throwIfAny();
  return entities;
}
