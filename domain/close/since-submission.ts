// What an approver is told when the figures are no longer those that were submitted.
import type { Change } from '../explanation/change.ts';
import { abs, compare, isNegative, sum } from '../shared/decimal.ts';
import { Refusal } from '../shared/refusal.ts';
import { counted, figure } from '../shared/wording.ts';

const MOST_TOLD = 3;
const MOST_LISTED = 100;

const sizeOf = ({ kgCo2e, marketKgCo2e }: Change): string => abs(marketKgCo2e ?? kgCo2e ?? '0');

/** Says how many changes there are and what they come to, so that the few that are told never pass for all. */
export function withChanges(refusal: Refusal, changes: readonly Change[], whereAllAre: string): Refusal {
  if (changes.length === 0) return refusal;
  const largest = changes.toSorted((a, b) => compare(sizeOf(b), sizeOf(a)));
  const kgCo2e = sum(changes.map((change) => change.kgCo2e ?? '0'));
  const net = `${isNegative(kgCo2e) ? 'take off' : 'add'} ${figure(abs(kgCo2e))} kg CO2e in all, in Scope 1 and location-based Scope 2`;
  const told = largest.slice(0, MOST_TOLD).map(({ sentence }) => sentence);
  const sentences =
    changes.length > MOST_TOLD
      ? [
          `Since the submission, ${counted(changes.length, 'change')} ${net}. The ${MOST_TOLD} largest:`,
          ...told,
          `For all of them: ${whereAllAre}`,
        ]
      : told;
  const details = { changes: largest.slice(0, MOST_LISTED), total: changes.length, kgCo2e };
  return new Refusal(refusal.code, [refusal.message, ...sentences].join(' '), details);
}
