import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Trend } from '../../../domain/inventory/trend.ts';
import type { Overview } from '../../../queries/overview.ts';
import { periodName, tonnes } from '../../format.ts';
import { Card, type Column, StatusBadge, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters } from '../../queries.ts';
import { ChangesLink } from '../periods/periods.tsx';

type Row = Overview['months'][number] & { index: number };

function figure(point: Trend['months'][number]['lastYear'] | undefined): ReactNode {
  const value = point?.value ?? null;
  const notes = [value && !point?.complete && 'incomplete', point?.provisional && 'provisional'].filter(Boolean);
  return (
    <>
      {tonnes(value)}
      <small>{notes.join(', ')}</small>
    </>
  );
}

export function Months({ months, emissions }: Overview): ReactNode {
  const [{ site, activity }] = useFilters();
  const rows = months.map((month, index) => ({ ...month, index })).filter(({ due }) => due);
  if (rows.length === 0) return null;
  const scope = (header: string, trend: Trend): Column<Row> => ({
    header,
    numeric: true,
    secondary: true,
    cell: ({ index }) => tonnes(trend.months[index]?.value ?? null),
  });
  const total = emissions.total.months;
  return (
    <Card title="Month by month" description="t CO₂e, with Scope 2 location-based" flush>
      <Table<Row>
        label="Month by month"
        rows={rows}
        rowKey={({ period }) => period}
        columns={[
          {
            header: 'Month',
            cell: ({ period }) => <Link to={paths.period(period, { site, activity })}>{periodName(period)}</Link>,
          },
          {
            header: 'Status',
            cell: (row) => (
              <div className="row">
                <StatusBadge {...row} />
                <ChangesLink {...row} />
              </div>
            ),
          },
          { header: 'Coverage', secondary: true, cell: ({ coverage }) => coverage },
          scope('Scope 1', emissions.scope1),
          scope('Scope 2', emissions.scope2Location),
          { header: 'Total', numeric: true, cell: ({ index }) => figure(total[index]) },
          { header: 'Last year', numeric: true, secondary: true, cell: ({ index }) => figure(total[index]?.lastYear) },
        ]}
      />
    </Card>
  );
}
