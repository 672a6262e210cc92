import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ScheduleView } from '../../../queries/schedule.ts';
import { api } from '../../api.ts';
import { counted, dayName, listed, periodName } from '../../format.ts';
import { Badge, Button, Card, Empty, ErrorNotice, Facts, Loaded, Notice, Table, When } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useAction, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { ConfirmSitesButton, RunButton, ScheduleButton } from './schedule-forms.tsx';

function ScheduleCard({ schedule, next, runs: [last], channels }: ScheduleView): ReactNode {
  const pause = useAction((paused: boolean) => api.post('/schedule', { paused }));
  const actions = useMay('own', 'all-sites') && (
    <>
      <RunButton schedule={schedule} />
      {schedule && (
        <Button busy={pause.isPending} onClick={() => pause.mutate(!schedule.paused)}>
          {schedule.paused ? 'Resume' : 'Pause'}
        </Button>
      )}
      <ScheduleButton schedule={schedule} />
    </>
  );
  return (
    <Card
      title="Monthly run"
      description="Syncs the sources, checks last month and says what is ready. It never approves."
      actions={actions}
    >
      <ErrorNotice error={pause.error} />
      {schedule?.paused && (
        <Notice tone="warning" title="The schedule is paused">
          Months that pass meanwhile are not caught up. Reminders for open months go on.
        </Notice>
      )}
      {schedule ? (
        <Facts
          facts={{
            When: `Day ${schedule.day} of each month at ${schedule.time}, ${schedule.timeZone}`,
            'Next run':
              next && `${dayName(next.at.slice(0, 10))} at ${next.at.slice(11)}, for ${periodName(next.period)}`,
            'Last run': last ? <When at={last.at} /> : 'None yet',
            Reminders: `Every ${counted(schedule.remindDays, 'day')}`,
            Deadline: `${counted(schedule.deadlineDays, 'day')} after the run`,
            'Notices go to': listed(['the inbox here', ...channels]),
          }}
        />
      ) : (
        <Empty icon="calendar" title="No schedule is set">
          With one, each month is fetched, checked and chased without anybody starting it.
        </Empty>
      )}
    </Card>
  );
}

const Runs = ({ runs }: ScheduleView): ReactNode => (
  <Card flush title="Last runs" description="What each run found at the time.">
    <Table
      label="Runs"
      rows={runs}
      rowKey={(_, index) => index}
      columns={[
        {
          header: 'Month',
          cell: ({ period, ready, text }) => (
            <>
              <div className="row">
                <Link to={paths.period(period)}>{periodName(period)}</Link>
                <Badge tone={ready ? 'good' : 'warning'}>{ready ? 'Ready' : 'Not ready'}</Badge>
              </div>
              <p className="muted">{text}</p>
            </>
          ),
        },
        { header: 'New documents', numeric: true, secondary: true, cell: ({ documents }) => documents },
        { header: 'Started by', secondary: true, cell: ({ by }) => by.name },
        { header: 'When', cell: ({ at }) => <When at={at} /> },
      ]}
    />
  </Card>
);

const NotSent = ({ undelivered }: ScheduleView): ReactNode => (
  <Card flush title="Not sent" description="These notices are still in each person's inbox here.">
    <Table
      label="Notices not sent"
      rows={undelivered}
      rowKey={(_, index) => index}
      columns={[
        {
          header: 'Message',
          cell: ({ channel, to, error }) => (
            <>
              A {channel} to {to}
              <p className="muted">{error}</p>
            </>
          ),
        },
        { header: 'When', secondary: true, cell: ({ at }) => <When at={at} /> },
        {
          header: 'State',
          cell: ({ retrying }) => (
            <Badge tone={retrying ? 'warning' : 'bad'}>{retrying ? 'Trying again' : 'Refused'}</Badge>
          ),
        },
      ]}
    />
  </Card>
);

const SiteList = ({ siteList: { confirmed, due } }: ScheduleView): ReactNode => (
  <Card
    title="Site list"
    description="A site that is not listed can never show as missing, so the owner confirms the list each quarter."
    actions={useMay('own', 'all-sites') && <ConfirmSitesButton due={due} />}
  >
    {due && <Notice tone="warning">The list has not been confirmed this quarter.</Notice>}
    <p>
      {confirmed ? (
        <>
          Confirmed by {confirmed.by.name} on <When at={confirmed.at} />.
        </>
      ) : (
        'Nobody has confirmed it yet.'
      )}{' '}
      <Link to={paths.coverage()}>See every site and meter</Link>
    </p>
  </Card>
);

export const ScheduleTab = (): ReactNode => (
  <Loaded query={useGet('/schedule', {}, { refetchInterval: 30_000 })}>
    {(view) => (
      <>
        <ScheduleCard {...view} />
        {view.undelivered.length > 0 && <NotSent {...view} />}
        {view.runs.length > 0 && <Runs {...view} />}
        <SiteList {...view} />
      </>
    )}
  </Loaded>
);
