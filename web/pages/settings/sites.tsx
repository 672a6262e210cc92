import { type ReactNode, useState } from 'react';
import { Card, Loaded, PAGE_SIZE, Pager, Table } from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { RenameButton } from './renaming.tsx';

/** The search of the meters above narrows this list too. */
export function SiteList(): ReactNode {
  const [{ search }] = useFilters();
  const [place, setPlace] = useState({ search, offset: 0 });
  const offset = place.search === search ? place.offset : 0;
  const query = useGet('/sites', { search, offset, limit: PAGE_SIZE }, { keep: true });
  const owns = useMay('own', 'all-sites');
  if (query.data?.page.total === 0) return null;
  return (
    <Card flush title="Sites" description="A site is made by naming it on a meter.">
      <Loaded query={query}>
        {({ sites, page }) => (
          <>
            <Table
              label="List of sites"
              rows={sites}
              rowKey={({ site }) => site}
              columns={[
                { header: 'Site', cell: ({ site }) => site },
                { header: 'Region', cell: ({ regions }) => regions.join(', ') },
                { header: 'Meters', numeric: true, cell: ({ meters }) => meters },
                owns && { header: 'Actions', actions: true, cell: ({ site }) => <RenameButton site={site} /> },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => setPlace({ search, offset: next })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
