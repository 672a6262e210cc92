// From the auditor's marks to the projected error and its upper limit.
import { asCountedUnit } from '../../records/written-unit.ts';
import {
  compare,
  type Decimal,
  divide,
  isNegative,
  isPositive,
  minus,
  negate,
  plus,
  round,
  sum,
  times,
} from '../../shared/decimal.ts';
import { Refusal } from '../../shared/refusal.ts';
import { tonnes } from '../wording.ts';
import { stringerBound } from './confidence.ts';
import { type Draw, type Evaluation, type Mark, marksByItem, type Sample, type Sampled } from './sample.ts';

const PLACES = 3;

/** (book − right) ÷ book. A record's emissions are in proportion to its quantity, so the same share of them is wrong. */
export function taintOf(item: Sampled, right: Mark['right']): Decimal {
  if (!right || (right.quantity === item.book.quantity && right.unit === item.book.unit)) return '0';
  const quantity = asCountedUnit(item, right.quantity, right.unit);
  if (quantity === null)
    throw new Refusal('invalid', `"${right.unit}" is not a unit for this record. Its bill is in ${item.book.unit}.`);
  if (isNegative(quantity))
    throw new Refusal('invalid', 'The right quantity cannot be negative. Enter 0 if none of it should count.');
  return divide(minus(item.quantity, quantity), item.quantity, 12);
}

export function evaluate(
  { items, records, interval, bookKgCo2e, plan }: Draw,
  marks: readonly Mark[],
): Evaluation | null {
  const last = marksByItem(marks);
  if (items.some(({ item }) => !last.has(item))) return null;
  const errors = items
    .map((item) => ({ ...item, taint: taintOf(item, last.get(item.item)?.right ?? null) }))
    .filter(({ taint }) => taint !== '0');
  const found = (some: typeof errors): Decimal[] => some.map(({ taint, kgCo2e }) => times(taint, kgCo2e));
  // Where every record was drawn, the error is known: nothing is left to project onto, or to be unsure of.
  const isCensus = items.length === records;
  const certain = found(errors.filter((error) => isCensus || error.certain));
  const taints = errors.flatMap((error) => (isCensus || error.certain ? [] : error.taint));

  const design = { size: plan.size, confidence: Number(plan.confidence) / 100, distribution: plan.distribution };
  // An error one way is never set against a limit the other way.
  const limit = (turn: (value: Decimal) => Decimal): Decimal => {
    const bound = isCensus ? 0 : stringerBound(taints.map(turn).filter(isPositive).map(Number), design);
    return round(plus(times(interval, bound.toFixed(9)), sum(certain.map(turn).filter(isPositive))), PLACES);
  };
  const [over, under, tolerable] = [
    limit((value) => value),
    limit(negate),
    divide(times(bookKgCo2e, plan.tolerable), 100, PLACES),
  ];
  return {
    errors: errors.length,
    foundKgCo2e: round(sum(found(errors)), PLACES),
    projectedKgCo2e: round(plus(times(interval, sum(taints)), sum(certain)), PLACES),
    upperKgCo2e: over,
    upperUnderKgCo2e: under,
    tolerableKgCo2e: tolerable,
    accepted: compare(over, tolerable) < 0 && compare(under, tolerable) < 0,
  };
}

export function conclusionOf({
  evaluation,
  items,
  marks,
  plan,
}: Pick<Sample, 'evaluation' | 'items' | 'marks' | 'plan'>): string {
  if (!evaluation) return `${marksByItem(marks).size} of ${items.length} items are marked.`;
  const { errors, projectedKgCo2e: projected, upperKgCo2e, upperUnderKgCo2e, tolerableKgCo2e, accepted } = evaluation;
  const way = isNegative(projected)
    ? `an understatement of ${tonnes(negate(projected))}`
    : `an overstatement of ${tonnes(projected)}`;
  return [
    errors === 0
      ? `All ${items.length} items agree.`
      : `Errors in ${errors} of ${items.length} items project to ${way} t CO2e.`,
    `At ${plan.confidence}% confidence the upper limit is ${tonnes(upperKgCo2e)} t for overstatement and ${tonnes(upperUnderKgCo2e)} t for understatement.`,
    `That is ${accepted ? 'within' : 'not within'} the tolerable ${tonnes(tolerableKgCo2e)} t.`,
  ].join(' ');
}
