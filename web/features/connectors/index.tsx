import type { ReactNode } from 'react';
import type { Report } from '../../../reports/report.ts';
import { useMay } from '../../session.ts';
import type { Feature } from '../feature.ts';
import { DestinationsTab } from './destinations.tsx';
import { HandoffCard } from './handoffs.tsx';
import { SourcesPage } from './sources.tsx';
import { RemovalWarning, SourceWarnings } from './warnings.tsx';

function PeriodPanel({ report }: { report: Report }): ReactNode {
  const seesHandoffs = useMay('read-figures', 'all-sites');
  return (
    <>
      {report.view === 'latest' && <SourceWarnings period={report.period} />}
      {seesHandoffs && report.approval && (
        <HandoffCard key={report.period} period={report.period} shown={report.version} />
      )}
    </>
  );
}

export const feature: Feature = {
  routes: [{ path: '/sources', Component: SourcesPage }],
  navigation: [{ to: '/sources', label: 'Sources', icon: 'plug', permission: 'read-evidence', allSites: true }],
  settingsTabs: [
    {
      name: 'destinations',
      label: 'Destinations',
      permission: 'read-settings',
      allSites: true,
      Component: DestinationsTab,
    },
  ],
  PeriodPanel,
  SignOffPanel: ({ report }) => <SourceWarnings period={report.period} />,
  DocumentPanel: RemovalWarning,
};
