import { localDay } from '../domain/days.ts';
import { type Policies, timeZoneOf } from '../domain/policy.ts';
import { dayName, periodName } from '../domain/wording.ts';
import type { View } from './views.ts';

/** Says which view a figure comes from, wherever it is shown. */
export function labelOf({ period, version }: Pick<View, 'period' | 'version'>, policies: Policies): string {
  if (!version) return `${periodName(period)}, latest available data`;
  const { by, at } = version.approved;
  const approved = `${version.selfApproved ? 'self-approved' : 'approved'} ${dayName(localDay(at, timeZoneOf(policies)))} by ${by.name}`;
  return `${periodName(period)}, version ${version.version}, ${approved}`;
}
