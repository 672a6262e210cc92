// The screens that show where figures come from: review, trace and documents.
import type { Feature, NavigationEntry } from '../features/feature.ts';
import { DocumentPage } from './documents/document.tsx';
import { Documents } from './documents/documents.tsx';
import { Review } from './review/review.tsx';

export const EVIDENCE_SCREENS: NonNullable<Feature['routes']> = [
  { path: '/review', Component: Review },
  { path: '/documents', Component: Documents },
  { path: '/documents/:sha256', Component: DocumentPage },
];

export const EVIDENCE_NAVIGATION: NavigationEntry[] = [
  { to: '/review', label: 'Review', icon: 'inbox' },
  { to: '/documents', label: 'Documents', icon: 'document', permission: 'read-evidence' },
];
