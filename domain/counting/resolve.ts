// Which records count. docs/rules.md has the same steps in words.
import { isMetered } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import type { Answers } from '../review/decision.ts';
import type { Item } from '../review/item.ts';
import { flatMap, groupBy } from '../shared/collections.ts';
import type { Policies } from '../shared/policy.ts';
import { byArrival, type Candidate, type Claim, type Context, inPlay } from './candidate.ts';
import { claimsByIdentity } from './claims.ts';
import { applyCredits } from './credits.ts';
import { applyDecisions } from './decided.ts';
import { holdOutsideDates, holdUnallocated, holdUnclearUnits } from './gates.ts';
import { holdDeliveryLookalikes, holdEqualRows, holdRestampedRows } from './lookalikes.ts';
import { shareOutDays } from './overlaps.ts';
import { applyRebills } from './rebills.ts';
import { holdSecondSuppliers } from './suppliers.ts';
import { settleVersions } from './versions.ts';

export interface Resolution {
  lines: Map<Meter, Candidate[]>;
  items: Item[];
}

const linesOf = (claims: readonly Claim[]): Candidate[] => flatMap(claims, (claim) => claim.lines);

function qualify(meter: Meter, identities: Claim[][], context: Context): Claim[] {
  for (const versions of identities) settleVersions(versions, context);

  const claims = flatMap(identities, (versions) => versions).sort(byArrival);
  const lines = linesOf(claims);
  holdUnclearUnits(meter, lines, context);
  for (const claim of claims) {
    holdEqualRows(claim, context);
    holdRestampedRows(claim, context);
  }
  // A credit of money alone names an invoice and no quantity, so it covers no days.
  const ofMoney = claims.filter((claim) =>
    claim.lines.every(({ record }) => record.corrects && record.quantity === '0'),
  );
  for (const line of linesOf(ofMoney)) line.role = 'credit';
  const rebills = applyCredits(lines, context);
  holdOutsideDates(meter, lines, context);
  holdUnallocated(lines, context);
  applyRebills(rebills, context);
  return claims;
}

/** Resolves the meters of one site and activity. Each meter's records come in order of arrival. */
export function resolveSupply(records: Map<Meter, LedgerRecord[]>, answers: Answers, policies: Policies): Resolution {
  const context: Context = { answers, policies, items: [] };
  const identities = [...records].map(([meter, own]) => [meter, claimsByIdentity(meter, own, answers)] as const);
  const everyLine = flatMap(identities, ([, own]) => flatMap(own, linesOf));
  const withdrawn = everyLine.filter(({ source }) => source.retired === 'withdrawn');
  const gone = new Set(flatMap(withdrawn, ({ source, repeats }) => [source.id, ...repeats]));
  for (const line of everyLine) applyDecisions(line, gone);
  const claims = flatMap(identities, ([meter, own]) => qualify(meter, own, context)).sort(byArrival);
  holdSecondSuppliers(claims, context);

  const lines = new Map<Meter, Candidate[]>();
  for (const [meter, own] of groupBy(claims, (claim) => claim.meter)) {
    const all = linesOf(own);
    for (const line of all) line.days = [{ start: line.record.start, end: line.record.end }];
    if (isMetered(meter.activity)) shareOutDays(own, context);
    else holdDeliveryLookalikes(all, context);
    for (const line of all) if (!inPlay(line) || line.role === 'credit') line.days = [];
    lines.set(meter, all);
  }
  return { lines, items: context.items };
}
