import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Effect } from '../../../domain/emissions/factor-effects.ts';
import type { Added } from '../../../queries/factor-effects.ts';
import { counted, fixed, listed, periodName, signed } from '../../format.ts';
import { Card, Loaded, Notice, Table, When } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';

const kg = (value: string | null): string => fixed(value, 1);

export const Effects = ({ effects }: { effects: Effect[] }): ReactNode => (
  <Table<Effect>
    label="Effect on each month, in kg CO₂e"
    rows={effects}
    rowKey={({ period }) => period}
    empty={<p className="muted">No month moves.</p>}
    columns={[
      { header: 'Month', cell: ({ period }) => <Link to={paths.period(period)}>{periodName(period)}</Link> },
      { header: 'Meters', numeric: true, secondary: true, cell: ({ meters }) => meters },
      { header: 'Before', numeric: true, secondary: true, cell: ({ before }) => kg(before) },
      { header: 'After', numeric: true, secondary: true, cell: ({ after }) => kg(after) },
      { header: 'Change, kg CO₂e', numeric: true, cell: ({ kgCo2e }) => signed(kgCo2e, kg) },
      { header: 'Market-based', numeric: true, cell: ({ marketKgCo2e }) => signed(marketKgCo2e, kg) },
      {
        header: 'Approved',
        secondary: true,
        cell: ({ approvedVersion }) => approvedVersion && `Version ${approvedVersion} stays`,
      },
    ]}
  />
);

/** What a change of factors did, or would do. */
export const Outcome = ({ notes = [], effects }: Added): ReactNode => (
  <div className="stack">
    {notes.map((note) => (
      <Notice key={note} tone="warning" title={note} />
    ))}
    <Effects effects={effects} />
  </div>
);

export const FactorChanges = (): ReactNode => (
  <Loaded query={useGet('/factors/changes')}>
    {({ changes }) =>
      changes.length > 0 && (
        <Card
          title="What new factors did"
          description="Only the latest view moves. An owner revises or keeps each approved month."
        >
          {changes.map(({ at, by, factors, effects }) => (
            <details key={at}>
              <summary>
                <When at={at} />, {by?.name ?? 'an upgrade'}: {listed(factors)}, in {counted(effects.length, 'month')}
              </summary>
              <Effects effects={effects} />
            </details>
          ))}
        </Card>
      )
    }
  </Loaded>
);
