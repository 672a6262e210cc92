// The five steps of a close. Each shows the figures that it is about, and sends their digest where it signs them.

import type { ReactNode } from 'react';
import type { Report } from '../../../queries/report.ts';
import { api } from '../../api.ts';
import { periodName } from '../../format.ts';
import { Checkbox, FormDialog, Loaded, Notice, ReasonField } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useSession } from '../../session.ts';
import { KnownSinceNotice } from '../audit/known-since.tsx';
import { OwnWorkNotice } from '../audit/own-work.tsx';
import { SourceWarnings } from '../sources/warnings.tsx';
import { GapList, MOST_LISTED, Signed, WarningList } from './signatures.tsx';
import { Statement } from './statement.tsx';

export type Step = 'submit' | 'return' | 'approve' | 'revise' | 'keep';

interface StepProps {
  report: Report;
  onClose(): void;
}

const nextVersion = ({ approval }: Report): number => (approval?.version ?? 0) + 1;

function Submit({ report, onClose }: StepProps): ReactNode {
  const { period, digest, unread, coverage } = report;
  const { missing = 0, partial = 0, failed = 0 } = coverage.states;
  const short = missing + partial + failed;
  const hasGaps = short + unread.length > 0;
  const grid = useGet('/coverage', { to: period, months: 1, state: 'unsettled', limit: MOST_LISTED });
  const checks = useGet(`/periods/${period}/checks`, { status: 'flagged', limit: MOST_LISTED });
  const gaps = (
    <Loaded query={grid}>
      {({ meters }) => (
        <GapList meters={short} gaps={{ meters: meters.flatMap(({ cells }) => cells[0] ?? []), documents: unread }} />
      )}
    </Loaded>
  );
  const flagged = (
    <Loaded query={checks}>{({ checks, page }) => <WarningList warnings={checks} total={page.total} />}</Loaded>
  );
  return (
    <FormDialog
      title={`Submit ${periodName(period)}`}
      description={`Once an owner approves them, these figures become version ${nextVersion(report)}.`}
      submit="Submit these figures"
      done="The month is submitted for approval."
      onClose={onClose}
      onSubmit={({ reason }) => api.post(`/periods/${period}/submit`, { digest, acceptGaps: hasGaps, reason })}
    >
      <Statement report={report} facts={{ Gaps: gaps, 'Flagged checks': flagged }} />
      <SourceWarnings period={report.period} />
      <OwnWorkNotice subject={period} />
      {hasGaps && (
        <Checkbox required label="I accept these gaps. The totals leave them out, and the version lists them." />
      )}
      {hasGaps ? <ReasonField /> : <ReasonField label="Note for the approver (optional)" required={false} />}
    </FormDialog>
  );
}

const submittedFacts = ({ submission }: Report): Record<string, ReactNode> =>
  submission
    ? {
        'Gaps accepted': <GapList gaps={submission.gaps} />,
        'Flagged checks': <WarningList warnings={submission.warnings} />,
        Submitted: <Signed {...submission} />,
        'They wrote': submission.reason,
      }
    : {};

function Approve({ report, onClose }: StepProps): ReactNode {
  const { period, digest, submission } = report;
  const { user } = useSession();
  const version = nextVersion(report);
  return (
    <FormDialog
      title={`Approve ${periodName(period)}`}
      description={`These figures become version ${version}, with your name, and never change again.`}
      submit={`Approve as version ${version}`}
      done={`${periodName(period)} is approved as version ${version}.`}
      onClose={onClose}
      onSubmit={() => api.post(`/periods/${period}/approve`, { digest })}
    >
      <Statement report={report} facts={submittedFacts(report)} />
      <SourceWarnings period={report.period} />
      <OwnWorkNotice subject={period} />
      {submission?.by.id === user.id && (
        <Notice tone="warning" title="You submitted this month">
          You can approve it only if nobody else is able to sign off. The version then says that it was self-approved.
        </Notice>
      )}
    </FormDialog>
  );
}

function WithReason({ step, report, onClose }: StepProps & { step: 'return' | 'revise' | 'keep' }): ReactNode {
  const { period, digest, approval } = report;
  const [name, version] = [periodName(period), `version ${approval?.version}`];
  const wording = {
    return: {
      title: `Return ${name}`,
      description: 'The month goes back, and must be submitted again. Say what needs doing.',
      submit: 'Return the month',
      done: 'The month is returned.',
    },
    revise: {
      title: `Revise ${name}`,
      description: `The month reopens. Its ${version} stands until version ${nextVersion(report)} is submitted and approved.`,
      submit: 'Reopen the month',
      done: 'The month is open for revision.',
    },
    keep: {
      title: `Keep ${version} of ${name}`,
      description: `The approved figures stay those of ${version}. If the latest data moves again, you are asked again. Beyond the materiality threshold, a second owner must keep it too, where there is one.`,
      submit: 'Keep the approved version',
      done: 'Your decision is recorded.',
    },
  }[step];
  return (
    <FormDialog
      {...wording}
      onClose={onClose}
      onSubmit={({ reason }) =>
        api.post(`/periods/${period}/${step}`, step === 'keep' ? { reason, digest } : { reason })
      }
    >
      <Statement report={report} facts={submittedFacts(report)} />
      {step === 'keep' && <KnownSinceNotice subject={period} />}
      <ReasonField />
    </FormDialog>
  );
}

export function SignOff({ step, ...props }: StepProps & { step: Step }): ReactNode {
  if (step === 'submit') return <Submit {...props} />;
  return step === 'approve' ? <Approve {...props} /> : <WithReason step={step} {...props} />;
}
