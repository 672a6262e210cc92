import type { ReactNode } from 'react';
import type { Overview } from '../../../queries/overview.ts';
import { activityLabel, measure, tonnes, unitName } from '../../format.ts';
import { Card, Empty, Icon, SelectField, statusLook } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters } from '../../queries.ts';
import { Chart, ChartLegend, Extremes } from './chart.tsx';

function StatusMark({ month }: { month: Overview['months'][number] | undefined }): ReactNode {
  const look = month?.due && statusLook(month);
  return (
    <span className={`month-status ${look ? look.tone : ''}`} title={look ? look.text : undefined}>
      {look && <Icon name={look.icon} />}
    </span>
  );
}

export function Emissions({ months, emissions }: Overview): ReactNode {
  const [{ site, activity }] = useFilters();
  const show = (kg: string): string => `${tonnes(kg)} t`;
  const series = [
    { name: 'Scope 1', look: 'scope-1', trend: emissions.scope1 },
    { name: 'Scope 2', look: 'scope-2', trend: emissions.scope2Location },
  ];
  return (
    <Card title="Emissions" description="t CO₂e, with Scope 2 location-based">
      <Chart
        label="Emissions by month"
        whole={emissions.total}
        series={series}
        per={1000}
        show={show}
        linkOf={(period) => paths.period(period, { site, activity })}
        footOf={(index) => <StatusMark month={months[index]} />}
      />
      <ChartLegend series={series} />
      <Extremes trend={emissions.total} show={show} />
    </Card>
  );
}

const keyOf = ({ activity, unit }: Overview['consumption'][number]): string => `${activity} ${unit}`;

export function Consumption({ consumption }: Overview): ReactNode {
  const [{ site, consumed }, set] = useFilters();
  const trend =
    consumption.find((each) => keyOf(each) === consumed) ??
    consumption.find(({ activity }) => activity === 'electricity') ??
    consumption[0];
  if (!trend) {
    return (
      <Card title="Consumption">
        <Empty icon="chart" title="Nothing has been counted in this year" />
      </Card>
    );
  }
  const { activity, unit } = trend;
  const show = (value: string): string => measure(value, unit);
  const series = [{ name: activityLabel(activity), look: 'consumed', trend }];
  const picker = (
    <SelectField
      bare
      label="Consumption of"
      value={keyOf(trend)}
      options={consumption.map((each) => [keyOf(each), `${activityLabel(each.activity)}, ${unitName(each.unit)}`])}
      onChange={({ target }) => set({ consumed: target.value })}
    />
  );
  return (
    <Card
      title="Consumption"
      description={trend.total ? `${show(trend.total)} so far` : unitName(unit)}
      actions={consumption.length > 1 && picker}
    >
      <Chart
        label={`${activityLabel(activity)} by month`}
        whole={trend}
        series={series}
        show={show}
        linkOf={(period) => paths.period(period, { site, activity })}
      />
      <ChartLegend series={series} />
      <Extremes trend={trend} show={show} />
    </Card>
  );
}
