// What people have already said about a record: withdrawn, rejected, replaced or corrected.
import { type Decision, names, ofType } from '../review/decision.ts';
import { flatMap } from '../shared/collections.ts';
import { sameSpan } from '../shared/days.ts';
import { normalise } from '../shared/units.ts';
import type { Candidate, Context, Verdict } from './candidate.ts';
import { measured } from './claims.ts';
import { inheritCorrections } from './decided-rows.ts';

function verdictOn(line: Candidate): Verdict | undefined {
  if (line.source.retired === 'withdrawn') return { state: 'withdrawn', reason: 'document-withdrawn' };
  if (line.source.retired === 'reread') return { state: 'superseded', reason: 'reread' };
  if (line.decisions.length === 0) return undefined;
  if (line.decisions.some(ofType('ignore-source'))) return { state: 'rejected', reason: 'decision' };
  const setAside = line.decisions.findLast(ofType('set-aside'))?.effect;
  return setAside && { state: setAside.state, reason: 'decision', by: setAside.by };
}

function amend(line: Candidate, context: Context): void {
  const amendment = line.decisions.findLast(ofType('amend'))?.effect.to;
  if (!amendment) return;
  const { quantity, unit, start, end, quality } = amendment;
  const measure = normalise(quantity, unit, line.record.heatContent);
  const corrected = measure && { ...measure, rule: `corrected by a reviewer to ${quantity} ${unit}; ${measure.rule}` };
  line.record = { ...measured(line.record, corrected, line.claim.meter), start, end, quality };
  if (!sameSpan(line.record, line.source)) context.entangled = true;
}

/** The records whose every document has been withdrawn. */
export const withdrawnAmong = (lines: readonly Candidate[]): number[] =>
  flatMap(lines, ({ source, repeats }) => (source.retired === 'withdrawn' ? [source.id, ...repeats] : []));

/** What only gave way to records that are all `withdrawn` counts again. */
export function applyDecisions(
  lines: readonly Candidate[],
  withdrawn: Pick<Set<number>, 'has'>,
  context: Context,
): void {
  inheritCorrections(lines, context);
  const lapsed = new Map<Decision, boolean>();
  const holds = (line: Candidate, decision: Decision): boolean => {
    const { effect, choice } = decision;
    if (effect.type !== 'set-aside') return true;
    // Once two meters are merged, a record and the copy that it gave way to are one line.
    if (effect.by && names(effect.by, [line.source.id, ...line.repeats])) return false;
    // Kept after all, when what it repeated had gone.
    if (
      line.decisions.some(
        ({ id, effect: later }) => id > decision.id && later.type === 'keep-both' && later.others.length === 0,
      )
    )
      return false;
    if ((choice === 'duplicate' || choice === 'use-new') && !lapsed.has(decision))
      lapsed.set(decision, effect.by?.every((id) => withdrawn.has(id)) ?? false);
    if (lapsed.get(decision)) context.entangled = true;
    return !lapsed.get(decision) && (!effect.whole || names(effect.records, [line.source.id, ...line.repeats]));
  };
  for (const line of lines) {
    if (line.decisions.length > 0) line.decisions = line.decisions.filter((decision) => holds(line, decision));
    line.verdict = verdictOn(line);
    if (line.decisions.length > 0) amend(line, context);
  }
}
