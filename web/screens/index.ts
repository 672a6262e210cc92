import type { Feature, NavigationEntry } from '../features/feature.ts';
import { Changes } from './changes/changes.tsx';
import { Coverage } from './coverage/coverage.tsx';
import { EVIDENCE_NAVIGATION, EVIDENCE_SCREENS } from './evidence.ts';
import { OverviewPage } from './overview/overview.tsx';
import { PeriodPage } from './period/period.tsx';
import { PeriodList } from './periods.tsx';
import { Settings } from './settings/settings.tsx';

export const SCREENS: NonNullable<Feature['routes']> = [
  { path: '/', Component: OverviewPage },
  { path: '/periods', Component: PeriodList },
  { path: '/periods/:period', Component: PeriodPage },
  { path: '/periods/:period/changes', Component: Changes },
  { path: '/coverage', Component: Coverage },
  ...EVIDENCE_SCREENS,
  { path: '/settings/:tab?/*', Component: Settings },
];

export const NAVIGATION: NavigationEntry[] = [
  { to: '/', label: 'Overview', icon: 'chart' },
  { to: '/periods', label: 'Periods', icon: 'calendar' },
  { to: '/coverage', label: 'Coverage', icon: 'grid' },
  ...EVIDENCE_NAVIGATION,
];
