// Takes the steps of a whole meter to those of our part of it.
import type { MeterEvidence } from '../close/snapshot.ts';
import type { Line } from '../emissions/meter-month.ts';
import { atShare, differenceOf, linesWithin, quantityOf, resized, termsInWords, wholeOf } from '../inventory/part.ts';
import { flatMap, groupsOf } from '../shared/collections.ts';
import { listed } from '../shared/wording.ts';
import type { Cause } from './change.ts';
import type { Step } from './explain.ts';
import { movementsOf } from './movements.ts';
import { placeOf } from './sentences.ts';

/** Before tenants are taken off. */
function underTerms(lines: readonly Line[], { summary: { part } }: MeterEvidence): readonly Line[] {
  if (!part?.whole.lines) return lines;
  if (part.inside) return lines.filter(({ direction }) => direction === 'generated' && part.inside?.whose === 'ours');
  // Days outside the meter's dates are the business of the step that changed the dates.
  const runs = part.runs.map((run) => ({
    ...run,
    start: run.start === part.days.start ? '' : run.start,
    end: run.end === part.days.end ? '9' : run.end,
  }));
  return flatMap(runs, (run) => atShare(linesWithin(lines, run), run));
}

const termsOf = ({ summary: { part } }: MeterEvidence): string =>
  (part && listed(termsInWords(part), 9)) || 'wholly ours';

/** A meter's evidence in the two views, where it is in both. */
export type Pair = (meter: string) => [MeterEvidence, MeterEvidence] | undefined;

function tenantsCause(before: MeterEvidence, after: MeterEvidence, pairOf: Pair): Cause | undefined {
  if (termsOf(before) !== termsOf(after)) return 'scope';
  return (after.summary.part?.takenOff ?? []).flatMap(({ meter }) => {
    const pair = pairOf(meter);
    return pair ? movementsOf(wholeOf(pair[0]), wholeOf(pair[1])).map(({ cause }) => cause) : [];
  })[0];
}

/** The terms change first, on the old figures. What the meter's own steps then leave is the tenants' doing. */
export function stepsOfPart(whole: readonly Step[], before: MeterEvidence, after: MeterEvidence, pairOf: Pair): Step[] {
  if (!before.summary.part && !after.summary.part) return [...whole];
  const { meter, summary } = after;
  const old = wholeOf(before).lines;
  const story = `${placeOf(meter)} is now ${termsOf(after)}, where it was ${termsOf(before)}`;
  const terms: Step = { cause: 'scope', meter, from: underTerms(old, before), to: underTerms(old, after), story };
  const steps: Step[] = [
    ...(termsOf(before) === termsOf(after) ? [] : [terms]),
    ...whole.map((step) => ({ ...step, from: underTerms(step.from, after), to: underTerms(step.to, after) })),
  ];
  const left = differenceOf(
    [...before.lines, ...steps.flatMap(({ to }) => to)],
    [...after.lines, ...steps.flatMap(({ from }) => from)],
  );
  const add = (step: Step, lines: readonly Line[]): void => {
    step.to = [...step.to, ...lines];
  };
  const cause = tenantsCause(before, after, pairOf);
  const tenants = listed((summary.part?.takenOff ?? []).map((each) => each.meter));
  const problem = summary.part?.problem?.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, '');

  for (const lines of groupsOf(left, ({ unit, direction }) => unit + direction)) {
    // At the old factor, so that a new factor's effect on what tenants used stays with that factor.
    const repriced = steps.find((step) => step.cause === 'factor' && step.to[0]?.unit === lines[0].unit);
    const priced = repriced?.from.find(({ rate, direction }) => rate !== null && direction === lines[0].direction);
    const moved = priced ? [resized(priced, quantityOf(lines))] : lines;
    if (repriced && priced) add(repriced, differenceOf(moved, lines));
    if (priced && quantityOf(lines) === '0') continue;
    const first = steps[0];
    if (first && (cause ?? 'scope') === 'scope' && summary.state !== 'failed') add(first, moved);
    else {
      const told = problem ?? `the reading of the tenant on ${tenants} changed`;
      steps.push({ cause: cause ?? 'correction', meter, from: [], to: moved, story: `at ${placeOf(meter)}, ${told}` });
    }
  }
  return steps;
}
