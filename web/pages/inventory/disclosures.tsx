import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { bridgeSection } from '../../../domain/inventory/disclosures/wording.ts';
import type { DisclosureList } from '../../../queries/disclosure-reports.ts';
import { capitalised } from '../../format.ts';
import { Card, Loaded, SelectField, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { InventoryFrame } from './frame.tsx';
import { SectionCard } from './sections.tsx';

const Steps = ({ from, to }: { from: string; to: string }): ReactNode => (
  <Loaded query={useGet('/bridge', { from, to })}>{(bridge) => <SectionCard {...bridgeSection(bridge)} />}</Loaded>
);

function Bridge({ disclosures }: DisclosureList): ReactNode {
  const [filters, set] = useFilters();
  const chosen = (side: string): string => disclosures.find(({ id }) => id === filters[side])?.subject ?? '';
  const picker = (side: 'from' | 'to'): ReactNode => (
    <SelectField
      label={capitalised(side)}
      value={filters[side] ?? ''}
      options={[['', 'Choose…'], ...disclosures.map(({ id, name }) => [id, name] as const)]}
      onChange={({ target }) => set({ [side]: target.value })}
    />
  );
  return (
    <>
      <div className="no-print">
        <Card title="Why do two of them differ?" description="Each cause is a step, and the steps add up exactly.">
          <div className="fields">
            {picker('from')}
            {picker('to')}
          </div>
        </Card>
      </div>
      {chosen('from') && chosen('to') && <Steps from={chosen('from')} to={chosen('to')} />}
    </>
  );
}

const sealed = ({ subject, version }: DisclosureList['disclosures'][number]): ReactNode =>
  version && <Link to={paths.year(subject, { version })}>Version {version}</Link>;

const Year = ({ year }: { year: string }): ReactNode => (
  <Loaded query={useGet(`/disclosures/${year}`)}>
    {({ disclosures }) => (
      <>
        <Card flush>
          <Table
            label="Disclosures"
            rows={disclosures}
            rowKey={({ id }) => id}
            columns={[
              { header: 'Filing', cell: ({ name, subject }) => <Link to={paths.year(subject)}>{name}</Link> },
              { header: 'Year', cell: (each) => each.year },
              { header: 'Boundary', secondary: true, cell: ({ boundary }) => capitalised(boundary) },
              { header: 'Last approved', cell: sealed },
            ]}
          />
        </Card>
        <Bridge disclosures={disclosures} />
      </>
    )}
  </Loaded>
);

export const DisclosuresPage = (): ReactNode => (
  <InventoryFrame tab="Disclosures" description="The year's figures as each filing asks for them.">
    {(year) => <Year year={year} />}
  </InventoryFrame>
);
