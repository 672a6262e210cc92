// Where the close of a month stands, and the steps that it can take from there.
import type { ReactNode } from 'react';
import { monthsName } from '../../../domain/close/range.ts';
import type { Report } from '../../../queries/report.ts';
import { LinkButton, Notice } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useSession } from '../../session.ts';
import { closeStatusOf, type Events } from './close-status.ts';
import { monthClosing } from './month-closing.tsx';
import { SignOff } from './sign-off.tsx';

export const Filtered = ({ report, clearable }: { report: Report; clearable: boolean }): ReactNode => (
  <Notice
    title={`${report.filter}: these are not the totals of the whole month`}
    actions={
      clearable && (
        <LinkButton small to={paths.period(report.period, { version: report.version })}>
          Clear the filter
        </LinkButton>
      )
    }
  />
);

function Superseded({ report: { period, version }, events }: { report: Report; events: Events }): ReactNode {
  const last = events.findLast((event) => event.version)?.version ?? 0;
  if (last <= (version ?? 0)) return null;
  const link = (
    <LinkButton small to={paths.changes(period, { from: version, to: last })}>
      See what changed
    </LinkButton>
  );
  return <Notice tone="warning" title={`Version ${last} has since taken the place of this version`} actions={link} />;
}

export function Standing({ report, events, whole }: { report: Report; events: Events; whole: boolean }): ReactNode {
  const { timeZone } = useSession();
  if (report.view === 'approved') return <Superseded report={report} events={events} />;
  const { period, status, digest, moved, submission } = report;
  const closing = monthClosing(report, timeZone);
  const { tone, title, text, steps } = closeStatusOf(
    { ...report, version: report.approval?.version ?? null, obstacle: closing.obstacle },
    events,
    timeZone,
  );
  const submitted = events.findLast(({ type }) => ['submitted', 'approved', 'kept'].includes(type));
  const actions = (
    <>
      {submitted?.type === 'submitted' && submitted.digest !== digest && (
        <LinkButton to={paths.changes(period, { from: 'submitted' })}>See what changed since submission</LinkButton>
      )}
      {moved && <LinkButton to={paths.changes(period)}>See what changed</LinkButton>}
      {status === 'approved' && report.openItems > 0 && <LinkButton to={paths.review({ period })}>Review</LinkButton>}
      {whole && submission?.together && (
        <LinkButton to={paths.months(submission.together)}>Open {monthsName(submission.together)}</LinkButton>
      )}
      {whole && (
        <SignOff closing={{ ...closing, steps }} urgent={status !== 'approved' || (moved && tone === 'warning')} />
      )}
    </>
  );
  return (
    <Notice tone={tone} title={title} actions={actions}>
      {text}
    </Notice>
  );
}
