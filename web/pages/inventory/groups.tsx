// The inventory's table. Each row opens the next level down, and the last level opens the bills.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { type EnergyUnit, groupName, inEnergyUnit, totalIn } from '../../../domain/inventory/amounts.ts';
import type { Grouping } from '../../../domain/inventory/inventory.ts';
import type { Inventory } from '../../../queries/inventory.ts';
import { capitalised, fixed, quantity, tonnes, UNKNOWN } from '../../format.ts';
import { type Column, Empty, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters } from '../../queries.ts';

type Group = Inventory['groups'][number] & { total?: true };

const BELOW: Record<Exclude<Grouping, 'month'>, Grouping> = {
  entity: 'site',
  country: 'site',
  activity: 'site',
  gas: 'activity',
  site: 'meter',
  meter: 'month',
};

export const energyIn = (kWh: string | null, unit: EnergyUnit): string =>
  fixed(kWh && inEnergyUnit(kWh, unit), unit === 'kWh' ? 0 : 1);

export function Groups({ inventory, unit }: { inventory: Inventory; unit: EnergyUnit }): ReactNode {
  const [filters] = useFilters();
  const { by, groups, months, before } = inventory;
  const linkOf = (name: string): string => {
    const narrowed = { ...filters, offset: null };
    if (by !== 'month') return paths.inventory({ ...narrowed, [by]: name, by: BELOW[by] });
    if (!filters.meter) return paths.inventory({ ...narrowed, months: name, by: 'meter' });
    return paths.trace(name, filters.meter, { version: months.find(({ period }) => period === name)?.version });
  };
  const figure = (header: string, show: (group: Group) => string, secondary = false): Column<Group> => ({
    header,
    numeric: true,
    secondary,
    cell: (group) => (group.total ? <strong>{show(group)}</strong> : show(group)),
  });
  const name = ({ name, total, complete, estimatedPercent }: Group): ReactNode => (
    <>
      {total ? <strong>Total</strong> : <Link to={linkOf(name)}>{groupName(by, name)}</Link>}
      <small>
        {[!complete && 'incomplete', Number(estimatedPercent) > 0 && `${estimatedPercent}% estimated`]
          .filter(Boolean)
          .join(', ')}
      </small>
    </>
  );
  const hasEnergy = by !== 'gas' && !filters.gas;
  return (
    <Table<Group>
      label={`By ${by}`}
      rows={groups.length > 0 ? [...groups, { ...inventory, name: '', total: true }] : []}
      rowKey={(group) => group.name}
      empty={<Empty icon="table" title="Nothing counts in these months" />}
      columns={[
        { header: capitalised(by), cell: name },
        figure('Scope 1', ({ emissions }) => tonnes(emissions.scope1)),
        figure('Scope 2, location', ({ emissions }) => tonnes(emissions.scope2Location)),
        figure('Scope 2, market', ({ emissions }) => tonnes(emissions.scope2Market), true),
        figure('Total', (group) => tonnes(totalIn(group))),
        before !== null && figure('A year before', (group) => tonnes(group.before && totalIn(group.before)), true),
        hasEnergy && figure(`Energy, ${unit}`, ({ energyKwh }) => energyIn(energyKwh, unit), true),
        hasEnergy &&
          figure('Renewable', ({ renewablePercent: share }) => (share ? `${quantity(share)}%` : UNKNOWN), true),
      ]}
    />
  );
}
