// Claims with one identity and different content: a later revision wins, and anything else is a conflict.

import { joinPartDays } from '../meter-data/part-days.ts';
import { isMetered } from '../meters/activity.ts';
import { isNonEmpty } from '../shared/collections.ts';
import { capitalised } from '../shared/wording.ts';
import { byArrival, type Candidate, type Claim, type Context, hold, inPlay, keptBoth, setAside } from './candidate.ts';
import { applyRevisions, areClose, isClear, isStanding, sameParty, supersede } from './revisions.ts';
import { summaryOf } from './summary.ts';

const isEstimate = (claim: Claim): boolean => claim.lines.every((line) => line.record.quality === 'estimated');

function askAboutConflicts(claims: readonly Claim[], context: Context): void {
  const counting: Candidate[][] = [];
  const counted = new Map<string, Candidate>();
  for (const claim of claims) {
    const lines = claim.lines.filter(inPlay);
    if (!isNonEmpty(lines)) continue;
    // An answer about one version reaches the lines that a later version shares, but not its new ones.
    const isKept = (own: Candidate[]): boolean =>
      lines.every((line) => line.decisions.length > 0 && own.some((other) => keptBoth(line, other)));
    const others = counting.filter((own) => !isKept(own)).flat();
    if (isNonEmpty(others)) {
      const why = sameParty(claim, others[0].claim)
        ? 'and nothing says which is later'
        : 'under another supplier or account';
      const message = `${capitalised(summaryOf(lines))} arrived for ${claim.meter.meter}, but ${summaryOf(others)} already counts, ${why}.`;
      hold(context, 'conflict', lines, { message }, others);
      continue;
    }
    // Two versions that are both kept still count a line that they share once.
    for (const line of lines) {
      const twin = counted.get(line.key);
      if (twin) setAside([line], { state: 'superseded', reason: 'repeat', by: [twin.record.id] });
      else counted.set(line.key, line);
    }
    if (lines.some(inPlay)) counting.push(lines.filter(inPlay));
  }
}

/** A download that stops in the middle of a day gives way to one that has the whole day. */
function preferWholeDays(claims: readonly Claim[]): void {
  const isPart = (claim: Claim): boolean => claim.lines.some(({ record }) => record.incomplete);
  const whole = claims.find((claim) => !isPart(claim) && !isEstimate(claim) && isClear(claim));
  if (whole) for (const part of claims.filter(isPart)) supersede(part, whole);
}

export function settleVersions(claims: readonly Claim[], context: Context): void {
  if (claims.length < 2) return;
  applyRevisions(claims, context);
  preferWholeDays(claims.filter(isStanding));
  joinPartDays(claims.filter(isStanding));
  const standing = claims.filter(isStanding);
  const hasUnclearLine = (claim: Claim): boolean =>
    claim.lines.some((line) => inPlay(line) && line.record.unit === null);
  const comparable = standing.filter((claim) => !hasUnclearLine(claim)).sort(byArrival);
  if (standing.length > 1) {
    // A version cannot be compared until its unit is known, so its other lines wait too.
    const waiting = standing.filter(hasUnclearLine).flatMap((claim) => claim.lines.filter((line) => line.record.unit));
    setAside(waiting, { state: 'held', reason: 'unclear-unit' });
  }
  const actuals = comparable.filter((claim) => !isEstimate(claim));
  const [{ meter, number }] = claims as [Claim];
  const metered = isMetered(meter.activity);
  const actualFor = (estimate: Claim): Claim | undefined =>
    actuals.find((actual) => (metered || sameParty(actual, estimate)) && areClose(actual, estimate));
  const estimates = comparable.filter(isEstimate);
  // Metered estimates for the same days are compared later, on the days that actuals leave to them.
  const unanswered = metered && !number ? [] : estimates.filter((estimate) => !actualFor(estimate));
  askAboutConflicts([...actuals, ...unanswered], context);
  for (const estimate of metered ? [] : estimates) {
    const actual = actualFor(estimate);
    if (actual) supersede(estimate, actual);
  }
}
