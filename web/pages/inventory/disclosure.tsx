import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { sectionsOf } from '../../../domain/inventory/disclosures/wording.ts';
import { Button, LinkButton, Loaded, Page, ViewPage } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { SectionCard } from './sections.tsx';

const TRAIL = [{ to: paths.disclosures(), label: 'Disclosures' }];

function View({ subject }: { subject: string }): ReactNode {
  const [year = '', profile = ''] = subject.split('@');
  const query = useGet(`/disclosures/${year}/${profile}`);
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
      {sectionsOf(report).map((section) => (
        <SectionCard key={section.title} {...section} />
      ))}
    </ViewPage>
  );
}

export function DisclosurePage(): ReactNode {
  const { subject = '' } = useParams();
  const [{ version }] = useFilters();
  return <View key={`${subject} ${version}`} subject={subject} />;
}
