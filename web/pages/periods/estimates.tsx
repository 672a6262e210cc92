// Fills a month's gaps by an agreed method, and shows how past estimates fared.

import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { isMetered } from '../../../domain/meters/activity.ts';
import { ESTIMATE_NAMES } from '../../../domain/shared/terms.ts';
import type { Proposal } from '../../../queries/estimates.ts';
import type { Report } from '../../../queries/report.ts';
import { api } from '../../api.ts';
import { capitalised, counted, periodName, quantity, signed, spanName } from '../../format.ts';
import {
  Card,
  Empty,
  Form,
  LinkButton,
  Loaded,
  Notice,
  PAGE_SIZE,
  Page,
  Pager,
  ReasonField,
  SelectField,
  Table,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { More } from './readiness.tsx';

const METHODS = (['recent-average', 'last-year'] as const).map(
  (each) => [each, capitalised(ESTIMATE_NAMES[each])] as const,
);

interface CellProps {
  period: string;
  meter: Report['meters'][number];
  /** Closes the cell's dialog. */
  onDone(): void;
}

export const EstimateByMethod = ({ period, meter: { meter, activity, state } }: CellProps): ReactNode =>
  useMay('review') &&
  isMetered(activity) &&
  (state === 'missing' || state === 'partial') && (
    <LinkButton to={paths.estimates(period, { meter })}>Estimate from history</LinkButton>
  );

function Proposed({ period, method, records, left, meter }: Proposal & { meter?: string }): ReactNode {
  const navigate = useNavigate();
  const reviews = useMay('review');
  return (
    <>
      <Table
        label="Proposed estimates"
        rows={records.slice(0, PAGE_SIZE)}
        rowKey={(_, index) => index}
        empty={<Empty icon="done" title="There is no gap that this method can fill" />}
        columns={[
          { header: 'Meter', cell: (record) => record.meter },
          { header: 'Days', cell: (record) => spanName(record) },
          { header: 'Working', secondary: true, cell: ({ working }) => working },
          { header: 'Estimate', numeric: true, cell: (record) => quantity(record.quantity, record.unit) },
        ]}
      />
      {records.length > PAGE_SIZE && (
        <p className="muted">These are the first of {counted(records.length, 'estimate')}.</p>
      )}
      {left.length > 0 && (
        <Notice tone="warning" title={`${counted(left.length, 'gap')} would stay`}>
          <ul className="plain">
            {left.slice(0, 10).map((gap) => (
              <li key={gap.meter}>
                {gap.meter}: {gap.obstacle}
              </li>
            ))}
            <More total={left.length} shown={10} />
          </ul>
        </Notice>
      )}
      {reviews && records.length > 0 && (
        <Form
          submit={`Add ${counted(records.length, 'estimate')}`}
          done="The gaps are estimated."
          onSubmit={({ reason }) => api.post(`/periods/${period}/estimates`, { method, meter, reason })}
          onDone={() => navigate(paths.period(period))}
        >
          <ReasonField />
        </Form>
      )}
    </>
  );
}

function TrackRecord(): ReactNode {
  const [{ offset }, set] = useFilters();
  const query = useGet('/estimates', { offset, limit: PAGE_SIZE }, { keep: true });
  const { meanError, bias = null } = query.data ?? {};
  const summary =
    meanError && `They were off by ${meanError}% on average, or ${signed(bias, quantity)}% with the signs.`;
  return (
    <Card flush title="Past estimates against what replaced them" description={summary}>
      <Loaded query={query}>
        {({ outcomes, page }) => (
          <>
            <Table
              label="Past estimates"
              rows={outcomes}
              rowKey={(_, index) => index}
              empty={<Empty icon="clock" title="No estimate has been replaced yet" />}
              columns={[
                { header: 'Meter', cell: ({ period, meter }) => <Link to={paths.trace(period, meter)}>{meter}</Link> },
                { header: 'Days', cell: (outcome) => spanName(outcome) },
                { header: 'Method', secondary: true, cell: ({ how }) => capitalised(how) },
                {
                  header: 'Estimated',
                  numeric: true,
                  secondary: true,
                  cell: ({ estimated, unit }) => quantity(estimated, unit),
                },
                {
                  header: 'Actual',
                  numeric: true,
                  secondary: true,
                  cell: ({ actual, unit }) => quantity(actual, unit),
                },
                { header: 'Off by', numeric: true, cell: ({ percent }) => percent && `${signed(percent, quantity)}%` },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function EstimatesPage(): ReactNode {
  const { period = '' } = useParams();
  const [{ meter, method: chosen }, set] = useFilters();
  const policies = useGet('/policies');
  const agreed = policies.data?.policies.find(({ name, value }) => name === 'estimate-gaps' && value !== 'never');
  const method = chosen ?? agreed?.value ?? 'recent-average';
  const query = useGet(`/periods/${period}/estimates`, { method, meter }, { enabled: !policies.isPending });
  return (
    <Page
      title="Estimates"
      description="An estimate counts until an actual figure covers its days."
      trail={[{ to: paths.period(period), label: periodName(period) }]}
    >
      <Card
        title={meter ? `The gap at ${meter}` : `Gaps in ${periodName(period)}`}
        actions={
          <SelectField
            bare
            label="Method"
            options={METHODS}
            value={method}
            onChange={({ target }) => set({ method: target.value })}
          />
        }
      >
        <Loaded query={query}>{(proposal) => <Proposed {...proposal} meter={meter} />}</Loaded>
      </Card>
      <TrackRecord />
    </Page>
  );
}
