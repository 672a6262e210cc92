import type { ReactNode } from 'react';
import { Link, Navigate, useParams } from 'react-router';
import { rangeName } from '../../../domain/close/range.ts';
import type { Restatement } from '../../../domain/close/restatement.ts';
import type { YearReport } from '../../../queries/years.ts';
import { activityLabel, periodName, quantity, signed, tonnes, unitName } from '../../format.ts';
import { Badge, Card, Facts, Loaded, Notice, Page, Table, Tabs, ViewPage } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { KnownSinceNotice } from '../audit/known-since.tsx';
import { Headlines } from '../periods/figures.tsx';
import { Apart, PackButton } from '../periods/period-panel.tsx';
import { inTonnes } from '../periods/periods.tsx';
import { Signed } from '../periods/signatures.tsx';
import { YearClose, YearTimeline } from './year-close.tsx';

const TRAIL = [{ to: '/years', label: 'Years' }];
type Month = YearReport['months'][number];

export function Restated({ restates, figures, note, draft }: Restatement & { draft: boolean }): ReactNode {
  return (
    <Card title={draft ? `Drift since version ${restates}` : `Restates version ${restates}`}>
      <Table
        label="Restated figures"
        rows={figures}
        rowKey={({ name, unit }) => name + unit}
        columns={[
          { header: 'Figure', cell: ({ name, unit }) => `${name}, ${unitName(unit).replace('CO2', 'CO₂')}` },
          { header: 'Old', numeric: true, cell: ({ old }) => quantity(old) },
          { header: 'New', numeric: true, cell: (figure) => quantity(figure.new) },
          { header: 'Difference', numeric: true, cell: ({ difference }) => signed(difference, quantity) },
        ]}
      />
      <h3>{draft ? 'Draft of the restatement note' : 'Restatement note'}</h3>
      {note.split('\n\n').map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Card>
  );
}

function versionOf({ period, version, inApprovedYear, unapprovedKgCo2e }: Month): ReactNode {
  if (!version) return <Badge tone="warning">Not approved: latest data</Badge>;
  return (
    <div className="row">
      Version {version}
      {inApprovedYear && inApprovedYear !== version && (
        <Link to={paths.changes(period, { from: inApprovedYear, to: version })}>Was version {inApprovedYear}</Link>
      )}
      {unapprovedKgCo2e !== '0' && <Link to={paths.changes(period)}>{signed(unapprovedKgCo2e, tonnes)} t since</Link>}
    </div>
  );
}

const Months = ({ months }: YearReport): ReactNode => (
  <Card flush title="Months" description="In t CO₂e.">
    <Table<Month>
      label="Months"
      rows={months}
      rowKey={({ period }) => period}
      columns={[
        {
          header: 'Month',
          cell: ({ period, version }) => <Link to={paths.period(period, { version })}>{periodName(period)}</Link>,
        },
        { header: 'Counts as', cell: versionOf },
        { header: 'Scope 1', numeric: true, cell: (month) => inTonnes(month, 'scope1') },
        { header: 'Scope 2, location', numeric: true, cell: (month) => inTonnes(month, 'scope2Location') },
        {
          header: 'Scope 2, market',
          numeric: true,
          secondary: true,
          cell: (month) => inTonnes(month, 'scope2Market'),
        },
      ]}
    />
  </Card>
);

export const SignOffs = ({ view, approval }: Pick<YearReport, 'view' | 'approval'>): ReactNode =>
  view === 'approved' &&
  approval && (
    <Card title="Sign-off">
      <Facts
        facts={{
          Submitted: <Signed {...approval.submitted} />,
          [approval.selfApproved ? 'Self-approved' : 'Approved']: <Signed {...approval.approved} />,
          Seal: <code>{approval.seal}</code>,
        }}
      />
    </Card>
  );

export function VersionTabs({
  subject,
  last,
  shown,
}: {
  subject: string;
  last: number;
  shown: number | null;
}): ReactNode {
  const tabs = [null, ...Array.from({ length: last }, (_, index) => last - index)].map((each) => ({
    to: paths.year(subject, { version: each }),
    label: each ? `Version ${each}` : 'Latest',
    current: each === shown,
  }));
  return <Tabs label="Views" tabs={tabs} />;
}

function View({ year, version }: { year: string; version?: string }): ReactNode {
  const query = useGet(`/years/${year}`, { version });
  const last = useGet(`/years/${year}`).data?.approval?.version ?? 0;
  const report = query.data;
  if (!report) {
    return (
      <Page title={year} trail={TRAIL}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  }
  const { stretch: subject, view, restatement, approval, filter, totals } = report;
  const actions = approval && <PackButton subject={subject} version={approval.version} />;
  return (
    <ViewPage view={report} title={rangeName(subject)} trail={TRAIL} actions={actions}>
      <VersionTabs subject={year} last={last} shown={report.version} />
      {filter && <Notice>{filter}</Notice>}
      <KnownSinceNotice subject={subject} version={report.version} />
      {view === 'latest' && <YearClose year={subject} />}
      <SignOffs {...report} />
      <Headlines report={report} />
      {restatement && <Restated {...restatement} draft={view === 'latest'} />}
      <Months {...report} />
      <Card title="Consumption">
        <Facts
          facts={Object.fromEntries(
            totals.map((each) => [`${activityLabel(each.activity)}, ${unitName(each.unit)}`, quantity(each.quantity)]),
          )}
        />
      </Card>
      <Apart {...report} />
      <YearTimeline year={subject} />
    </ViewPage>
  );
}

export function YearPage(): ReactNode {
  const { year = '' } = useParams();
  const [{ version }] = useFilters();
  // Notices about a disclosure lead here.
  if (year.includes('@')) return <Navigate replace to={paths.year(year, { version })} />;
  return <View key={`${year} ${version}`} year={year} version={version} />;
}
