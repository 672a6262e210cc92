// From one meter's figure to its records, and from each to its conversion, factor and original.

import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { periodSchema } from '../../../../domain/shared/days.ts';
import { BASIS_NAMES } from '../../../../domain/shared/terms.ts';
import type { Trace } from '../../../../queries/trace.ts';
import { activityLabel, capitalised, fixed, kilograms, periodName, quantity } from '../../../format.ts';
import {
  Card,
  Empty,
  LinkButton,
  Loaded,
  meaningOf,
  Notice,
  Page,
  Pager,
  Stat,
  StateLabel,
  Table,
  ViewPage,
} from '../../../kit/index.ts';
import { paths } from '../../../paths.ts';
import { useFilters, useGet } from '../../../queries.ts';
import { RaiseQuery } from '../../audit/queries.tsx';
import { consumedBy, emissionsCaveat } from '../meters.tsx';
import { RecordCard } from './record.tsx';
import './trace.css';

const SHOWN = 10;

function Figure({ meter }: Trace): ReactNode {
  const exported = meter.fedIn.map((each) => quantity(each.quantity, each.unit)).join(' and ');
  return (
    <div className="stats">
      <Stat label="State" value={<StateLabel state={meter.state} />}>
        {meaningOf(meter.state)}
      </Stat>
      <Stat label="Consumed" value={consumedBy(meter)}>
        {exported && `${exported} was fed to the grid, and is not netted.`}
      </Stat>
      <Stat label="Emissions" value={fixed(meter.kgCo2e, 1)} unit={meter.kgCo2e ? 'kg CO₂e' : undefined}>
        {emissionsCaveat(meter)}
      </Stat>
    </div>
  );
}

const Market = ({ market, meter }: Trace): ReactNode =>
  market.length > 0 && (
    <Card flush title="Market-based Scope 2" description={kilograms(meter.marketKgCo2e)}>
      <Table
        label="Market-based Scope 2"
        rows={market}
        rowKey={(_, index) => index}
        columns={[
          { header: 'Basis', cell: ({ basis }) => capitalised(BASIS_NAMES[basis]) },
          {
            header: 'Factor',
            secondary: true,
            cell: ({ factor }) => factor && `${factor.id}, version ${factor.version}`,
          },
          { header: 'Quantity', numeric: true, cell: (part) => quantity(part.quantity, 'kWh') },
          { header: 'kg CO₂e', numeric: true, cell: ({ kgCo2e }) => fixed(kgCo2e, 1) },
        ]}
      />
    </Card>
  );

function View({ period, meter, version }: { period: string; meter: string; version?: string }): ReactNode {
  const [{ offset, record }, set] = useFilters();
  const query = useGet(`/periods/${period}/trace`, { meter, version, offset, limit: SHOWN }, { keep: true });
  const month = periodSchema.safeParse(period).success ? periodName(period) : period;
  const trail = [
    { to: '/periods', label: 'Periods' },
    { to: paths.period(period, { version }), label: month },
  ];
  if (!query.data) {
    return (
      <Page title={meter || 'Trace'} trail={trail}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  }
  const { meter: row, records, page } = query.data;
  const inView = records.find(({ id }) => String(id) === record) ?? records[0];
  const fill = !version && <LinkButton to={paths.coverage({ to: period, search: meter })}>Add data</LinkButton>;
  return (
    <ViewPage
      view={query.data}
      title={row.meter}
      description={`${activityLabel(row.activity)} at ${row.site}`}
      trail={trail}
      actions={<RaiseQuery subject={period} meter={row.meter} />}
    >
      <Loaded query={query}>
        {(trace) => (
          <>
            <Figure {...trace} />
            {row.part && (
              <Notice title="The figures above are our part, and the records below the whole meter's">
                {row.part}
              </Notice>
            )}
            {records.length === 0 && (
              <Card>
                <Empty icon="document" title={`No record for ${month}`} action={fill} />
              </Card>
            )}
            {records.map((each) => (
              <RecordCard
                key={each.id}
                record={each}
                period={period}
                final={Boolean(version)}
                inView={each === inView}
                onView={() => set({ record: each.id, offset })}
              />
            ))}
            <Pager page={page} offset={offset} limit={SHOWN} onChange={(next) => set({ offset: next })} />
            <Market {...trace} />
          </>
        )}
      </Loaded>
    </ViewPage>
  );
}

export function TracePage(): ReactNode {
  const { period = '' } = useParams();
  const [{ meter = '', version }] = useFilters();
  // Keyed, so that one view's figures never stay on screen while another's load.
  return <View key={[period, meter, version].join()} {...{ period, meter, version }} />;
}
