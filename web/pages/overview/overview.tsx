import { TargetCard } from '../inventory/target.tsx';
import { InFull } from '../periods/figures.tsx';
import './overview.css';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { EMISSIONS } from '../../../domain/emissions/headline.ts';
import type { Trend } from '../../../domain/inventory/trend.ts';
import { addMonths } from '../../../domain/shared/days.ts';
import { percentOf } from '../../../domain/shared/precision.ts';
import type { Overview } from '../../../queries/overview.ts';
import { activityLabel, counted, periodName, quantity, signed, tonnes } from '../../format.ts';
import { Card, Empty, LinkButton, Loaded, Notice, Page, SelectField, Stat } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { Consumption, Emissions } from './charts.tsx';
import { Months } from './months.tsx';
import { Steps } from './steps.tsx';

const MOST_WAITING = 3;

function Waiting({ waiting }: Overview): ReactNode {
  return (
    <>
      {waiting.slice(0, MOST_WAITING).map(({ period, status, version }) => {
        const name = periodName(period);
        const open = (
          <LinkButton small to={paths.period(period)}>
            Open {name}
          </LinkButton>
        );
        if (status === 'in-review') return <Notice key={period} title={`${name} waits for approval`} actions={open} />;
        if (status === 'revising') return <Notice key={period} title={`${name} is being revised`} actions={open} />;
        const why = (
          <LinkButton small to={paths.changes(period)}>
            See what changed
          </LinkButton>
        );
        return (
          <Notice
            key={period}
            tone="warning"
            title={`${name} has moved since version ${version} was approved`}
            actions={why}
          />
        );
      })}
      {waiting.length > MOST_WAITING && (
        <Link to="/periods">Periods lists {waiting.length - MOST_WAITING} more that wait</Link>
      )}
    </>
  );
}

function SoFar({ label, trend }: { label: string; trend: Trend }): ReactNode {
  const { total, estimated, provisional, againstLastYear: against, months } = trend;
  const short = months.filter(({ due, complete }) => due && !complete).length;
  const guessed = percentOf(estimated, total);
  const cautions = [
    short > 0 && `${counted(short, 'month')} incomplete`,
    guessed && guessed !== '0' && `${guessed}% estimated`,
    provisional !== null && `${percentOf(provisional, total) ?? 0}% on provisional factors`,
  ];
  return (
    <Stat label={label} value={tonnes(total)} unit={total ? 't CO₂e' : undefined}>
      <div>{cautions.filter(Boolean).join(', ')}</div>
      {against && (
        <div>
          {signed(against.percent, quantity)}% on last year, over {counted(against.months, 'month')}
        </div>
      )}
    </Stat>
  );
}

function Start(): ReactNode {
  const setsUp = useMay('own', 'all-sites');
  const action = setsUp && (
    <LinkButton variant="primary" to="/set-up">
      Set up Closebook
    </LinkButton>
  );
  return (
    <Card>
      <Empty icon="chart" title="There are no sites or meters yet" action={action}>
        Once an owner has listed them and the first bills are in, the year's emissions show here.
      </Empty>
    </Card>
  );
}

function Year(year: Overview): ReactNode {
  const [uploads, seesAll, [{ site, activity }]] = [
    useMay('upload'),
    useMay('read-figures', 'all-sites'),
    useFilters(),
  ];
  const { emissions, consumption, sites } = year;
  if (sites.length === 0) return <Start />;
  const upload = uploads && (
    <LinkButton variant="primary" icon="upload" to="/documents">
      Upload bills
    </LinkButton>
  );
  return (
    <>
      <Waiting {...year} />
      {consumption.length === 0 ? (
        <Card>
          <Empty icon="chart" title="Nothing has been counted for this year" action={upload} />
        </Card>
      ) : (
        <>
          <div className="stats">
            <SoFar label="Total so far" trend={emissions.total} />
            {EMISSIONS.map(([key, name]) => (
              <SoFar key={key} label={name} trend={emissions[key]} />
            ))}
          </div>
          <InFull entities={year.heldInPart} />
          <div className="charts">
            <Emissions {...year} />
            <Consumption {...year} />
          </div>
        </>
      )}
      {seesAll && !site && !activity && <TargetCard action={<Link to={paths.baseYear()}>Base year</Link>} />}
      <Months {...year} />
    </>
  );
}

export function OverviewPage(): ReactNode {
  const [{ month, site = '', activity = '', consumed }, set] = useFilters();
  const query = useGet('/overview', { month, site, activity }, { keep: true });
  const year = query.data;
  const only = [site, activity && activityLabel(activity).toLowerCase()].filter(Boolean).join('; ');
  const filters = year && year.sites.length > 0 && (
    <>
      <SelectField
        bare
        label="Site"
        value={site}
        options={[['', 'All sites'], ...year.sites]}
        onChange={({ target }) => set({ site: target.value })}
      />
      <SelectField
        bare
        label="Activity"
        value={activity}
        options={[['', 'All activities'], ...year.activities.map((each) => [each, activityLabel(each)] as const)]}
        onChange={({ target }) => set({ activity: target.value })}
      />
      <Steps
        unit="year"
        to={(steps) => paths.overview({ month: addMonths(year.from, steps * 12), site, activity, consumed })}
      />
    </>
  );
  return (
    <Page
      title="Overview"
      description={
        year && `${periodName(year.from)} to ${periodName(year.to)}, latest available data${only && `. Only ${only}`}`
      }
      actions={filters}
    >
      <Loaded query={query}>{(loaded) => <Year {...loaded} />}</Loaded>
    </Page>
  );
}
