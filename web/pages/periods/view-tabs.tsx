import type { ReactNode } from 'react';
import type { Timeline } from '../../../queries/periods.ts';
import { Tabs } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';

export const PERIODS_TRAIL = [{ to: '/periods', label: 'Periods' }];

const versionsIn = ({ events }: Timeline): number[] => events.flatMap(({ version }) => version ?? []);

export function ViewTabs({ period, current }: { period: string; current: number | 'latest' | 'changes' }): ReactNode {
  const { data } = useGet(`/periods/${period}/timeline`);
  const versions = data ? versionsIn(data) : [];
  if (versions.length === 0) return null;
  return (
    <Tabs
      label="Views of this month"
      tabs={[
        { to: paths.period(period), label: 'Latest data', current: current === 'latest' },
        ...versions.map((version) => ({
          to: paths.period(period, { version }),
          label: `Version ${version}`,
          current: current === version,
        })),
        { to: paths.changes(period), label: 'What changed', current: current === 'changes' },
      ]}
    />
  );
}
