// The audit of one month, quarter or year.
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { Card, Loaded, Notice, Page, Tabs } from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { PackButton } from '../periods/period-panel.tsx';
import { Completeness, CutOff } from './completeness.tsx';
import { AUDIT_TRAIL, auditPath } from './frame.tsx';
import { KnownSince } from './known-since.tsx';
import { OwnWorkList } from './own-work.tsx';
import { Queries, RaiseQuery } from './queries.tsx';
import { Samples } from './samples.tsx';

const TABS = {
  '': 'Since approval',
  samples: 'Samples',
  queries: 'Queries',
  'cut-off': 'Cut-off',
  completeness: 'Completeness',
};

export function AuditPage(): ReactNode {
  const { subject = '' } = useParams();
  const [{ version, tab = '' }] = useFilters();
  const query = useGet(`/audit/${subject}`, { version });
  const shown = query.data?.version;
  const actions = (
    <>
      <RaiseQuery subject={subject} />
      {shown && <PackButton subject={subject} version={shown} />}
    </>
  );
  return (
    <Page title={query.data?.name ?? 'Audit'} description={query.data?.label} trail={AUDIT_TRAIL} actions={actions}>
      <Tabs
        label="The audit"
        tabs={Object.entries(TABS).map(([name, label]) => ({
          to: auditPath(subject, { version, tab: name }),
          label,
          current: name === tab,
        }))}
      />
      <Loaded query={query}>
        {(audited) => (
          <>
            {!audited.seal && (
              <Notice tone="warning">It is not approved yet. These lists cover those of its months that are.</Notice>
            )}
            {tab === '' && <KnownSince subject={subject} version={version} />}
            {tab === '' && audited.ownWork.length > 0 && (
              <Card
                title="The approver’s own work"
                description="What the person who approved these figures did to them."
              >
                <OwnWorkList work={audited.ownWork} />
              </Card>
            )}
            {tab === 'samples' && <Samples audited={audited} />}
            {tab === 'queries' && <Queries subject={subject} />}
            {tab === 'cut-off' && <CutOff audited={audited} />}
            {tab === 'completeness' && <Completeness subject={subject} />}
            {audited.seal && (
              <p className="muted">
                Seal <code className="audit-hash">{audited.seal}</code>
              </p>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
