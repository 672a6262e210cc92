// Several months, such as years of history, closed in one step.
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { MonthsTogether } from '../../../queries/months-together.ts';
import { api } from '../../api.ts';
import { counted, listed, periodName } from '../../format.ts';
import { Card, Loaded, Notice, Page, StatusBadge, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { OwnWorkNotice } from '../audit/own-work.tsx';
import { inTonnes } from './periods.tsx';
import { type Closing, SignOff, type Step, WATCH_MS } from './sign-off.tsx';
import { PERIODS_TRAIL } from './view-tabs.tsx';

type Month = MonthsTogether['months'][number];

const gapNames = ({ gaps }: Month): string[] => [
  ...gaps.meters.map(({ meter, state }) => `${meter} is ${state}`),
  ...gaps.documents.map(({ name }) => `${name} has not been read`),
];

function remarksOn(month: Month): ReactNode {
  const { period, openItems, submission } = month;
  const remarks = [
    listed(gapNames(month)),
    openItems > 0 && counted(openItems, 'open item'),
    Boolean(submission?.warnings) && counted(submission?.warnings ?? 0, 'flagged check'),
    submission?.reason && `${submission.by.name}: ${submission.reason}`,
  ];
  if (!remarks.some(Boolean) && !submission?.overtaken) return null;
  return (
    <>
      {remarks.filter(Boolean).join('; ')}{' '}
      {submission?.overtaken && <Link to={paths.changes(period, { from: 'submitted' })}>Changed since submission</Link>}
    </>
  );
}

const Months = ({ months }: MonthsTogether): ReactNode => (
  <Table<Month>
    label="Months"
    rows={months}
    rowKey={({ period }) => period}
    columns={[
      { header: 'Month', cell: ({ period }) => <Link to={paths.period(period)}>{periodName(period)}</Link> },
      { header: 'Status', cell: (month) => <StatusBadge {...month} /> },
      { header: 'Scope 1, t CO₂e', numeric: true, cell: (month) => inTonnes(month, 'scope1') },
      { header: 'Scope 2, location, t CO₂e', numeric: true, cell: (month) => inTonnes(month, 'scope2Location') },
      { header: 'Gaps and remarks', cell: remarksOn },
    ]}
  />
);

function stepsOf(months: readonly Month[]): Step[] {
  if (months.every(({ status }) => status === 'in-review')) return ['return', 'approve'];
  if (months.every(({ status }) => status === 'approved')) return ['revise'];
  return months.some(({ status }) => status === 'approved') ? [] : ['submit'];
}

function Together({ range, all }: { range: string; all: MonthsTogether }): ReactNode {
  const { name, digest, months } = all;
  const named = (test: (month: Month) => boolean): string =>
    listed(months.filter(test).map(({ period }) => periodName(period)));
  const [asking, empty] = [named(({ openItems }) => openItems > 0), named(({ meters }) => meters === 0)];
  const closing: Closing = {
    name,
    digest,
    version: undefined,
    steps: stepsOf(months),
    obstacle:
      (asking && `The open items of ${asking} must be decided first.`) ||
      (empty && `No meter is in scope in ${empty}.`) ||
      undefined,
    hasGaps: months.some((month) => gapNames(month).length > 0),
    submittedByIds: months.flatMap(({ submission }) => submission?.by.id ?? []),
    caution: months.find(({ caution }) => caution)?.caution ?? null,
    statement: (step) => (
      <>
        <Months {...all} />
        {(step === 'submit' || step === 'approve') && <OwnWorkNotice subject={range} />}
      </>
    ),
    send: (step, body) => api.post(`/months/${range}/${step as Exclude<Step, 'keep'>}`, body),
  };
  return (
    <>
      <Notice title="All of these months, or none" actions={<SignOff closing={closing} />}>
        {closing.steps.length === 0
          ? 'Some of them are approved and some are not. Choose months that can take the same step.'
          : (closing.obstacle ?? 'Each month gets a version of its own.')}
      </Notice>
      <Card flush title="Months" description="Latest available data, in t CO₂e.">
        <Months {...all} />
      </Card>
    </>
  );
}

export function MonthsTogetherPage(): ReactNode {
  const { range = '' } = useParams();
  const query = useGet(`/months/${range}`, {}, { refetchInterval: useMay('review') && WATCH_MS });
  return (
    <Page title={query.data?.name ?? 'Months'} trail={PERIODS_TRAIL}>
      <Loaded query={query}>{(all) => <Together range={range} all={all} />}</Loaded>
    </Page>
  );
}
