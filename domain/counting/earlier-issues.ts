// A credit belongs to the issue of the invoice that it corrected, and takes nothing from a later one.
import { isWholeRevision } from '../records/record.ts';
import { partiesAgree } from '../records/spellings.ts';
import { groupBy, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { plus, sum } from '../shared/decimal.ts';
import {
  acceptedAs,
  type Candidate,
  type Context,
  hold,
  idsOf,
  inPlay,
  keptBoth,
  setAside,
  totalOf,
} from './candidate.ts';
import { correctedBy, type Rebill } from './rebills.ts';
import { openingFor, summaryOf } from './summary.ts';

export const cancels = (credit: readonly Candidate[], issue: readonly Candidate[]): boolean =>
  issue.length > 0 &&
  [...credit, ...issue].every(({ record }) => record.unit) &&
  totalOf([...credit, ...issue]) === '0';

const wasReplaced = ({ verdict, record }: Candidate): boolean =>
  record.unit !== null && verdict?.state === 'superseded' && ['revision', 'decision', 'moved'].includes(verdict.reason);

const isReissue = ({ claim }: Candidate): boolean =>
  claim.copies.every(({ revision = '' }) => isWholeRevision(revision) && BigInt(revision) > 1n);

function settleInvoice(credits: NonEmpty<Candidate>[], lines: readonly Candidate[], context: Context): void {
  const present = lines.filter((line) => inPlay(line) && line.role === 'use');
  const issues = groupsOf(lines.filter(wasReplaced), ({ claim }) => claim);
  // The issue before this one may never have been sent to us.
  const unseen = issues.length === 0 && present.some(isReissue);
  const uncancelled = new Set(issues);
  const belongsEarlier = (credit: Candidate[], fits: (issue: Candidate[]) => boolean): boolean => {
    const issue = [...uncancelled].find(fits);
    if (!issue) return false;
    uncancelled.delete(issue);
    setAside(credit, { state: 'superseded', reason: 'revision', by: idsOf(present) });
    return true;
  };
  const open = credits
    .filter((credit) => !belongsEarlier(credit, (issue) => cancels(credit, issue)))
    .filter((credit) => !belongsEarlier(credit, (issue) => plus(totalOf(issue), totalOf(credit)) === totalOf(present)));

  // An invoice that is issued again only for its price has the same lines, and may have been cancelled in between.
  let spare =
    unique(present[0]?.claim.copies.map(({ revision = '' }) => revision).filter(isWholeRevision) ?? []).length - 1;
  for (const credit of present.length > 0 ? open : []) {
    const isSure = !unseen && (cancels(credit, present) ? spare-- <= 0 : uncancelled.size === 0);
    // A person may have taken off by hand what the supplier now credits.
    const asRead = sum(present.map(({ source }) => source.quantity ?? '0'));
    const wasCorrected = plus(asRead, totalOf(credit)) === totalOf(present);
    if ((isSure && !wasCorrected) || present.some((line) => keptBoth(credit[0], line))) continue;
    const message = `${openingFor(credit)} corrects an invoice that was ${wasCorrected ? 'corrected by hand' : 'issued more than once'}. It is a duplicate if what counts now, ${summaryOf(present)}, already allows for it. Keep both if it applies on top.`;
    hold(context, 'possible-duplicate', credit, { message }, present);
  }
}

/** Sets aside the credits that an invoice's reissue already allows for, and asks where nothing shows. */
export function settleEarlierIssues(credits: readonly Candidate[], all: readonly Candidate[], context: Context): void {
  if (credits.length === 0) return;
  const invoices = groupBy(all, ({ claim }) => claim.number);
  for (const same of groupsOf(credits, (line) => `${correctedBy(line)}|${line.record.direction}`)) {
    const { record } = same[0];
    const lines = (invoices.get(correctedBy(same[0])) ?? []).filter(
      (line) => line.record.direction === record.direction && partiesAgree(line.record, record),
    );
    settleInvoice(
      groupsOf(same, ({ claim, record }) => claim.number || record.reading),
      lines,
      context,
    );
  }
}

/**
 * A credit may name an invoice that a rebill has replaced. Unless the amounts show that the rebill allows for it, that
 * is a question. Returns the credits that a person let apply on top, each with the lines of its rebill.
 */
export function settleRebilled(
  credits: readonly Candidate[],
  rebills: readonly Rebill[],
  context: Context,
): Map<Candidate, Candidate[]> {
  const [byInvoice, onTop] = [groupBy(credits, correctedBy), new Map<Candidate, Candidate[]>()];
  for (const { lines, named, leftOut } of rebills) {
    if (named.length === 0 || leftOut.length > 0 || acceptedAs(lines[0], 'true-up') === 'add') continue;
    const own = (byInvoice.get(correctedBy(lines[0])) ?? []).filter(
      (credit) => inPlay(credit) && partiesAgree(credit.record, lines[0].record),
    );
    const net = totalOf([...named, ...own]);
    if (net === '0' || net === totalOf(lines)) continue;
    for (const credit of groupsOf(own, ({ claim }) => claim)) {
      const message = `${openingFor(credit)} corrects an invoice that ${summaryOf(lines)} has replaced. It is a duplicate if that already allows for it. Keep both if it applies on top.`;
      if (keptBoth(credit[0], lines[0])) for (const line of credit) onTop.set(line, lines);
      else hold(context, 'possible-duplicate', credit, { message }, lines);
    }
  }
  return onTop;
}
