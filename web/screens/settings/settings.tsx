import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import type { SettingsTab } from '../../features/feature.ts';
import { FEATURES } from '../../features/index.tsx';
import { Page, Tabs } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { isFor, useSession } from '../../session.ts';
import { Account } from './account.tsx';

const FIRST: SettingsTab[] = [];
const LAST: SettingsTab[] = [{ name: 'account', label: 'Account and tokens', Component: Account }];

export function Settings(): ReactNode {
  const { user } = useSession();
  const all = [...FIRST, ...FEATURES.flatMap(({ settingsTabs = [] }) => settingsTabs), ...LAST];
  const tabs = [...new Map(all.map((tab) => [tab.name, tab])).values()].filter((tab) => isFor(user, tab));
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
