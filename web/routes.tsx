import type { ComponentType } from 'react';
import type { IconName } from './kit/icon.tsx';
import { AUDIT_PAGES } from './pages/audit/pages.ts';
import { Coverage } from './pages/coverage/coverage.tsx';
import { DocumentPage } from './pages/documents/document.tsx';
import { Documents } from './pages/documents/documents.tsx';
import { INVENTORY_PAGES } from './pages/inventory/pages.ts';
import { NoticesPage } from './pages/notices/notices.tsx';
import { OverviewPage } from './pages/overview/overview.tsx';
import { SetUp } from './pages/overview/set-up.tsx';
import { Changes } from './pages/periods/changes/changes.tsx';
import { ChecksPage } from './pages/periods/checks.tsx';
import { EstimatesPage } from './pages/periods/estimates.tsx';
import { MonthsTogetherPage } from './pages/periods/months-together.tsx';
import { PeriodPage } from './pages/periods/period.tsx';
import { PeriodList } from './pages/periods/periods.tsx';
import { TracePage } from './pages/periods/trace/trace.tsx';
import { Review } from './pages/review/review.tsx';
import { ContractPage } from './pages/settings/contract.tsx';
import { Settings } from './pages/settings/settings.tsx';
import { SourcesPage } from './pages/sources/sources.tsx';
import { YearPage } from './pages/years/year.tsx';
import { YearList } from './pages/years/years.tsx';
import type { Audience } from './session.ts';

interface NavigationEntry extends Audience {
  to: string;
  label: string;
  icon: IconName;
}

export const PAGES: { path: string; Component: ComponentType }[] = [
  { path: '/', Component: OverviewPage },
  { path: '/set-up', Component: SetUp },
  { path: '/periods', Component: PeriodList },
  { path: '/periods/together/:range', Component: MonthsTogetherPage },
  { path: '/periods/:period', Component: PeriodPage },
  { path: '/periods/:period/changes', Component: Changes },
  { path: '/periods/:period/trace', Component: TracePage },
  { path: '/periods/:period/checks', Component: ChecksPage },
  { path: '/periods/:period/estimates', Component: EstimatesPage },
  { path: '/coverage', Component: Coverage },
  { path: '/review', Component: Review },
  { path: '/documents', Component: Documents },
  { path: '/documents/:sha256', Component: DocumentPage },
  { path: '/years', Component: YearList },
  { path: '/years/:year', Component: YearPage },
  ...INVENTORY_PAGES,
  ...AUDIT_PAGES,
  { path: '/sources', Component: SourcesPage },
  { path: '/notices', Component: NoticesPage },
  { path: '/contracts/:id', Component: ContractPage },
  { path: '/settings/:tab?/*', Component: Settings },
];

export const NAVIGATION: NavigationEntry[] = [
  { to: '/', label: 'Overview', icon: 'chart' },
  { to: '/periods', label: 'Periods', icon: 'calendar' },
  { to: '/coverage', label: 'Coverage', icon: 'grid' },
  { to: '/review', label: 'Review', icon: 'inbox' },
  { to: '/documents', label: 'Documents', icon: 'document', permission: 'read-evidence' },
  { to: '/years', label: 'Years', icon: 'table' },
  { to: '/inventory', label: 'Inventory', icon: 'layers' },
  { to: '/audit', label: 'Audit', icon: 'tasks', permission: 'read-evidence', allSites: true },
  { to: '/sources', label: 'Sources', icon: 'plug', permission: 'read-evidence', allSites: true },
  { to: '/settings', label: 'Settings', icon: 'settings' },
];
