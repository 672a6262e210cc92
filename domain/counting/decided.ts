// What people have already said about a record: withdrawn, rejected, replaced or corrected.
import { ofType } from '../review/decision.ts';
import { normalise } from '../shared/units.ts';
import type { Candidate, Verdict } from './candidate.ts';
import { measured } from './claims.ts';

function verdictOn(line: Candidate): Verdict | undefined {
  if (line.source.retired === 'withdrawn') return { state: 'withdrawn', reason: 'document-withdrawn' };
  if (line.source.retired === 'reread') return { state: 'superseded', reason: 'reread' };
  if (line.decisions.some(ofType('ignore-source'))) return { state: 'rejected', reason: 'decision' };
  const setAside = line.decisions.findLast(ofType('set-aside'))?.effect;
  return setAside && { state: setAside.state, reason: 'decision', by: setAside.by };
}

/** `gone` are the records whose every document has been withdrawn. What only gave way to those counts again. */
export function applyDecisions(line: Candidate, gone: ReadonlySet<number>): void {
  if (line.decisions.length > 0) {
    const own = [line.source.id, ...line.repeats];
    line.decisions = line.decisions.filter(({ effect, choice }) => {
      if (effect.type !== 'set-aside') return true;
      if ((choice === 'duplicate' || choice === 'use-new') && effect.by?.every((id) => gone.has(id))) return false;
      return !effect.whole || effect.records.some((id) => own.includes(id));
    });
  }
  line.verdict = verdictOn(line);

  const amendment = line.decisions.findLast(ofType('amend'))?.effect.to;
  if (!amendment) return;
  const { quantity, unit, start, end, quality } = amendment;
  const measure = normalise(quantity, unit, line.record.heatContent);
  const corrected = measure && { ...measure, rule: `corrected by a reviewer to ${quantity} ${unit}; ${measure.rule}` };
  line.record = { ...measured(line.record, corrected, line.claim.meter), start, end, quality };
}
