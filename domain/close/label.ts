import { localDay, type Period } from '../shared/days.ts';
import { type Policies, timeZoneOf } from '../shared/policy.ts';
import { dayName, periodName } from '../shared/wording.ts';
import type { Version } from './snapshot.ts';

type Approval = Pick<Version, 'version' | 'approved' | 'selfApproved'>;

export function approvalName({ version, approved: { by, at }, selfApproved }: Approval, policies: Policies): string {
  const day = dayName(localDay(at, timeZoneOf(policies)));
  return `version ${version}, ${selfApproved ? 'self-approved' : 'approved'} ${day} by ${by.name}`;
}

/** Says which view a figure comes from, wherever it is shown. */
export const labelOf = ({ period, version }: { period: Period; version?: Approval }, policies: Policies): string =>
  `${periodName(period)}, ${version ? approvalName(version, policies) : 'latest available data'}`;
