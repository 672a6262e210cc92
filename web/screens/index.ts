import type { Feature, NavigationEntry } from '../features/feature.ts';
import { EVIDENCE_NAVIGATION, EVIDENCE_SCREENS } from './evidence.ts';
import { Settings } from './settings/settings.tsx';

export const SCREENS: NonNullable<Feature['routes']> = [
  { path: '/', Component: Settings },
  ...EVIDENCE_SCREENS,
  { path: '/settings/:tab?/*', Component: Settings },
];

export const NAVIGATION: NavigationEntry[] = [...EVIDENCE_NAVIGATION];
