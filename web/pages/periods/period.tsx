import { useMay } from '../../session.ts';
import { SourceWarnings } from '../sources/warnings.tsx';
import { HandoffCard } from './handoffs.tsx';
import { Apart, BoardButton, TakeAway } from './period-panel.tsx';
import { WATCH_MS } from './sign-off.tsx';
import './period.css';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { addMonths, periodSchema } from '../../../domain/shared/days.ts';
import { periodName } from '../../format.ts';
import { Button, Loaded, PAGE_SIZE, Page, ViewPage } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { KnownSinceNotice } from '../audit/known-since.tsx';
import { Steps } from '../overview/steps.tsx';
import { CostCard } from './cost.tsx';
import { Consumption, Headlines } from './figures.tsx';
import { Meters } from './meters.tsx';
import { Cautions, Readiness } from './readiness.tsx';
import { Signatures } from './signatures.tsx';
import { Filtered, Standing } from './standing.tsx';
import { History } from './timeline.tsx';
import { PERIODS_TRAIL, ViewTabs } from './view-tabs.tsx';

export function PeriodPage(): ReactNode {
  const { period = '' } = useParams();
  const [{ version }] = useFilters();
  // Keyed, so that one view's figures never stay on screen while another's load.
  return <View key={`${period} ${version}`} period={period} version={version} />;
}

function View({ period, version }: { period: string; version?: string }): ReactNode {
  const [{ site, activity, state, offset }] = useFilters();
  const seesHandoffs = useMay('read-figures', 'all-sites');
  const query = useGet(
    `/periods/${period}`,
    { version, site, activity, state, offset, limit: PAGE_SIZE },
    {
      keep: true,
      refetchInterval: ({ state }) => (state.data?.updating ? 3000 : state.data?.status === 'in-review' && WATCH_MS),
    },
  );
  const timeline = useGet(`/periods/${period}/timeline`);
  const title = periodSchema.safeParse(period).success ? periodName(period) : 'Period';
  if (!query.data) {
    return (
      <Page title={title} trail={PERIODS_TRAIL}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  }
  const { label, version: shown } = query.data;
  const narrowed = Boolean(site || activity);
  const actions = (
    <>
      <Steps unit="month" to={(steps) => paths.period(addMonths(period, steps), { site, activity })} />
      <BoardButton period={period} />
      <Button icon="print" onClick={() => print()}>
        Print
      </Button>
    </>
  );
  return (
    <ViewPage
      view={{ label, version: shown }}
      title={shown ? `${title}, version ${shown}` : `${title}, latest data`}
      trail={PERIODS_TRAIL}
      actions={actions}
    >
      <ViewTabs period={period} current={shown ?? 'latest'} />
      <Loaded query={query}>
        {(report) => (
          <>
            {report.filter && <Filtered report={report} clearable={narrowed} />}
            {/* A step signs the whole month, so it is offered only beside the whole month's figures. */}
            <Standing report={report} events={timeline.data?.events ?? []} whole={!report.filter} />
            {(report.moved || report.version) && <KnownSinceNotice subject={report.period} version={report.version} />}
            <Cautions report={report} />
            <Headlines report={report} />
            {report.view === 'latest' ? <Readiness report={report} /> : <Signatures report={report} />}
            <Consumption report={report} />
            <Meters report={report} />
            <CostCard months={period} query={{ version, latest: !version, site, activity }} />
            <Apart {...report} />
            <TakeAway report={report} />
            {report.view === 'latest' && <SourceWarnings period={report.period} />}
            {seesHandoffs && report.approval && (
              <HandoffCard key={report.period} period={report.period} shown={report.version} />
            )}
            <History query={timeline} period={period} />
          </>
        )}
      </Loaded>
    </ViewPage>
  );
}
