// Which records count. docs/rules.md has the same steps in words.
import { isMetered } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import type { Answers } from '../review/decision.ts';
import type { Item } from '../review/item.ts';
import { flatMap, groupBy } from '../shared/collections.ts';
import { intersection, type Span } from '../shared/days.ts';
import type { Policies } from '../shared/policy.ts';
import { byAccess, holdForeign } from './access.ts';
import { type Across, followInvoices } from './across.ts';
import { anyShareDays } from './calendar.ts';
import { byArrival, type Candidate, type Claim, type Context, inPlay, isUse } from './candidate.ts';
import { claimsByIdentity } from './claims.ts';
import { applyCredits } from './credits.ts';
import { applyDecisions, withdrawnAmong } from './decided.ts';
import { matchChannels, shareOutDays } from './displacement.ts';
import { holdOutsideDates, holdUnallocated, holdUnclearUnits } from './gates.ts';
import * as guard from './guard/guard.ts';
import { type Pattern, patternOf } from './guard/pattern.ts';
import { holdEqualRows, holdRestampedRows, holdSimilarNumbers } from './lookalikes.ts';
import { applyRebills, correctedBy, holdSecondRebills } from './rebills.ts';
import { holdSecondSuppliers } from './suppliers.ts';
import { settleVersions } from './versions.ts';

/** What the rules need to know of one site and activity. */
export interface Supply {
  /** Each meter's, in order of arrival. */
  records: Map<Meter, LedgerRecord[]>;
  across: Across;
  /** Present where the records are only those that bear on some months. `patterns` then stand for the others. */
  window?: { months: Span; patterns: Map<Meter, Pattern> };
}

export interface Resolution {
  lines: Map<Meter, Candidate[]>;
  items: Item[];
  patterns: Map<Meter, Pattern>;
  entangled: boolean;
}

const linesOf = (claims: readonly Claim[]): Candidate[] => flatMap(claims, (claim) => claim.lines);
const claimsOf = (identities: readonly Claim[][]): Claim[] => flatMap(identities, (versions) => versions);

function qualify(meter: Meter, identities: Claim[][], across: Across, context: Context): Claim[] {
  for (const versions of identities) settleVersions(versions, context);

  const claims = claimsOf(identities).sort(byArrival);
  const lines = linesOf(claims);
  followInvoices(meter, lines, across, context);
  holdUnclearUnits(meter, lines, context);
  for (const claim of claims) {
    holdEqualRows(claim, context);
    holdRestampedRows(claim, context);
    guard.countOnce(claim, context);
    // A credit of money alone names an invoice and no quantity, so it covers no days.
    if (claim.lines.every(({ record }) => record.corrects && record.quantity === '0'))
      for (const line of claim.lines) line.role = 'credit';
  }
  const rebills = applyCredits(lines, context);
  holdOutsideDates(meter, lines, context);
  holdUnallocated(lines, context);
  // An invoice that is held or was set aside here has still arrived.
  const numbers = new Set(
    rebills.length > 0 ? lines.filter((line) => !isUse(line)).map(({ claim }) => claim.number) : [],
  );
  applyRebills(rebills, (line) => numbers.has(correctedBy(line)) || across.found.has(line.record.id), context);
  return claims;
}

/** Gives each of a meter's lines the days on which it counts. */
function settleDays(meter: Meter, lines: readonly Candidate[], context: Context): void {
  for (const line of lines) [line.days, line.displacedBy] = [[{ start: line.record.start, end: line.record.end }], []];
  if (!isMetered(meter.activity)) {
    holdSecondRebills(
      lines.filter((line) => isUse(line) && line.record.quantity !== '0'),
      context,
    );
    holdSimilarNumbers(lines, context);
    guard.holdDeliveries(lines, context);
  } else if (anyShareDays(lines.filter(isUse))) {
    matchChannels(lines.filter(isUse));
    guard.holdSecondSources(lines, context);
    shareOutDays(lines.filter(isUse));
  }
  for (const line of lines) {
    const { only } = line;
    if (!inPlay(line) || line.role === 'credit') line.days = [];
    else if (only) line.days = line.days.flatMap((days) => intersection(days, only) ?? []);
  }
}

export function resolveSupply({ records, across, window }: Supply, answers: Answers, policies: Policies): Resolution {
  const context: Context = { answers, policies, items: [] };
  const sorted = Array.from(records, ([meter, own]) => {
    const [allowed, foreign] = byAccess(meter, own, answers);
    return {
      meter,
      identities: claimsByIdentity(meter, allowed, answers),
      foreign: claimsOf(claimsByIdentity(meter, foreign, answers)),
    };
  });
  const everyLine = flatMap(sorted, ({ identities, foreign }) => linesOf([...claimsOf(identities), ...foreign]));
  const withdrawn = new Set(withdrawnAmong(everyLine));
  applyDecisions(everyLine, { has: (id) => withdrawn.has(id) || across.withdrawn.has(id) }, context);
  const claims = flatMap(sorted, ({ meter, identities, foreign }) => {
    holdForeign(foreign, context);
    return [...qualify(meter, identities, across, context), ...foreign];
  }).sort(byArrival);
  holdSecondSuppliers(claims, context);

  const byMeter = groupBy(claims, (claim) => claim.meter);
  const [lines, patterns] = [new Map<Meter, Candidate[]>(), new Map<Meter, Pattern>()];
  for (const meter of records.keys()) {
    const own = linesOf(byMeter.get(meter) ?? []);
    guard.setApartTrueUps(own);
    guard.holdBrokenDials(own, context);
    settleDays(meter, own, context);
    const known = window && { months: window.months, pattern: window.patterns.get(meter) };
    const pattern = patternOf(own, isMetered(meter.activity), known);
    // What an implausible record had displaced counts again while it is held.
    if (guard.holdImplausible(meter, own, pattern, window?.months, context)) settleDays(meter, own, context);
    guard.holdOutlivedAnswers(own, context);
    guard.markLoneChannels(own);
    guard.markStoppedChannels(own);
    guard.markLackingChannels(own, pattern);
    lines.set(meter, own);
    patterns.set(meter, pattern);
  }
  return { lines, items: context.items, patterns, entangled: context.entangled === true };
}
