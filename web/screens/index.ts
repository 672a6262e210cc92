import type { Feature, NavigationEntry } from '../features/feature.ts';
import { Changes } from './changes/changes.tsx';
import { Coverage } from './coverage/coverage.tsx';
import { DocumentPage } from './documents/document.tsx';
import { Documents } from './documents/documents.tsx';
import { OverviewPage } from './overview/overview.tsx';
import { PeriodPage } from './period/period.tsx';
import { PeriodList } from './periods.tsx';
import { Review } from './review/review.tsx';
import { SetUp } from './set-up.tsx';
import { Settings } from './settings/settings.tsx';
import { TracePage } from './trace/trace.tsx';

export const SCREENS: NonNullable<Feature['routes']> = [
  { path: '/', Component: OverviewPage },
  { path: '/set-up', Component: SetUp },
  { path: '/periods', Component: PeriodList },
  { path: '/periods/:period', Component: PeriodPage },
  { path: '/periods/:period/changes', Component: Changes },
  { path: '/periods/:period/trace', Component: TracePage },
  { path: '/coverage', Component: Coverage },
  { path: '/review', Component: Review },
  { path: '/documents', Component: Documents },
  { path: '/documents/:sha256', Component: DocumentPage },
  { path: '/settings/:tab?/*', Component: Settings },
];

export const NAVIGATION: NavigationEntry[] = [
  { to: '/', label: 'Overview', icon: 'chart' },
  { to: '/periods', label: 'Periods', icon: 'calendar' },
  { to: '/coverage', label: 'Coverage', icon: 'grid' },
  { to: '/review', label: 'Review', icon: 'inbox' },
  { to: '/documents', label: 'Documents', icon: 'document', permission: 'read-evidence' },
];
