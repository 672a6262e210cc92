import type { ComponentType, ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import { Page, Tabs } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { type Audience, isFor, useSession } from '../../session.ts';
import { Account } from './account.tsx';
import { Certificates } from './certificates.tsx';
import { ContractList } from './contracts.tsx';
import { DataCheck } from './data-check.tsx';
import { Denominators } from './denominators.tsx';
import { DestinationsTab } from './destinations.tsx';
import { Entities } from './entities.tsx';
import { FactTables } from './fact-tables.tsx';
import { Factors } from './factors.tsx';
import { MeterList } from './meters.tsx';
import { People } from './people.tsx';
import { Policies } from './policies.tsx';
import { ScheduleTab } from './schedule.tsx';
import { Templates } from './templates.tsx';

interface SettingsTab extends Audience {
  /** Shown at `/settings/NAME`. */
  name: string;
  label: string;
  Component: ComponentType;
}

const Data = (): ReactNode => (
  <>
    <FactTables />
    <DataCheck />
  </>
);

const Group = (): ReactNode => (
  <>
    <Entities />
    <Denominators />
  </>
);

const TABS: SettingsTab[] = [
  { name: 'meters', label: 'Meters', Component: MeterList },
  { name: 'group', label: 'Group', allSites: true, Component: Group },
  { name: 'policies', label: 'Policies', Component: Policies },
  { name: 'factors', label: 'Factors', Component: Factors },
  { name: 'certificates', label: 'Certificates', Component: Certificates },
  { name: 'data', label: 'Data', Component: Data },
  { name: 'templates', label: 'Bill templates', permission: 'read-evidence', Component: Templates },
  { name: 'contracts', label: 'Contracts', permission: 'read-evidence', allSites: true, Component: ContractList },
  {
    name: 'destinations',
    label: 'Destinations',
    permission: 'read-settings',
    allSites: true,
    Component: DestinationsTab,
  },
  { name: 'schedule', label: 'Schedule', allSites: true, Component: ScheduleTab },
  { name: 'people', label: 'People', permission: 'read-settings', Component: People },
  { name: 'account', label: 'Account', Component: Account },
];

export function Settings(): ReactNode {
  const { user } = useSession();
  const tabs = TABS.filter((tab) => isFor(user, tab));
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
