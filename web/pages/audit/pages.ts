import { AuditHome } from './audit.tsx';
import { ChangeLogPage } from './change-log.tsx';
import { QueriesPage } from './queries.tsx';
import { SamplePage } from './sample.tsx';
import { AuditPage } from './subject.tsx';

export const AUDIT_PAGES = [
  { path: '/audit', Component: AuditHome },
  { path: '/audit/queries', Component: QueriesPage },
  { path: '/audit/change-log', Component: ChangeLogPage },
  { path: '/audit/samples/:sample', Component: SamplePage },
  { path: '/audit/:subject', Component: AuditPage },
];
