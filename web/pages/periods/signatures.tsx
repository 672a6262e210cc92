// Who signed a version, and what they accepted with it.
import type { ReactNode } from 'react';
import type { Warning } from '../../../domain/close/checks.ts';
import type { Report } from '../../../queries/report.ts';
import { Card, Facts, When } from '../../kit/index.ts';
import { useMay } from '../../session.ts';
import { OwnWorkList } from '../audit/own-work.tsx';
import { More, StateCounts } from './readiness.tsx';

type Approval = NonNullable<Report['approval']>;
export const MOST_LISTED = 10;

export const Signed = ({ by, at }: Approval['approved']): ReactNode => (
  <>
    {by.name}, <When at={at} />
  </>
);

/** `meters` is their number, where only some are given. */
export function GapList({ gaps, meters = gaps.meters.length }: { gaps: Approval['gaps']; meters?: number }): ReactNode {
  const [named, files] = [gaps.meters.slice(0, MOST_LISTED), gaps.documents.slice(0, MOST_LISTED)];
  if (meters + files.length === 0) return 'None';
  return (
    <ul className="plain">
      {named.map(({ meter, state }) => (
        <li key={meter}>
          {meter} is {state}
        </li>
      ))}
      {files.map(({ sha256, name }) => (
        <li key={sha256}>{name} has not been read</li>
      ))}
      <More total={meters + gaps.documents.length} shown={named.length + files.length} />
    </ul>
  );
}

export function WarningList({ warnings, total = warnings.length }: { warnings: Warning[]; total?: number }): ReactNode {
  if (total === 0) return 'None';
  return (
    <ul className="plain">
      {warnings.slice(0, MOST_LISTED).map(({ check, meter, message }) => (
        <li key={check + meter}>
          {meter}: {message}
        </li>
      ))}
      <More total={total} shown={MOST_LISTED} />
    </ul>
  );
}

export function Signatures({ report: { approval, coverage } }: { report: Report }): ReactNode {
  // The gaps are withheld from a person with only some sites, which must not read as "None".
  const seesGaps = useMay('read-figures', 'all-sites');
  if (!approval) return null;
  return (
    <div className="readiness">
      <Card title="Coverage">
        <strong>{coverage.line}</strong>
        <StateCounts coverage={coverage} />
        <Facts
          facts={{
            'Gaps accepted': seesGaps && <GapList gaps={approval.gaps} />,
            Reason: approval.gapsReason,
            'Flagged checks': <WarningList warnings={approval.warnings} />,
          }}
        />
      </Card>
      <Card title="Sign-off">
        <Facts
          facts={{
            Submitted: <Signed {...approval.submitted} />,
            [approval.selfApproved ? 'Self-approved' : 'Approved']: <Signed {...approval.approved} />,
            'The approver’s own work': approval.ownWork && <OwnWorkList work={approval.ownWork} />,
            'Revised because': approval.revisionReason,
            Digest: <code>{approval.digest}</code>,
            Seal: <code>{approval.seal}</code>,
          }}
        />
      </Card>
    </div>
  );
}
