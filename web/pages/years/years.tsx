import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Years } from '../../../queries/years.ts';
import { Card, Empty, Loaded, Page, StatusBadge, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';

type Row = Years['years'][number];

function nameOf({ stretch, name, short }: Row): ReactNode {
  const link = <Link to={paths.year(stretch)}>{name}</Link>;
  return short?.includes('-Q') ? link : <strong>{link}</strong>;
}

export const YearList = (): ReactNode => (
  <Page title="Years and quarters" description="Each is made of approved months, and is approved in its own right.">
    <Card flush>
      <Loaded query={useGet('/years')}>
        {({ years }) => (
          <Table<Row>
            label="Years and quarters"
            rows={years}
            rowKey={({ stretch }) => stretch}
            empty={<Empty icon="calendar" title="No year has data yet" />}
            columns={[
              { header: 'Year or quarter', cell: nameOf },
              { header: 'Short name', secondary: true, cell: ({ short }) => short },
              { header: 'Status', cell: (row) => <StatusBadge {...row} moved={false} kept={false} /> },
              {
                header: 'Months approved',
                numeric: true,
                cell: ({ approvedMonths, months }) => `${approvedMonths} of ${months}`,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  </Page>
);
