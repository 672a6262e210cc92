// Where the close of a month stands, and the steps that it can take from there.
import { type ReactNode, useState } from 'react';
import type { Timeline } from '../../../queries/periods.ts';
import type { Report } from '../../../queries/report.ts';
import { counted, moment } from '../../format.ts';
import { Button, LinkButton, Notice, type Tone } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useMay, useSession } from '../../session.ts';
import { SignOff, type Step } from './sign-off.tsx';

type Events = Timeline['events'];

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

function whyBack(last: Events[number] | undefined): string | undefined {
  if (last?.type === 'returned') return `${last.by?.name} returned it${last.reason ? `: ${last.reason}` : '.'}`;
  // A submission that is no longer in review has been overtaken, even before the timeline says so.
  if (last?.type === 'figures-changed' || last?.type === 'submitted')
    return 'Its figures changed during review, so it must be submitted again.';
  return last?.type === 'revising' && last.reason ? `${last.by?.name} reopened it: ${last.reason}` : undefined;
}

function standingOf(
  report: Report,
  events: Events,
  timeZone: string,
): { tone: Tone; title: string; text: string; steps: Step[] } {
  const { status, approval, submission, kept, moved, openItems } = report;
  const version = `version ${approval?.version}`;
  if (submission) {
    const text = `Submitted by ${submission.by.name}, ${moment(submission.at, timeZone)}. An owner approves it next.`;
    return { tone: 'info', title: 'In review', text, steps: ['return', 'approve'] };
  }
  if (status !== 'approved') {
    const next =
      openItems > 0
        ? `It can be submitted once ${counted(openItems, 'open item')} ${openItems > 1 ? 'are' : 'is'} decided.`
        : 'A reviewer submits it once the data is in.';
    const text = [whyBack(events.at(-1)), next].filter(Boolean).join('\n');
    return status === 'revising'
      ? { tone: 'info', title: `Revising ${version}`, text, steps: ['keep', 'submit'] }
      : { tone: 'neutral', title: 'Collecting', text, steps: ['submit'] };
  }
  if (!moved) return { tone: 'good', title: `The latest data matches ${version}`, text: '', steps: ['revise'] };
  if (kept) {
    const text = `${kept.by.name} chose to keep it${kept.reason ? `: ${kept.reason}` : '.'}`;
    return { tone: 'neutral', title: `The latest data differs from ${version}`, text, steps: ['revise'] };
  }
  const text = 'An owner revises the month, or keeps the approved version.';
  return { tone: 'warning', title: `The figures have moved since ${version}`, text, steps: ['keep', 'revise'] };
}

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
  // The form keeps the figures that it opened with: what is signed is what was seen, whatever arrives meanwhile.
  const [open, setOpen] = useState<{ step: Step; seen: Report }>();
  const [reviews, owns] = [useMay('review'), useMay('own')];
  const { timeZone } = useSession();
  if (report.view === 'approved') return <Superseded report={report} events={events} />;
  const { tone, title, text, steps } = standingOf(report, events, timeZone);
  const labels: Record<Step, string | false> = {
    submit: reviews && 'Submit for approval',
    return: reviews && 'Return',
    approve: owns && 'Approve',
    revise: owns && 'Revise',
    keep: owns && `Keep version ${report.approval?.version}`,
  };
  const actions = (
    <>
      {report.moved && <LinkButton to={paths.changes(report.period)}>See what changed</LinkButton>}
      {steps
        .filter((step) => whole && labels[step])
        .map((step) => (
          <Button
            key={step}
            variant={step === steps.at(-1) && (step !== 'revise' || tone === 'warning') ? 'primary' : undefined}
            disabled={step === 'submit' && (report.openItems > 0 || report.coverage.sites === 0)}
            onClick={() => setOpen({ step, seen: report })}
          >
            {labels[step]}
          </Button>
        ))}
    </>
  );
  return (
    <>
      <Notice tone={tone} title={title} actions={actions}>
        {text}
      </Notice>
      {open && <SignOff step={open.step} report={open.seen} onClose={() => setOpen(undefined)} />}
    </>
  );
}
