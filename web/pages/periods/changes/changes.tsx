import './changes.css';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { periodSchema } from '../../../../domain/shared/days.ts';
import type { Report } from '../../../../queries/report.ts';
import { periodName } from '../../../format.ts';
import { Card, Empty, LinkButton, Loaded, Notice, PAGE_SIZE, Page, Pager, SelectField } from '../../../kit/index.ts';
import { paths } from '../../../paths.ts';
import { useFilters, useGet } from '../../../queries.ts';
import { PERIODS_TRAIL, ViewTabs } from '../view-tabs.tsx';
import { ChangeRow } from './change.tsx';
import { Waterfall } from './waterfall.tsx';

function Comparison({ latest, submitted }: { latest: Report; submitted: boolean }): ReactNode {
  const { period, moved, filter } = latest;
  const last = latest.approval?.version ?? 0;
  // With nothing asked for, the most recent movement: since the last version, or else into it.
  const usual = moved || last <= 1 ? [`${last || 'submitted'}`, 'latest'] : [`${last - 1}`, `${last}`];
  const [asked, set] = useFilters();
  const { from = usual[0], to = asked.from ? 'latest' : usual[1], offset } = asked;
  const query = useGet(`/periods/${period}/explanation`, { from, to, offset, limit: PAGE_SIZE });
  const views = [
    ...Array.from({ length: last }, (_, index) => [`${index + 1}`, `Version ${index + 1}`] as const),
    ['latest', 'Latest data'] as const,
  ];
  const pickers = (
    <>
      <SelectField
        bare
        label="From"
        value={from}
        options={submitted ? [['submitted', 'As last submitted'], ...views] : views}
        onChange={({ target }) => set({ from: target.value, to })}
      />
      <span className="muted">to</span>
      <SelectField
        bare
        label="To"
        value={to}
        options={views}
        onChange={({ target }) => set({ from, to: target.value })}
      />
    </>
  );
  const { data } = query;
  return (
    <>
      {filter && <Notice title={`${filter}: these are not the totals of the whole month`} />}
      <Card title="By cause" description="Scope 1 and location-based Scope 2, in kg CO₂e" actions={pickers}>
        <Loaded query={query}>{(explanation) => <Waterfall {...explanation} />}</Loaded>
      </Card>
      {data && (
        <Card title="Why" flush>
          {data.page.total === 0 && (
            <Empty icon="done" title="No figure has moved">
              {data.from.digest === data.to.digest
                ? 'These two views are the same.'
                : 'The quantities and emissions are the same. The views differ in the state of a meter, such as data that waits for a decision.'}
            </Empty>
          )}
          <ul className="changes">
            {data.changes.map((change) => (
              <ChangeRow key={change.id} change={change} explanation={data} />
            ))}
          </ul>
          <Pager page={data.page} offset={offset} onChange={(next) => set({ offset: next })} />
        </Card>
      )}
      {to === 'latest' && latest.openItems > 0 && (
        <Notice
          actions={
            <LinkButton small to={paths.review({ period })}>
              Review
            </LinkButton>
          }
        >
          Data that waits for a decision is not counted yet, so this month may move again.
        </Notice>
      )}
    </>
  );
}

export function Changes(): ReactNode {
  const { period = '' } = useParams();
  const query = useGet(`/periods/${period}`, { limit: 1 });
  const submitted = Boolean(useGet(`/periods/${period}/timeline`).data?.events.length);
  const name = periodSchema.safeParse(period).success ? periodName(period) : 'this period';
  const back = <LinkButton to={paths.period(period)}>Go to {name}</LinkButton>;
  return (
    <Page title={`What changed in ${name}`} trail={PERIODS_TRAIL}>
      <ViewTabs period={period} current="changes" />
      <Loaded query={query}>
        {(latest) =>
          latest.approval || submitted ? (
            <Comparison latest={latest} submitted={submitted} />
          ) : (
            <Card>
              <Empty icon="calendar" title="There is no version to compare with" action={back}>
                Once the month is submitted, every later movement is explained here.
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
