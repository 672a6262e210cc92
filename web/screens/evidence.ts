// The screens that show where figures come from: review, trace and documents.
import type { Feature, NavigationEntry } from '../features/feature.ts';

export const EVIDENCE_SCREENS: NonNullable<Feature['routes']> = [];

export const EVIDENCE_NAVIGATION: NavigationEntry[] = [];
