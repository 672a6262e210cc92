import type { ReactNode } from 'react';
import { baseYearSection } from '../../../domain/inventory/disclosures/wording.ts';
import { Card, Checkbox, Empty, Loaded } from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { PolicyButton } from '../settings/policies.tsx';
import { InventoryFrame } from './frame.tsx';
import { SectionCard } from './sections.tsx';
import { TargetCard } from './target.tsx';

function Recalculated({ year }: { year: string }): ReactNode {
  const [{ latest }] = useFilters();
  return (
    <Loaded query={useGet(`/base-year/${year}`, { latest })}>
      {(base) => <SectionCard {...baseYearSection(base)} />}
    </Loaded>
  );
}

function Year({ year }: { year: string }): ReactNode {
  const [{ latest }, set] = useFilters();
  const owns = useMay('own', 'all-sites');
  return (
    <Loaded query={useGet('/policies')}>
      {({ policies }) => {
        const agreed = (name: string): string | undefined =>
          policies.find((each) => each.name === name && each.value !== 'none')?.value;
        const button = (name: 'base-year' | 'base-year-threshold' | 'target', what: string): ReactNode =>
          owns && (
            <PolicyButton name={name} value={agreed(name)} label={`${agreed(name) ? 'Change' : 'Set'} the ${what}`} />
          );
        if (!agreed('base-year')) {
          return (
            <Card>
              <Empty icon="chart" title="No base year is set" action={button('base-year', 'base year')}>
                Progress and targets are measured from it. Choose a year whose twelve months are approved.
              </Empty>
            </Card>
          );
        }
        return (
          <>
            <div className="row no-print">
              {button('base-year', 'base year')}
              {button('base-year-threshold', 'threshold')}
              {button('target', 'target')}
              <Checkbox
                label="Latest data"
                checked={Boolean(latest)}
                onChange={({ target }) => set({ latest: target.checked })}
              />
            </div>
            <Recalculated year={year} />
            <TargetCard />
          </>
        );
      }}
    </Loaded>
  );
}

export const BaseYearPage = (): ReactNode => (
  <InventoryFrame
    tab="Base year and target"
    description="The base year as it was filed, and for the group as it is now."
  >
    {(year) => <Year year={year} />}
  </InventoryFrame>
);
