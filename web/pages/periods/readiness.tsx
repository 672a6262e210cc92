// What stands beside the latest total: coverage, open items and checks.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Report } from '../../../queries/report.ts';
import { counted, listed } from '../../format.ts';
import { Card, Loaded, METER_STATES, Notice, StateLabel } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';

const NAMED = 3;

export function Cautions({ report: { unread, mismatches, updating, view } }: { report: Report }): ReactNode {
  return (
    <>
      {mismatches.length > 0 && (
        <Notice tone="bad" title="These figures do not reconcile with their records">
          {mismatches.slice(0, NAMED).join('\n')}
        </Notice>
      )}
      {updating && <Notice>Newer data is still being read or calculated.</Notice>}
      {unread.length > 0 && view === 'latest' && (
        <Notice tone="warning" title={`${counted(unread.length, 'unread document')} may belong to this month`}>
          {listed(unread.map(({ name }) => name))}
        </Notice>
      )}
    </>
  );
}

export const StateCounts = ({ coverage: { states } }: Pick<Report, 'coverage'>): ReactNode => (
  <ul className="legend">
    {METER_STATES.filter((state) => states[state]).map((state) => (
      <li key={state}>
        <StateLabel state={state}>{counted(states[state] ?? 0, `${state} meter`)}</StateLabel>
      </li>
    ))}
  </ul>
);

export const More = ({ total, shown }: { total: number; shown: number }): ReactNode =>
  total > shown && <li className="muted">and {(total - shown).toLocaleString('en')} more</li>;

export function Readiness({ report }: { report: Report }): ReactNode {
  const { period, coverage, filter } = report;
  const items = useGet('/items', { period, limit: NAMED });
  const checks = useGet(`/periods/${period}/checks`, { status: 'flagged', limit: NAMED });
  const reach = filter ? 'Of the whole month that you can see' : undefined;
  return (
    <div className="readiness">
      <Card title="Coverage" actions={<Link to={paths.coverage({ to: period })}>See the grid</Link>}>
        <strong>{coverage.line}</strong>
        <StateCounts coverage={coverage} />
        <Link className="no-print" to={paths.estimates(period)}>
          Estimates
        </Link>
      </Card>
      <Card
        title="Open items"
        description={reach}
        actions={Boolean(items.data?.page.total) && <Link to={paths.review({ period })}>Review all</Link>}
      >
        <Loaded query={items}>
          {({ items: first, page }) => (
            <>
              <strong>
                {page.total > 0 ? `${counted(page.total, 'item')} to decide` : 'Nothing waits for a decision'}
              </strong>
              <ul className="plain">
                {first.map(({ id, message }) => (
                  <li key={id}>
                    <Link to={paths.review({ period, item: id })}>{message}</Link>
                  </li>
                ))}
                <More total={page.total} shown={NAMED} />
              </ul>
            </>
          )}
        </Loaded>
      </Card>
      <Card title="Checks" description={reach} actions={<Link to={paths.checks(period)}>See all</Link>}>
        <Loaded query={checks}>
          {({ tally, checks: flagged, page }) => {
            const count = (name: 'flagged' | 'passed' | 'notChecked'): string =>
              tally.reduce((sum, each) => sum + each[name], 0).toLocaleString('en');
            return (
              <>
                <strong>
                  {count('flagged')} flagged, {count('passed')} passed, {count('notChecked')} not checked
                </strong>
                <ul className="plain">
                  {flagged.map(({ check, meter, message }) => (
                    <li key={check + meter}>
                      <Link to={paths.trace(period, meter)}>{meter}</Link>: {message}
                    </li>
                  ))}
                  <More total={page.total} shown={NAMED} />
                </ul>
              </>
            );
          }}
        </Loaded>
      </Card>
    </div>
  );
}
