import { type ReactNode, useState } from 'react';
import { groupName } from '../../../domain/inventory/amounts.ts';
import { costName } from '../../../domain/shared/wording.ts';
import type { CostReport } from '../../../queries/cost.ts';
import type { Query } from '../../api.ts';
import { capitalised, listed } from '../../format.ts';
import { Card, PAGE_SIZE, Pager, SelectField, Table } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';

type Group = CostReport['groups'][number];

const Amounts = ({ costs, complete }: Group): ReactNode => (
  <>
    {costs.map((cost) => (
      <div key={cost.currency}>{costName(cost)}</div>
    ))}
    {(costs.length === 0 || !complete) && <small>{costs.length === 0 ? 'Not stated' : 'Incomplete'}</small>}
  </>
);

/** Shows nothing until some bill states a cost. */
export function CostCard({ months, query }: { months: string; query: Query }): ReactNode {
  const [{ by, offset }, set] = useState({ by: 'activity', offset: 0 });
  const { data } = useGet(`/cost/${months}`, { ...query, by, offset, limit: PAGE_SIZE }, { keep: true });
  if (!data || data.costs.length === 0) return null;
  const groupings = ['activity', 'site', 'supplier', 'meter', ...(/^\d{4}-\d\d$/.test(months) ? [] : ['month'])];
  return (
    <Card
      flush
      title="Cost"
      description={`${listed(data.costs.map(costName), 12)}, ${data.coverage}. ${data.label}.`}
      actions={
        <SelectField
          bare
          label="Cost by"
          value={by}
          options={groupings.map((each) => [each, `By ${each}`] as const)}
          onChange={({ target }) => set({ by: target.value, offset: 0 })}
        />
      }
    >
      <Table<Group>
        label="Cost"
        rows={data.groups}
        rowKey={({ name }) => name}
        columns={[
          {
            header: capitalised(data.by),
            cell: ({ name }) => (data.by === 'supplier' ? name : groupName(data.by, name)),
          },
          { header: 'Cost', numeric: true, cell: (group) => <Amounts {...group} /> },
        ]}
      />
      <Pager page={data.page} offset={offset} onChange={(next) => set({ by, offset: next })} />
    </Card>
  );
}
