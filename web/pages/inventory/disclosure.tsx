import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { sectionsOf } from '../../../domain/inventory/disclosures/wording.ts';
import { Button, LinkButton, Loaded, Page, ViewPage } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { PackButton } from '../periods/period-panel.tsx';
import { Restated, SignOffs, VersionTabs } from '../years/year.tsx';
import { YearClose, YearTimeline } from '../years/year-close.tsx';
import { SectionCard } from './sections.tsx';

const TRAIL = [{ to: paths.disclosures(), label: 'Disclosures' }];

function View({ subject, version }: { subject: string; version?: string }): ReactNode {
  const [year = '', profile = ''] = subject.split('@');
  const query = useGet(`/disclosures/${year}/${profile}`, { version });
  const last = useGet(`/disclosures/${year}`).data?.disclosures.find(({ id }) => id === profile)?.version;
  const report = query.data;
  if (!report) {
    return (
      <Page title="Disclosure" trail={TRAIL}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  }
  const actions = (
    <>
      <LinkButton to={paths.inventory({ ...report.inventory, months: report.range })}>Down to the bills</LinkButton>
      {report.approval && <PackButton subject={report.subject} version={report.approval.version} />}
      <Button icon="print" onClick={() => print()}>
        Print
      </Button>
    </>
  );
  return (
    <ViewPage
      view={report}
      title={`${report.name}, ${report.year}`}
      description={[report.organisation, report.title].filter(Boolean).join(': ')}
      trail={TRAIL}
      actions={actions}
    >
      <VersionTabs subject={report.subject} last={last ?? report.approval?.version ?? 0} shown={report.version} />
      {report.view === 'latest' && (
        <div className="no-print">
          <YearClose year={report.subject} />
        </div>
      )}
      <SignOffs {...report} />
      {report.restatement && <Restated {...report.restatement} draft={false} />}
      {sectionsOf(report).map((section) => (
        <SectionCard key={section.title} {...section} />
      ))}
      <div className="no-print">
        <YearTimeline year={report.subject} />
      </div>
    </ViewPage>
  );
}

export function DisclosurePage(): ReactNode {
  const { subject = '' } = useParams();
  const [{ version }] = useFilters();
  return <View key={`${subject} ${version}`} {...{ subject, version }} />;
}
