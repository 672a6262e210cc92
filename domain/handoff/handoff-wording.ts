import { periodName } from '../shared/wording.ts';
import type { HandoffOutcome } from './handoff.ts';

interface Named {
  period: string;
  version: number;
  destination: string;
  checkOnly: boolean;
}

/** How a handoff ended, in the words that the command line and the web app share. */
export function handoffSummary({ period, version, destination, checkOnly }: Named, outcome: HandoffOutcome): string {
  const { status, failure, sendings, differences } = outcome;
  const what = `version ${version} of ${periodName(period)}`;
  if (status === 'failed') {
    const partly = sendings > 0 ? ` ${destination} may hold a part of it; sending again completes it.` : '';
    return `The ${checkOnly ? 'check' : 'handoff'} of ${what} failed. ${failure}.${partly}`;
  }
  if (status === 'mismatch') {
    const blocked = !checkOnly && differences.some(({ kind }) => kind === 'foreign');
    const why = blocked ? ' Nothing is sent on top of entries that someone else made; remove them there first.' : '';
    return `Not confirmed: ${destination} does not match ${what}.${why}${failure ? ` ${failure}.` : ''}`;
  }
  const how =
    sendings > 1
      ? ` It did not at first, and was put right in ${sendings} sendings.`
      : sendings === 0 && !checkOnly
        ? ' It already did, so nothing was sent.'
        : '';
  return `Confirmed: ${destination} matches ${what}.${how}`;
}
