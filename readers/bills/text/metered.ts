// Electricity, piped gas and heat: one quantity for each meter, over a period.

import { CHECKS } from '../../../domain/bills/template.ts';
import { activityName } from '../../../domain/meters/activity.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { abs, minus, negate, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { textAt } from './anchors.ts';
import { leadWordsOf } from './bill.ts';
import {
  type Chosen,
  chooseFreely,
  choosePointed,
  type Evidence,
  meterNameAt,
  meterOf,
  type Pointing,
} from './choice.ts';
import { axisMarksOf, subtractionsOf } from './columns.ts';
import { layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { meterTokens } from './fields.ts';
import type { Findings } from './findings.ts';
import type { ValuedBill } from './notation.ts';
import { countOnce } from './once.ts';
import { otherEnergy } from './other-energy.ts';
import { periodOf, readingRange } from './period.ts';
import { qualityOf } from './quality.ts';
import { isInHistory, type Quantity, quantitiesOf } from './quantities.ts';
import { isCounted, type Range, rangeIn } from './ranges.ts';
import { type Advance, advancesIn } from './readings.ts';
import { isSupplyShown, mayBeWater, suppliesIn } from './supplies.ts';
import { isRounding, pricedOf, tokenOf } from './support.ts';
import type { Token } from './tokens.ts';
import { doubtsOnTotal, leftOver } from './unexplained.ts';

export interface MeteredFindings extends Findings {
  /** The first supply's period, and the dates of its readings. */
  range?: Range;
  read?: Range;
}

interface Share {
  quantity: string;
  token: Token;
  meter?: Token;
  advances: Advance[];
}

/** The total by meter, where the readings or the charges under each meter add up to it. */
function sharesOf({ bill, meters }: Evidence, { support, quantities, meter }: Chosen): Share[] {
  const nameAt = (token: Token): string | undefined => meterNameAt(meters, token);
  const read = groupsOf(support.advances, ({ to }) => nameAt(to.token)).map((advances) => ({
    quantity: sum(advances.map(({ quantity, difference }) => quantity?.size ?? difference)),
    token: (advances[0].quantity?.figure ?? advances[0].to).token,
    meter: meterOf(meters, advances[0].to.token),
    advances,
  }));
  const charged = groupsOf(
    quantities.filter(({ charge }) => charge),
    ({ figure }) => nameAt(figure.token),
  ).map((lines) => ({
    quantity: countOnce(lines.map((line) => pricedOf(bill, line))),
    token: lines[0].figure.token,
    meter: meterOf(meters, lines[0].figure.token),
    advances: [],
  }));
  const listed = support.addends.map(({ exact, token }) => ({
    quantity: exact,
    token,
    meter: meters.find(({ row }) => row === token.row),
    advances: [],
  }));
  const isByMeter = unique(listed.flatMap(({ meter }) => (meter ? textAt(meter) : []))).length === listed.length;
  const split = [read, charged, isByMeter ? listed : []].find(
    (shares) => shares.length > 1 && isRounding(sum(shares.map(({ quantity }) => quantity)), support.total),
  );
  const token = tokenOf(support) ?? (quantities[0] as Quantity).figure.token;
  return (
    split ?? [
      {
        quantity: support.total,
        token,
        meter: meter ?? read[0]?.meter ?? charged[0]?.meter ?? meterOf(meters, token),
        advances: support.advances,
      },
    ]
  );
}

function proofsOf({ support: { advances, checks, total, parts, addends }, unit, activity }: Chosen): string[] {
  const read = advances.map(({ from, to, factors, quantity, difference }) => {
    const steps = [`(${abs(to.exact)} − ${abs(from.exact)})`, ...factors.map(({ exact }) => exact)].join(' × ');
    return `Readings: ${steps} gives ${amount(quantity?.size ?? difference, unit)}.`;
  });
  const bands = parts.length > 0 ? `, in parts of ${unique(parts.map(({ size }) => size)).join(', ')}` : '';
  return [
    ...read,
    ...(checks.includes('parts')
      ? [`${addends.map(({ exact }) => exact).join(' + ')} gives ${amount(total, unit)}.`]
      : []),
    ...(checks.includes('charges')
      ? [`Quantity × rate gives the amount charged for ${amount(total, unit)} of ${activityName(activity)}${bands}.`]
      : []),
  ];
}

const isReversed = ({ support: { whole, parts }, direction }: Chosen): boolean => {
  const figures = [...whole, ...parts.map(({ figure }) => figure)];
  return direction === 'consumed' && figures.length > 0 && figures.every(({ value }) => value < 0);
};

/** What was drawn less what was fed in is priced, but it is not what was bought. */
function withoutNet(quantities: readonly Quantity[], advances: readonly Advance[]): Quantity[] {
  const read = advances.flatMap(({ quantity }) => (quantity?.direction === 'consumed' ? quantity : []));
  const printed = quantities.filter(
    ({ direction, figure: { token } }) => direction === 'consumed' && token.unit && !isInHistory(token),
  );
  const drawn = (read.length > 0 ? read : printed).map(({ size }) => size);
  const isRead = (size: string): boolean => read.some((each) => each.size === size);
  // Where the part that is set off is priced too, the two parts prove the whole.
  const isSetOff = (size: string): boolean =>
    quantities.some((each) => each.direction === 'consumed' && each.size === size);
  const nets = quantities
    .filter(({ direction, size }) => direction === 'fed-in' && size !== '0' && !isSetOff(size))
    .flatMap(({ size }) => drawn.map((gross) => minus(gross, size)));
  return quantities.filter(({ size, direction }) => direction !== 'consumed' || isRead(size) || !nets.includes(size));
}

function evidenceOf(bill: ValuedBill, template: Pointing): Evidence {
  const found = quantitiesOf(bill).map((each) => ({ ...each, activity: template.activity ?? each.activity }));
  const meters = meterTokens(bill).filter(
    (token) => suppliesIn(leadWordsOf(token)).join() !== 'water' && !axisMarksOf(bill).has(token),
  );
  const advances = advancesIn(bill, found, meters);
  // A unit at the head of a column is also over its readings, its multiplier and perhaps its meter's number.
  const steps = new Set([
    ...bill.figures.filter(({ token }) => meters.includes(token)),
    ...advances.filter(({ quantity }) => quantity).flatMap(({ from, to }) => [from, to]),
    ...subtractionsOf(bill).map(({ factor }) => factor),
  ]);
  return {
    bill,
    meters,
    advances,
    quantities: withoutNet(
      found.filter(({ figure }) => !steps.has(figure)),
      advances,
    ),
  };
}

export function readMetered(bill: ValuedBill, template: Pointing): MeteredFindings {
  const evidence = evidenceOf(bill, template);
  const pointed = template.quantities?.length ? choosePointed(evidence, template) : undefined;
  const chosen = pointed?.chosen ?? chooseFreely(evidence);
  const doubts = pointed?.doubts ?? chosen.flatMap((each) => doubtsOnTotal(evidence, each, chosen));
  const findings: MeteredFindings = {
    supplies: [],
    marks: [],
    checks: [],
    proofs: [],
    doubts,
    doubled: pointed?.doubled,
  };
  const activities = unique(chosen.map(({ activity }) => activity));

  for (const each of chosen) {
    const { activity, direction, unit, support } = each;
    const shares = sharesOf(evidence, each);
    const isNamed = template.activity ?? template.quantities?.some((anchor) => anchor.activity);
    const isShown =
      isSupplyShown(bill, activity, unit, activities) && !shares.some(({ token }) => mayBeWater(bill, token, unit));
    if (!isNamed && !isShown)
      doubts.push(
        layoutDoubt(
          `supply ${activity}`,
          'activity',
          `Neither its units nor its codes show that this is ${activityName(activity)}.`,
          ...shares.map(({ token }) => token),
        ),
      );
    const dated = each.quantities.filter(
      ({ size, figure }) => size !== support.total && rangeIn(bill, figure.token.row),
    );
    const pieces =
      support.parts.length === 0 && sum(dated.map(({ size }) => size)) === support.total ? dated : support.parts;
    const [whole, parts] = [support.whole.map(({ token }) => token), pieces.map(({ figure }) => figure.token)];
    for (const { quantity, token, meter, advances: own } of shares) {
      const { range, doubt } = shares.length > 1 ? periodOf(bill, [token], [], own) : periodOf(bill, whole, parts, own);
      if (doubt && direction === 'consumed') doubts.push(doubt);
      const span = range && { start: range.start, end: range.end };
      const quality = qualityOf(bill, own, shares.length > 1 ? [token] : whole);
      findings.supplies.push({
        activity,
        direction,
        unit,
        quantity: isReversed(each) ? negate(quantity) : quantity,
        quality,
        meter: meter && textAt(meter),
        span,
        token,
      });
      if (meter) findings.marks.push(['meter', meter]);
      if (range) findings.marks.push(['start', range.from], ['end', range.to]);
      if (!findings.range) [findings.range, findings.read] = [range, readingRange(bill, own)];
      // The count of days is that of an exchanged meter and its successor together.
      else if (range?.start === findings.range.end && isCounted(bill, { ...findings.range, end: range.end }))
        findings.range = { ...findings.range, end: range.end, to: range.to };
    }
    findings.proofs.push(...proofsOf(each));
  }
  const used = chosen.filter(({ direction }) => direction === 'consumed');
  // Nothing is charged on a meter that stood still, so it says nothing about the others.
  const consumed = used.some(({ support }) => support.total !== '0')
    ? used.filter(({ support }) => support.total !== '0')
    : used;
  findings.checks = CHECKS.filter(
    (check) => consumed.length > 0 && consumed.every(({ support }) => support.checks.includes(check)),
  );
  const left = leftOver(evidence, chosen, findings.supplies);
  const isRaised = ({ candidates: [token] }: PlacedDoubt): boolean =>
    left.some(({ candidates }) => candidates[0]?.row === token?.row);
  findings.doubts.push(...left, ...otherEnergy(bill, chosen).filter((doubt) => !isRaised(doubt)));
  return findings;
}
