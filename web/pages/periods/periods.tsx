import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Periods } from '../../../queries/periods.ts';
import { periodName, tonnes } from '../../format.ts';
import {
  Card,
  Empty,
  FormButton,
  LinkButton,
  Loaded,
  Page,
  Pager,
  SelectField,
  StatusBadge,
  Table,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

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

function RangeFields(): ReactNode {
  return (
    <Loaded query={useGet('/periods', { limit: 120 })}>
      {({ periods }) => {
        const options = periods.map(({ period }) => [period, periodName(period)] as const);
        const open = periods.filter(({ status }) => status !== 'approved');
        return (
          <>
            <SelectField label="First month" name="from" options={options} defaultValue={open.at(-1)?.period} />
            <SelectField label="Last month" name="to" options={options} defaultValue={open[0]?.period} />
          </>
        );
      }}
    </Loaded>
  );
}

function ChooseRange(): ReactNode {
  const navigate = useNavigate();
  return (
    <FormButton
      label="Close several months"
      title="Close several months"
      description="Submit, approve or revise a range of months in one step."
      submit="Show these months"
      onSubmit={async ({ from, to }) => navigate(paths.months([from, to].sort().join('..')))}
    >
      <RangeFields />
    </FormButton>
  );
}

export function PeriodList(): ReactNode {
  const reviews = useMay('review', 'all-sites');
  const [{ offset }, set] = useFilters();
  const query = useGet('/periods', { offset, limit: MONTHS_SHOWN }, { keep: true });
  const empty = (
    <Empty icon="calendar" title="No month to close yet" action={<LinkButton to="/">Go to the overview</LinkButton>}>
      A month appears here once it has data, or has ended with a meter in scope.
    </Empty>
  );
  return (
    <Page
      title="Periods"
      description="Latest available data, in t CO₂e. Open a month for its approved versions."
      actions={reviews && <ChooseRange />}
    >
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
