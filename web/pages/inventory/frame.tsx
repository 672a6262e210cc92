// What the inventory's pages share: their tabs, and the year that they show.
import './inventory.css';
import type { ReactNode } from 'react';
import { Card, Empty, Loaded, Page, SelectField, Tabs } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

const TABS = [
  ['Inventory', paths.inventory],
  ['Base year and target', paths.baseYear],
  ['Disclosures', paths.disclosures],
] as const;

interface FrameProps {
  tab: (typeof TABS)[number][0];
  description: string;
  children(year: string): ReactNode;
}

/** Opens on the last year whose months are all approved, or failing that on the newest. */
export function InventoryFrame({ tab, description, children }: FrameProps): ReactNode {
  const [{ year: chosen }, set] = useFilters();
  const [query, allSites] = [useGet('/years'), useMay('read-figures', 'all-sites')];
  const years = (query.data?.years ?? []).filter(({ short }) => /^FY\d+$/.test(short ?? ''));
  const year = chosen ?? (years.find(({ approvedMonths }) => approvedMonths === 12) ?? years[0])?.short;
  const picker = year && (
    <SelectField
      bare
      label="Year"
      value={year}
      options={years.map(({ short, name }) => [short ?? '', `${short}: ${name}`] as const)}
      onChange={({ target }) => set({ year: target.value, months: null })}
    />
  );
  const nothing = (
    <Card>
      <Empty icon="table" title="No year has data yet" />
    </Card>
  );
  return (
    <Page title={tab} description={description} actions={picker}>
      {allSites && (
        <Tabs
          label="Inventory"
          tabs={TABS.map(([label, path]) => ({ label, to: path({ year: chosen }), current: label === tab }))}
        />
      )}
      <Loaded query={query}>{() => (year ? children(year) : nothing)}</Loaded>
    </Page>
  );
}
