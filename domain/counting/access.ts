// A sender who is limited to some sites moves no figure of another, until someone with access accepts the records.
import { isAtSite, isCalled } from '../meters/former-names.ts';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord, Reach } from '../records/record.ts';
import type { Answers } from '../review/decision.ts';
import { seesSite, type User } from '../shared/access.ts';
import { flatMap, groupsOf } from '../shared/collections.ts';
import { capitalised } from '../shared/wording.ts';
import { type Claim, type Context, hold, inPlay } from './candidate.ts';
import { summaryOf } from './summary.ts';

/** Undefined for someone with all sites. */
export const reachOf = (sender: User, meters: readonly Meter[]): Reach | undefined =>
  sender.sites
    ? { sites: sender.sites, meters: meters.filter(({ site }) => seesSite(sender, site)).map(({ meter }) => meter) }
    : undefined;

export const reaches = ({ reach }: LedgerRecord, meter: Meter): boolean =>
  !reach || reach.sites.some((site) => isAtSite(meter, site)) || reach.meters.some((name) => isCalled(meter, name));

/** A meter's records that may count, and those that wait. The second kind replace, repeat and credit nothing. */
export function byAccess(
  meter: Meter,
  records: readonly LedgerRecord[],
  answers: Answers,
): [allowed: readonly LedgerRecord[], foreign: LedgerRecord[]] {
  if (records.every((record) => reaches(record, meter))) return [records, []];
  // One row that is accepted shows that a person with access stands behind its file, also when that is read again.
  const accepted = new Set(
    records
      .filter(({ id }) => answers.about([id]).some(({ kind, choice }) => kind === 'other-site' && choice === 'accept'))
      .map(({ document }) => document),
  );
  const isAllowed = (record: LedgerRecord): boolean => reaches(record, meter) || accepted.has(record.document);
  return [records.filter(isAllowed), records.filter((record) => !isAllowed(record))];
}

export function holdForeign(claims: readonly Claim[], context: Context): void {
  const lines = flatMap(claims, (claim) => claim.lines).filter(inPlay);
  for (const same of groupsOf(lines, ({ record }) => record.document)) {
    const { meter, site } = same[0].claim.meter;
    const message = `${capitalised(summaryOf(same))} for ${meter} was sent by someone who has no access to ${site}.`;
    hold(context, 'other-site', same, { message });
  }
}
