// Claims with one identity and different content: a higher revision wins, and anything else is a conflict.

import { joinPartDays } from '../meter-data/part-days.ts';
import { isMetered } from '../meters/activity.ts';
import { compareRevisions } from '../records/record.ts';
import { isNonEmpty } from '../shared/collections.ts';
import { capitalised } from '../shared/wording.ts';
import { byArrival, type Claim, type Context, hold, idsOf, inPlay, keptBoth, setAside } from './candidate.ts';
import { summaryOf } from './summary.ts';

const isLive = (claim: Claim): boolean => claim.lines.some((line) => !line.source.retired);
const isClear = (claim: Claim): boolean => claim.lines.every((line) => line.record.unit !== null);
const isStanding = (claim: Claim): boolean => claim.lines.some(inPlay);
const isEstimate = (claim: Claim): boolean => claim.lines.every((line) => line.record.quality === 'estimated');
const outranks = (a: Claim, b: Claim): boolean =>
  a.revisions.some((own) => b.revisions.some((other) => compareRevisions(own, other) > 0));

function supersede(old: Claim, by: Claim): void {
  if (isStanding(old)) by.arrival = Math.min(by.arrival, old.arrival);
  by.replaces.push(old);
  setAside(old.lines, { state: 'superseded', reason: 'revision', by: idsOf(by.lines) });
}

function applyRevisions(claims: readonly Claim[]): void {
  // A revision with an unclear unit replaces nothing yet, but one that was withdrawn does not bring the old one back.
  const revised = claims.filter((claim) => claim.revisions.length > 0 && isLive(claim));
  const highest: Claim[] = [];
  for (const claim of revised.filter(isClear)) {
    if (highest.some((other) => outranks(other, claim))) continue;
    highest.splice(0, highest.length, ...highest.filter((other) => !outranks(claim, other)), claim);
  }
  for (const claim of revised) {
    const winner = highest.find((other) => other !== claim && outranks(other, claim));
    if (winner) supersede(claim, winner);
  }
}

function askAboutConflicts(claims: readonly Claim[], context: Context): void {
  const counting: Claim[] = [];
  for (const claim of claims) {
    const lines = claim.lines.filter(inPlay);
    const own = (other: Claim): Claim['lines'] => other.lines.filter(inPlay);
    const rivals = counting.filter((other) => !lines.some((line) => own(other).some((each) => keptBoth(line, each))));
    if (rivals.length > 0 && isNonEmpty(lines)) {
      const others = rivals.flatMap(own);
      const message = `${capitalised(summaryOf(lines))} arrived for ${claim.meter.meter}, but ${summaryOf(others)} already counts, and nothing says which is later.`;
      hold(context, 'conflict', lines, { message }, others);
      continue;
    }
    // Two versions that are both kept still count a line that they share once.
    const counted = new Map(counting.flatMap(own).map((line) => [line.key, line]));
    for (const line of lines) {
      const twin = counted.get(line.key);
      if (twin) setAside([line], { state: 'superseded', reason: 'repeat', by: [twin.record.id] });
    }
    counting.push(claim);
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
  applyRevisions(claims);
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
  const estimates = comparable.filter(isEstimate);
  askAboutConflicts(actuals, context);
  const [actual] = actuals;
  const [{ meter, lines }] = claims as [Claim];
  const metered = isMetered(meter.activity);
  if (actual && !metered) for (const estimate of estimates) supersede(estimate, actual);
  // Metered estimates for the same days are compared later, on the days that actuals leave to them.
  if (!actual && (!metered || lines[0]?.record.invoice)) askAboutConflicts(estimates, context);
}
