import type { Feature, NavigationEntry } from '../features/feature.ts';
import { Settings } from './settings/settings.tsx';

export const SCREENS: NonNullable<Feature['routes']> = [
  { path: '/', Component: Settings },
  { path: '/settings/:tab?/*', Component: Settings },
];

export const NAVIGATION: NavigationEntry[] = [];
