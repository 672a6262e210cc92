import type { ReactNode } from 'react';
import { EMISSIONS } from '../../../domain/emissions/headline.ts';
import {
  type EnergyUnit,
  energyUnitSchema,
  groupName,
  sharesInWords,
  totalIn,
} from '../../../domain/inventory/amounts.ts';
import { approachName, approachSchema } from '../../../domain/inventory/entities.ts';
import type { Inventory } from '../../../queries/inventory.ts';
import { capitalised, counted, quantity, tonnes } from '../../format.ts';
import {
  Button,
  Card,
  Checkbox,
  Loaded,
  Notice,
  type Option,
  PAGE_SIZE,
  Pager,
  SelectField,
  Stat,
  Table,
} from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { CostCard } from '../periods/cost.tsx';
import { InventoryFrame } from './frame.tsx';
import { energyIn, Groups } from './groups.tsx';

const NARROWED_BY = ['entity', 'country', 'gas', 'activity', 'site', 'meter'] as const;

function Headlines({ inventory, unit }: { inventory: Inventory; unit: EnergyUnit }): ReactNode {
  const { emissions, before, energyKwh, renewablePercent, generatedKwh, calorific } = inventory;
  return (
    <div className="stats">
      <Stat label="Total, location-based" value={tonnes(totalIn(inventory))} unit="t CO₂e">
        {before && `${tonnes(totalIn(before))} a year before`}
      </Stat>
      {EMISSIONS.map(([key, name]) => (
        <Stat key={key} label={name} value={tonnes(emissions[key])} unit="t CO₂e">
          {before && `${tonnes(before.emissions[key])} a year before`}
        </Stat>
      ))}
      {energyKwh && (
        <Stat label={`Energy, ${calorific}`} value={energyIn(energyKwh, unit)} unit={unit}>
          <div>{renewablePercent ?? 0}% renewable</div>
          {generatedKwh && <div>{energyIn(generatedKwh, unit)} generated</div>}
          {before && <div>{energyIn(before.energyKwh, unit)} a year before</div>}
        </Stat>
      )}
    </div>
  );
}

function Controls({ inventory, year, unit }: { inventory: Inventory; year: string; unit: EnergyUnit }): ReactNode {
  const [filters, set] = useFilters();
  const { hasEntities, by, approach, calorific } = inventory;
  const select = (label: string, name: string, value: string, options: Option[]): ReactNode => (
    <SelectField {...{ label, value, options }} onChange={({ target }) => set({ [name]: target.value })} />
  );
  const { months = '', latest } = filters;
  const groupings = [...(hasEntities ? ['entity'] : []), 'site', 'country', 'activity', 'gas', 'meter', 'month'];
  return (
    <div className="inventory-controls no-print">
      {select('Months', 'months', months, [
        ['', 'The whole year'],
        ...[1, 2, 3, 4].map((quarter) => [`${year}-Q${quarter}`, `Quarter ${quarter}`] as const),
        ...(/^\d/.test(months) ? [[months, inventory.name] as const] : []),
      ])}
      {select(
        'Group by',
        'by',
        by,
        groupings.map((each) => [each, capitalised(each)]),
      )}
      {hasEntities &&
        select(
          'Approach',
          'approach',
          approach,
          approachSchema.options.map((each) => [each, capitalised(approachName(each))]),
        )}
      {select('Energy in', 'unit', unit, energyUnitSchema.options)}
      {select('Calorific value', 'calorific', calorific, [
        ['gross', 'Gross'],
        ['net', 'Net'],
      ])}
      <Checkbox
        label="Latest data"
        checked={Boolean(latest)}
        onChange={({ target }) => set({ latest: target.checked })}
      />
    </div>
  );
}

function Narrowed(): ReactNode {
  const [filters, set] = useFilters();
  const chips = NARROWED_BY.filter((name) => filters[name]).map((name) => (
    <Button key={name} small icon="close" title="Show all again" onClick={() => set({ [name]: null, by: name })}>
      {capitalised(name)}: {groupName(name, filters[name] ?? '')}
    </Button>
  ));
  return chips.length > 0 && <div className="row no-print">{chips}</div>;
}

function Cautions({ unapproved, gaps }: Inventory): ReactNode {
  const [, set] = useFilters();
  const count = (
    <Button small onClick={() => set({ latest: true })}>
      Use the latest data
    </Button>
  );
  return (
    <>
      {unapproved.length > 0 && (
        <Notice
          tone="warning"
          title={`This leaves out ${counted(unapproved.length, 'month')} with no approved version`}
          actions={count}
        />
      )}
      {gaps.length > 0 && (
        <Notice tone="warning" title="Gaps in these figures">
          {gaps.join('\n')}
        </Notice>
      )}
    </>
  );
}

const Intensities = ({ intensities, before }: Inventory): ReactNode =>
  intensities.length > 0 && (
    <Card flush title="Intensity" description="Scope 1 and 2, for one unit of each denominator.">
      <Table
        label="Intensity"
        rows={intensities}
        rowKey={({ name }) => name}
        columns={[
          { header: 'Denominator', cell: ({ name, value, unit }) => `${capitalised(name)}: ${quantity(value, unit)}` },
          { header: 'kg CO₂e, location', numeric: true, cell: ({ kgCo2e }) => quantity(kgCo2e) },
          before !== null && {
            header: 'A year before',
            numeric: true,
            cell: (each) => quantity(each.before?.kgCo2e ?? null),
          },
          { header: 'kg CO₂e, market', numeric: true, secondary: true, cell: (each) => quantity(each.marketKgCo2e) },
          { header: 'kWh', numeric: true, secondary: true, cell: ({ energyKwh }) => quantity(energyKwh) },
        ]}
      />
    </Card>
  );

function Year({ year }: { year: string }): ReactNode {
  const [{ year: _, months, unit: written, ...filters }, set] = useFilters();
  const { latest, approach, site, activity } = filters;
  const unit = energyUnitSchema.catch('MWh').parse(written);
  const query = useGet(`/inventory/${months ?? year}`, { ...filters, limit: PAGE_SIZE }, { keep: true });
  return (
    <Loaded query={query}>
      {(inventory) => (
        <div className="stack" aria-busy={query.isPlaceholderData}>
          <Controls {...{ inventory, year, unit }} />
          <Narrowed />
          <div>
            <h2>{inventory.name}</h2>
            <p className="muted">{[inventory.label, inventory.filter].filter(Boolean).join('. ')}</p>
          </div>
          <Cautions {...inventory} />
          <Headlines {...{ inventory, unit }} />
          {totalIn(inventory) && <p className="muted">{sharesInWords(inventory)}</p>}
          <Card flush title={`By ${inventory.by}`} description="In t CO₂e. Open a row to go down to its bills.">
            <Groups {...{ inventory, unit }} />
            <Pager page={inventory.page} offset={filters.offset} onChange={(offset) => set({ offset })} />
          </Card>
          <Intensities {...inventory} />
          {!(filters.entity || filters.country || filters.gas || filters.meter) && (
            <CostCard months={months ?? year} query={{ latest, approach, site, activity }} />
          )}
        </div>
      )}
    </Loaded>
  );
}

export const InventoryPage = (): ReactNode => (
  <InventoryFrame tab="Inventory" description="A year's emissions and energy, beside the year before.">
    {(year) => <Year year={year} />}
  </InventoryFrame>
);
