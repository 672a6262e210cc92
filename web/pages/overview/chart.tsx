// Twelve months as bars. Each bar is a link, and says in words all that its drawing shows.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Trend } from '../../../domain/inventory/trend.ts';
import { periodName, shortMonth } from '../../format.ts';

export interface Series {
  name: string;
  /** The class that gives its colour. */
  look: string;
  trend: Trend;
}

interface ChartProps {
  label: string;
  /** The sum of the series. */
  whole: Trend;
  series: Series[];
  /** How many of the figures' own unit make one on the axis. */
  per?: number;
  show(value: string): string;
  linkOf(period: string): string;
  /** What stands under a month's name. */
  footOf?(index: number): ReactNode;
}

/** Round steps from zero that reach the highest value. */
function ticksTo(highest: number): number[] {
  const size = 10 ** Math.floor(Math.log10(highest / 4));
  const step = size * ([1, 2, 2.5, 5].find((each) => each * size * 5 >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

const size = (value: string | null | undefined): number => Math.max(0, Number(value ?? 0));
const axis = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

function described(
  { period, value, estimated, due, complete, lastYear }: Trend['months'][number],
  show: ChartProps['show'],
): string {
  const parts = [
    value ? show(value) : 'no figure',
    estimated && estimated !== '0' && `of which ${show(estimated)} estimated`,
    due && value && !complete && 'incomplete',
    lastYear.value && `last year ${show(lastYear.value)}${lastYear.complete ? '' : ', incomplete'}`,
  ];
  return `${periodName(period)}: ${parts.filter(Boolean).join(', ')}`;
}

export function Chart({ label, whole, series, per = 1, show, linkOf, footOf }: ChartProps): ReactNode {
  const ticks = ticksTo(
    Math.max(...whole.months.flatMap(({ value, lastYear }) => [size(value), size(lastYear.value)])) * 1.08 || per,
  );
  const height = (value: number): { height: string } => ({ height: `${(value / (ticks.at(-1) ?? 1)) * 100}%` });
  return (
    <figure className="chart" aria-label={label}>
      <div className="chart-axis" aria-hidden="true">
        {ticks.map((tick) => (
          <div key={tick}>
            <span>{axis.format(tick / per)}</span>
          </div>
        ))}
      </div>
      <div className="chart-months">
        {whole.months.map((month, index) => {
          const { period, lastYear, due, complete } = month;
          const text = described(month, show);
          return (
            <Link key={period} to={linkOf(period)} title={text}>
              <span className="unseen">{text}</span>
              <span className="bars">
                {lastYear.value && (
                  <span
                    className={lastYear.complete ? 'last-year' : 'last-year short'}
                    style={height(size(lastYear.value))}
                  />
                )}
                <span className="bar">
                  {series.flatMap(({ name, look, trend }) => {
                    const { value, estimated } = trend.months[index] ?? {};
                    const guessed = Math.min(size(estimated), size(value));
                    return [
                      <span key={name} className={look} style={height(size(value) - guessed)} />,
                      guessed > 0 && (
                        <span key={`${name} estimated`} className={`${look} guessed`} style={height(guessed)} />
                      ),
                    ];
                  })}
                  {due && !complete && <span className="short" />}
                </span>
              </span>
              <span className="month" aria-hidden="true">
                {shortMonth(period)}
              </span>
              {footOf?.(index)}
            </Link>
          );
        })}
      </div>
    </figure>
  );
}

export const ChartLegend = ({ series }: { series: Series[] }): ReactNode => (
  <ul className="legend chart-legend">
    {[
      ...series,
      { name: 'Estimated', look: `${series.at(-1)?.look} guessed` },
      { name: 'Incomplete', look: 'short' },
      { name: 'Last year', look: 'last-year' },
    ].map(({ name, look }) => (
      <li key={name}>
        <span className={look} />
        {name}
      </li>
    ))}
  </ul>
);

export function Extremes({ trend, show }: { trend: Trend; show: ChartProps['show'] }): ReactNode {
  const { dailyAverage, lowest, highest } = trend;
  if (!dailyAverage || !lowest || !highest)
    return <small>The average, lowest and highest wait for a complete month.</small>;
  const figures = [
    ['Daily average', dailyAverage, 'of complete months'],
    ['Lowest', lowest.value, periodName(lowest.period)],
    ['Highest', highest.value, periodName(highest.period)],
  ] as const;
  return (
    <dl className="extremes">
      {figures.map(([name, value, when]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <strong>{show(value)}</strong>
            <small>{when}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
