import { isMonth } from '../close/subject.ts';
import type { Notice } from './notices.ts';

const PLACES: Partial<Record<Notice['kind'], string>> = {
  factor: '/settings/factors',
  'site-list': '/settings/schedule',
  query: '/audit/queries',
  source: '/sources',
};

/** Where in the app a person acts on a notice. */
export function noticePath({ kind, period }: Pick<Notice, 'kind' | 'period'>): string {
  if (!period) return PLACES[kind] ?? '/notices';
  if (!isMonth(period)) return `/years/${period}`;
  return kind === 'missing-data' ? `/send/${period}` : `/periods/${period}`;
}
