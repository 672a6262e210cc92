import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Periods } from '../../../queries/periods.ts';
import { periodName, tonnes } from '../../format.ts';
import { Card, Empty, LinkButton, Loaded, Page, Pager, StatusBadge, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';

const MONTHS_SHOWN = 12;
type Row = Periods['periods'][number];

export const ChangesLink = ({ period, moved, version }: Pick<Row, 'period' | 'moved' | 'version'>): ReactNode =>
  (moved || (version ?? 0) > 1) && (
    <Link to={paths.changes(period)} aria-label={`What changed in ${periodName(period)}`}>
      What changed
    </Link>
  );

export const inTonnes = (
  { emissions, provisional }: Pick<Row, 'emissions' | 'provisional'>,
  key: keyof Row['emissions'],
): ReactNode => (
  <>
    {tonnes(emissions[key])}
    {provisional[key] !== null && <small>provisional</small>}
  </>
);

export function PeriodList(): ReactNode {
  const [{ offset }, set] = useFilters();
  const query = useGet('/periods', { offset, limit: MONTHS_SHOWN }, { keep: true });
  const empty = (
    <Empty icon="calendar" title="No month to close yet" action={<LinkButton to="/">Go to the overview</LinkButton>}>
      A month appears here once it has data, or has ended with a meter in scope.
    </Empty>
  );
  return (
    <Page title="Periods" description="Latest available data, in t CO₂e. Open a month for its approved versions.">
      <Card flush>
        <Loaded query={query}>
          {({ periods, page }) => (
            <>
              <Table<Row>
                label="Periods"
                rows={periods}
                rowKey={({ period }) => period}
                empty={empty}
                columns={[
                  {
                    header: 'Month',
                    cell: ({ period }) => <Link to={paths.period(period)}>{periodName(period)}</Link>,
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
                  { header: 'Coverage', secondary: true, cell: ({ coverage }) => coverage.line },
                  { header: 'Scope 1', numeric: true, secondary: true, cell: (row) => inTonnes(row, 'scope1') },
                  {
                    header: 'Scope 2, location',
                    numeric: true,
                    secondary: true,
                    cell: (row) => inTonnes(row, 'scope2Location'),
                  },
                  {
                    header: 'Scope 2, market',
                    numeric: true,
                    secondary: true,
                    cell: (row) => inTonnes(row, 'scope2Market'),
                  },
                ]}
              />
              <Pager page={page} offset={offset} limit={MONTHS_SHOWN} onChange={(next) => set({ offset: next })} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
