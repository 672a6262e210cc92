import type { Notice } from './notices.ts';

const PLACES: Partial<Record<Notice['kind'], string>> = {
  factor: '/settings/factors',
  'site-list': '/settings/schedule',
  query: '/audit/queries',
  source: '/sources',
};

/** Where in the app a person acts on a notice. */
export const noticePath = ({ kind, period }: Pick<Notice, 'kind' | 'period'>): string =>
  period ? `/periods/${period}` : (PLACES[kind] ?? '/notices');
