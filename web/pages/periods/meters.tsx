import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Report } from '../../../queries/report.ts';
import { activityLabel, counted, fixed, quantity, UNKNOWN, words } from '../../format.ts';
import { Card, Empty, METER_STATES, Pager, SelectField, StateLabel, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters } from '../../queries.ts';

export type MeterRow = Report['meters'][number];

export const consumedBy = ({ consumed }: MeterRow): string =>
  consumed.map((each) => quantity(each.quantity, each.unit)).join(' and ') || UNKNOWN;

/** Why a meter's emissions are not its whole, final figure. */
export function emissionsCaveat({ consumed, kgCo2e, provisional }: MeterRow): string | undefined {
  if (consumed.some(({ uncalculated }) => uncalculated !== null))
    return kgCo2e === null ? 'not calculated' : 'part not calculated';
  return provisional ? 'provisional factor' : undefined;
}

export function Meters({ report }: { report: Report }): ReactNode {
  const [{ state = '', offset }, set] = useFilters();
  const { period, version, coverage, page } = report;
  const states = METER_STATES.filter((each) => coverage.states[each] || each === state).map(
    (each) => [each, `${words(each)} (${coverage.states[each] ?? 0})`] as const,
  );
  const filter = (
    <SelectField
      bare
      label="State"
      value={state}
      options={[['', 'All states'], ...states]}
      onChange={({ target }) => set({ state: target.value })}
    />
  );
  return (
    <Card
      title={state ? `Meters: only ${state}` : 'Meters'}
      description="Open a meter for its records, factors and originals."
      actions={states.length > 0 && filter}
      flush
    >
      <Table<MeterRow>
        label="Meters"
        rows={report.meters}
        rowKey={({ meter }) => meter}
        empty={<Empty icon="grid" title={state ? `No meter is ${state}` : 'No meter is in scope in this month'} />}
        columns={[
          {
            header: 'Meter',
            cell: ({ meter, part }) => (
              <>
                <Link to={paths.trace(period, meter, { version })}>{meter}</Link>
                <small>{part}</small>
              </>
            ),
          },
          { header: 'Site', secondary: true, cell: ({ site }) => site },
          { header: 'Activity', secondary: true, cell: ({ activity }) => activityLabel(activity) },
          {
            header: 'State',
            cell: (row) => (
              <>
                <StateLabel state={row.state} />
                {row.state === 'partial' && row.missingDays > 0 && (
                  <small>{counted(row.missingDays, 'day')} missing</small>
                )}
              </>
            ),
          },
          { header: 'Quantity', numeric: true, cell: consumedBy },
          {
            header: 'kg CO₂e',
            numeric: true,
            secondary: true,
            cell: (row) => (
              <>
                {fixed(row.kgCo2e, 1)}
                <small>{emissionsCaveat(row)}</small>
              </>
            ),
          },
        ]}
      />
      <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
    </Card>
  );
}
