import type { ReactNode } from 'react';
import type { Report } from '../../../reports/report.ts';
import type { Feature } from '../feature.ts';
import { Certificates } from './certificates.tsx';
import { ChecksPage } from './checks.tsx';
import { DataCheck } from './data-check.tsx';
import { EstimateByMethod, EstimatesPage } from './estimates.tsx';
import { FactTables } from './fact-tables.tsx';
import { Factors } from './factors.tsx';
import { Apart, TakeAway } from './period-panel.tsx';
import { YearPage } from './year.tsx';
import { YearList } from './years.tsx';

const PeriodPanel = ({ report }: { report: Report }): ReactNode => (
  <>
    <Apart {...report} />
    <TakeAway report={report} />
  </>
);

const Data = (): ReactNode => (
  <>
    <FactTables />
    <DataCheck />
  </>
);

export const feature: Feature = {
  routes: [
    { path: '/years', Component: YearList },
    { path: '/years/:year', Component: YearPage },
    { path: '/periods/:period/checks', Component: ChecksPage },
    { path: '/periods/:period/estimates', Component: EstimatesPage },
  ],
  navigation: [{ to: '/years', label: 'Years', icon: 'table' }],
  settingsTabs: [
    { name: 'factors', label: 'Factors', Component: Factors },
    { name: 'certificates', label: 'Certificates', Component: Certificates },
    { name: 'data', label: 'Data', Component: Data },
  ],
  PeriodPanel,
  CellActions: EstimateByMethod,
};
