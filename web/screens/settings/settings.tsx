import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import type { SettingsTab } from '../../features/feature.ts';
import { FEATURES } from '../../features/index.tsx';
import { Page, Tabs } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { isFor, useSession } from '../../session.ts';
import { Account } from './account.tsx';
import { MeterList } from './meters.tsx';
import { People } from './people.tsx';
import { Policies } from './policies.tsx';

const FIRST: SettingsTab[] = [
  { name: 'meters', label: 'Meters', Component: MeterList },
  { name: 'policies', label: 'Policies', Component: Policies },
];
const LAST: SettingsTab[] = [
  { name: 'people', label: 'People', permission: 'read-settings', Component: People },
  { name: 'account', label: 'Account', Component: Account },
];

export function Settings(): ReactNode {
  const { user } = useSession();
  const all = [...FIRST, ...FEATURES.flatMap(({ settingsTabs = [] }) => settingsTabs), ...LAST];
  const tabs = all.filter((tab) => isFor(user, tab));
  const { tab: name } = useParams();
  const current = tabs.find((tab) => tab.name === name);
  if (!current) return <Navigate replace to={paths.settings(tabs[0]?.name ?? '')} />;
  return (
    <Page title="Settings">
      <Tabs
        label="Settings"
        tabs={tabs.map((tab) => ({ to: paths.settings(tab.name), label: tab.label, current: tab === current }))}
      />
      <current.Component />
    </Page>
  );
}
