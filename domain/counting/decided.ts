// What people have already said about a record: withdrawn, rejected, replaced or corrected.
import { ofType } from '../decision.ts';
import { normalise } from '../units.ts';
import type { Candidate, Verdict } from './candidate.ts';
import { measured } from './claims.ts';

function verdictOn(line: Candidate): Verdict | undefined {
  if (line.source.retired === 'withdrawn') return { state: 'withdrawn', reason: 'document-withdrawn' };
  if (line.source.retired === 'reread') return { state: 'superseded', reason: 'reread' };
  if (line.decisions.some(ofType('ignore-source'))) return { state: 'rejected', reason: 'decision' };
  const setAside = line.decisions.findLast(ofType('set-aside'))?.effect;
  return setAside && { state: setAside.state, reason: 'decision', by: setAside.by };
}

export function applyDecisions(line: Candidate): void {
  const own = [line.source.id, ...line.repeats];
  line.decisions = line.decisions.filter(
    ({ effect }) => effect.type !== 'set-aside' || !effect.whole || effect.records.some((id) => own.includes(id)),
  );
  line.verdict = verdictOn(line);

  const amendment = line.decisions.findLast(ofType('amend'))?.effect.to;
  if (!amendment) return;
  const { quantity, unit, start, end, quality } = amendment;
  const measure = normalise(quantity, unit, line.record.heatContent);
  const corrected = measure && { ...measure, rule: `corrected by a reviewer to ${quantity} ${unit}; ${measure.rule}` };
  line.record = { ...measured(line.record, corrected, line.claim.meter), start, end, quality };
}
