// What the steps of a close show and send for one month.

import type { ReactNode } from 'react';
import { earlyCaution } from '../../../domain/close/range.ts';
import { localDay, periodOf } from '../../../domain/shared/days.ts';
import type { Report } from '../../../queries/report.ts';
import { api } from '../../api.ts';
import { counted, periodName } from '../../format.ts';
import { Loaded } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { KnownSinceNotice } from '../audit/known-since.tsx';
import { OwnWorkNotice } from '../audit/own-work.tsx';
import { SourceWarnings } from '../sources/warnings.tsx';
import type { Closing } from './sign-off.tsx';
import { GapList, MOST_LISTED, Signed, WarningList } from './signatures.tsx';
import { Statement } from './statement.tsx';

function metersShort({ coverage }: Report): number {
  const { missing = 0, partial = 0, failed = 0 } = coverage.states;
  return missing + partial + failed;
}

function ToSubmit({ report }: { report: Report }): ReactNode {
  const { period, unread } = report;
  const grid = useGet('/coverage', { to: period, months: 1, state: 'unsettled', limit: MOST_LISTED });
  const checks = useGet(`/periods/${period}/checks`, { status: 'flagged', limit: MOST_LISTED });
  const gaps = (
    <Loaded query={grid}>
      {({ meters }) => (
        <GapList
          meters={metersShort(report)}
          gaps={{ meters: meters.flatMap(({ cells }) => cells[0] ?? []), documents: unread }}
        />
      )}
    </Loaded>
  );
  const flagged = (
    <Loaded query={checks}>{({ checks, page }) => <WarningList warnings={checks} total={page.total} />}</Loaded>
  );
  return <Statement report={report} facts={{ Gaps: gaps, 'Flagged checks': flagged }} />;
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

function obstacleOf({ openItems, coverage, mismatches, submission }: Report): string | undefined {
  if (openItems > 0) return `${counted(openItems, 'open item')} must be decided first.`;
  // A submission reconciles the month again, so only an approval must wait.
  if (submission && mismatches.length > 0) return 'Its figures must reconcile with their records first.';
  return coverage.sites === 0 ? 'No meter is in scope.' : undefined;
}

export const monthClosing = (report: Report, timeZone: string): Omit<Closing, 'steps'> => ({
  name: periodName(report.period),
  digest: report.digest,
  version: report.approval?.version ?? null,
  obstacle: obstacleOf(report),
  hasGaps: metersShort(report) + report.unread.length > 0,
  submittedByIds: report.submission ? [report.submission.by.id] : [],
  caution: earlyCaution(report.period, periodOf(localDay(new Date().toISOString(), timeZone))),
  send: (step, body) => api.post(`/periods/${report.period}/${step}`, body),
  statement: (step) => (
    <>
      {step === 'submit' ? <ToSubmit report={report} /> : <Statement report={report} facts={submittedFacts(report)} />}
      {(step === 'submit' || step === 'approve') && (
        <>
          <SourceWarnings period={report.period} />
          <OwnWorkNotice subject={report.period} />
        </>
      )}
      {step === 'keep' && <KnownSinceNotice subject={report.period} />}
    </>
  ),
});
