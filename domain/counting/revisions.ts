// A whole-number revision replaces the invoice. A time stamp replaces the lines that carry it.
import { isMetered } from '../meters/activity.ts';
import { compareRevisions, isWholeRevision } from '../records/record.ts';
import { partiesAgree } from '../records/spellings.ts';
import { groupBy, isNonEmpty, unique } from '../shared/collections.ts';
import { addDays, hull, intersects } from '../shared/days.ts';
import { capitalised } from '../shared/wording.ts';
import {
  type Candidate,
  type Claim,
  type Context,
  hold,
  idsOf,
  inPlay,
  keptBoth,
  recordsOf,
  setAside,
} from './candidate.ts';
import { uncoveredBy } from './coverage.ts';
import { summaryOf } from './summary.ts';

export const isClear = (claim: Claim): boolean => claim.lines.every((line) => line.record.unit !== null);
export const isStanding = (claim: Claim): boolean => claim.lines.some(inPlay);

export const sameParty = (a: Claim, b: Claim): boolean =>
  !a.number || a.copies.some((own) => b.copies.some((other) => partiesAgree(own, other)));

/** A person turned this issue down as wrong, so the one before it stands. Withdrawing an issue brings none back. */
const isRefused = (claim: Claim): boolean =>
  claim.lines.every(({ decisions }) =>
    decisions.some(
      ({ kind, choice }) =>
        (kind === 'conflict' && choice === 'keep-current') || (kind === 'implausible' && choice === 'reject'),
    ),
  );

const isLater = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && compareRevisions(a, b) > 0;

const A_QUARTER = 92;

/** A supplier's numbers come round again, so one that is met months later with other quantities may be another invoice. */
export function areClose(a: Claim, b: Claim): boolean {
  const quantitiesOf = ({ lines }: Claim): string => lines.map(({ record }) => record.quantity).join();
  if (a.lines.length === 0 || b.lines.length === 0 || quantitiesOf(a) === quantitiesOf(b)) return true;
  const { start, end } = hull(recordsOf(a.lines));
  return intersects({ start: addDays(start, -A_QUARTER), end: addDays(end, A_QUARTER) }, hull(recordsOf(b.lines)));
}

const outranks = (a: Claim, b: Claim): boolean =>
  a.revisions.some((own) => b.revisions.some((other) => isLater(own, other))) && sameParty(a, b) && areClose(a, b);

export function supersede(old: Claim, by: Claim): void {
  if (isStanding(old)) by.arrival = Math.min(by.arrival, old.arrival);
  by.replaces.push(old);
  setAside(old.lines, { state: 'superseded', reason: 'revision', by: idsOf(by.lines) });
}

const daysKey = ({ channel, record }: Candidate): string =>
  `${channel}|${record.direction}|${record.start}|${record.end}`;

/** The lines of a stamped invoice that a later file says nothing about. */
function leftOutOf(old: Claim, later: Claim): Candidate[] {
  const numbered = old.numbered && later.numbered;
  const placeOf = (line: Candidate): string | undefined => (numbered ? line.record.line : daysKey(line));
  const [restated, keys] = [groupBy(later.lines, placeOf), new Set(later.lines.map(({ key }) => key))];
  const left = [...groupBy(old.lines.filter(inPlay), placeOf)].flatMap(([place, own]) => {
    const fresh = restated.get(place) ?? [];
    // Without numbers, one new row does not say which of a day's rows it replaces.
    return fresh.length >= own.length ? [] : own.filter(({ key }) => numbered || !keys.has(key));
  });
  if (numbered || !isMetered(old.meter.activity)) return left;
  const unsaid = new Set(uncoveredBy(later.lines, left));
  return left.filter((line) => unsaid.has(line) || restated.has(daysKey(line)));
}

function moveTo(host: Claim, lines: readonly Candidate[]): void {
  const moved = new Set(lines);
  for (const claim of unique(lines.map((line) => line.claim)))
    claim.lines = claim.lines.filter((line) => !moved.has(line));
  for (const line of lines) line.claim = host;
  host.lines = [...host.lines, ...lines];
}

/** `rowByRow` is for a source that stamps each row as it changes, and so has no need to send the others again. */
function restamp(old: Claim, later: Claim, rowByRow: boolean, context: Context): void {
  const leftOut = leftOutOf(old, later).filter(({ record }) => record.quantity !== '0');
  const fresh = later.lines.filter(inPlay);
  const open =
    rowByRow && old.numbered && later.numbered
      ? []
      : leftOut.filter((line) => !fresh.some((each) => keptBoth(line, each)));
  if (isNonEmpty(fresh) && open.length > 0) {
    const message = `${capitalised(summaryOf(fresh))} arrived for ${old.meter.meter} with a later time stamp, and leaves out ${summaryOf(open)}. Use the new if it replaces the whole invoice, or keep both if the rest stands.`;
    hold(context, 'conflict', fresh, { message }, open);
  }
  if (later.lines.some(({ verdict }) => verdict?.state === 'held')) return;

  // The file with the latest stamp of all may still hold an older state of some other line.
  const byLine = groupBy(old.numbered && later.numbered ? later.lines : [], ({ record }) => record.line);
  const newer = old.lines.filter((line) => {
    const outdated = byLine
      .get(line.record.line)
      ?.filter((other) => other.key !== line.key && isLater(line.stamp, other.stamp));
    if (!inPlay(line) || !outdated?.length) return false;
    setAside(outdated, { state: 'superseded', reason: 'revision', by: [line.record.id] });
    return true;
  });
  later.arrival = Math.min(later.arrival, old.arrival);
  moveTo(later, [...leftOut, ...newer]);
  if (old.lines.length > 0) supersede(old, later);
}

const isStamped = (claim: Claim): boolean => claim.number !== '' && !claim.revisions.some(isWholeRevision);

export function applyRevisions(claims: readonly Claim[], context: Context): void {
  const revised = claims.filter((claim) => claim.revisions.length > 0 && claim.copies.length > 0);
  const highest: Claim[] = [];
  // A revision with an unclear unit replaces nothing yet.
  for (const claim of revised.filter((each) => isClear(each) && !isRefused(each))) {
    if (highest.some((other) => outranks(other, claim))) continue;
    highest.splice(0, highest.length, ...highest.filter((other) => !outranks(claim, other)), claim);
  }
  const rowByRow = revised.some(({ lines }) => unique(lines.map(({ stamp }) => stamp)).length > 1);
  // Newest first, so that each line meets its own latest state.
  const order = (a: Claim, b: Claim): number => compareRevisions(b.revisions[0] ?? '', a.revisions[0] ?? '');
  for (const claim of revised.toSorted(order)) {
    const winner = highest.find((other) => other !== claim && outranks(other, claim));
    if (winner && isStamped(claim) && isStamped(winner)) restamp(claim, winner, rowByRow, context);
    else if (winner) supersede(claim, winner);
  }
}
