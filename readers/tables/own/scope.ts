import { type Alias, type MeterChange, meterChangeSchema } from '../../../domain/meters/meter.ts';
import { Faults } from '../../reader.ts';
import { activityIn, checked, USES } from './cells.ts';
import { Columns, type Shape } from './columns.ts';
import { percentagesIn } from './percentages.ts';
import type { Table } from './table.ts';

const REQUIRED = ['site', 'region', 'meter', 'activity', 'from'] as const;
const OPTIONAL = [
  'to',
  'account',
  'aliases',
  'owner',
  'time_zone',
  'use',
  'occasional',
  'entity',
  'share',
  'parent',
  'whose',
] as const;
type Name = (typeof REQUIRED)[number] | (typeof OPTIONAL)[number];

export const SCOPE: Shape<Name> = {
  title: 'scope',
  required: REQUIRED,
  optional: OPTIONAL,
  dates: ['from', 'to'],
  numbers: [],
};

export const YES_OR_NO = { yes: ['y', 'true', '1', 'x'], no: ['n', 'false', '0'] };

/** "301108936; OLD-7@..2025-06-30": names, each with the days on which it holds if it does not always. */
function aliasesIn(text = ''): Alias[] {
  return text
    .split(/[;|,]/)
    .map((alias) => alias.trim())
    .filter(Boolean)
    .map((alias) => {
      const [, name = alias, from, to] = /^(.+?) ?@ ?([\d-]*)\.\.([\d-]*)$/.exec(alias) ?? [];
      return { name, from: from || undefined, to: to || undefined };
    });
}

export function readScope(table: Table): MeterChange[] {
  const columns = new Columns(SCOPE, table);
  const faults = new Faults();
  // An empty cell clears a detail. A column that is left out leaves it as it is.
  const given = <T>(name: Name, value: T): T | undefined => (columns.has(name) ? value : undefined);
  const shareOf = percentagesIn(columns, table, 'share');
  const meters = columns.map(faults, (row) =>
    checked(meterChangeSchema, {
      site: columns.required('site', columns.text(row, 'site')),
      region: columns.required('region', columns.text(row, 'region')).toUpperCase(),
      meter: columns.required('meter', columns.identifier(row, 'meter')),
      activity: columns.required('activity', activityIn(columns, row)),
      from: columns.required('from', columns.day(row, 'from')),
      to: given('to', columns.day(row, 'to') ?? null),
      account: given('account', columns.identifier(row, 'account') ?? null),
      aliases: given('aliases', aliasesIn(columns.identifier(row, 'aliases'))),
      owner: given('owner', columns.text(row, 'owner') ?? null),
      timeZone: given('time_zone', columns.text(row, 'time_zone') ?? null),
      use: given('use', columns.choice(row, 'use', USES) ?? 'stationary'),
      occasional: given('occasional', columns.choice(row, 'occasional', YES_OR_NO) === 'yes'),
      entity: given('entity', columns.text(row, 'entity') ?? null),
      share: given('share', shareOf(row) ?? null),
      parent: given('parent', columns.identifier(row, 'parent') ?? null),
      whose: given('whose', columns.choice(row, 'whose', { ours: ['own'], tenant: ['tenants'] }) ?? null),
    }),
  );
  faults.throwIfAny();
  return meters;
}
