import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { type Query, withQuery } from '../../api.ts';
import { Page, Tabs } from '../../kit/index.ts';

export const auditPath = (subject: string, query?: Query): string => withQuery(`/audit/${subject}`, query);
export const AUDIT_TRAIL = [{ to: '/audit', label: 'Audit' }];

const TABS = { '/audit': 'Years and months', '/audit/queries': 'Queries', '/audit/change-log': 'Change log' };

export function AuditFrame({ description, children }: { description: string; children: ReactNode }): ReactNode {
  const { pathname } = useLocation();
  return (
    <Page title="Audit" description={description}>
      <Tabs label="Audit" tabs={Object.entries(TABS).map(([to, label]) => ({ to, label, current: to === pathname }))} />
      {children}
    </Page>
  );
}
