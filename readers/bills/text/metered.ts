// Electricity, piped gas and heat: one quantity for each meter, over a period.

import { CHECKS, type Template } from '../../../domain/bills/template.ts';
import { activityName } from '../../../domain/meters/activity.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { abs, negate, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { ENERGY_UNITS } from '../../vocabulary/energy.ts';
import { locate, textAt } from './anchors.ts';
import { leadWordsOf } from './bill.ts';
import { meterTokens } from './fields.ts';
import { type Findings, pageName, type Supply } from './findings.ts';
import type { ValuedBill } from './notation.ts';
import { countOnce } from './once.ts';
import { periodOf, type Range, rangeIn, readingRange } from './period.ts';
import { qualityOf } from './quality.ts';
import { activityAt, directionAt, type Quantity, quantitiesOf, suppliesIn, unitOf } from './quantities.ts';
import { type Advance, advancesIn } from './readings.ts';
import { middleOf } from './sheet.ts';
import { bestSupported, pricedOf, type Support, scalesFor } from './support.ts';
import type { Token } from './tokens.ts';

type Saved = Partial<Pick<Template, 'activity' | 'quantities'>>;

interface Chosen extends Pick<Quantity, 'activity' | 'direction' | 'unit'> {
  support: Support;
  quantities: readonly Quantity[];
}

export interface MeteredFindings extends Findings {
  /** The first supply's period, and the dates of its readings. */
  range?: Range;
  read?: Range;
}

const supplyKey = ({ activity, direction }: Pick<Quantity, 'activity' | 'direction'>): string =>
  `${activity} ${direction}`;

function chooseFreely(bill: ValuedBill, quantities: Quantity[], advances: Advance[], doubts: string[]): Chosen[] {
  const chosen = groupsOf(quantities, supplyKey).flatMap((supply) => {
    const options = groupsOf(supply, ({ unit }) => unit).flatMap((same) => {
      const [support, rival] = bestSupported(bill, same, advances);
      return support ? [{ ...same[0], support, rival, quantities: same }] : [];
    });
    // Gas that is measured by volume and billed as energy counts as energy.
    const worth = ({ support, unit }: Chosen): number =>
      support.score + (ENERGY_UNITS.includes(unit) && support.checks.length > 0 ? 4 : 0);
    return options.sort((a, b) => worth(b) - worth(a)).slice(0, 1);
  });
  const best = Math.max(...chosen.map(({ support }) => support.score));
  const kept = chosen.filter(
    ({ support }) =>
      support.score === best || support.checks.some((check) => check !== 'stated' || support.whole[0]?.token.unit),
  );
  for (const { support, rival, unit } of kept)
    if (rival)
      doubts.push(`The bill supports ${amount(rival.total, unit)} about as well as ${amount(support.total, unit)}.`);
  return kept;
}

function choosePointed(
  bill: ValuedBill,
  taught: Saved,
  all: Quantity[],
  advances: Advance[],
  doubts: string[],
): Chosen[] {
  const pointed = (taught.quantities ?? []).flatMap((anchor) => {
    const token = locate(bill, anchor, 'quantity');
    const figure = bill.figures.find((each) => each.token === token);
    const unit = figure && (figure.token.unit ?? anchor.unit ?? unitOf(figure.token));
    if (!figure || !unit) {
      doubts.push(
        typeof token === 'string'
          ? `The quantity was not found: ${token}.`
          : `${pageName(token)}: ${token.text} has no unit, or is not a number.`,
      );
      return [];
    }
    const activity = anchor.activity ?? taught.activity ?? activityAt(bill, figure.token, unit);
    return [{ figure, unit, activity, direction: anchor.direction ?? directionAt(figure.token) }];
  });
  return groupsOf(pointed, (each) => `${supplyKey(each)} ${each.unit}`).map((same) => {
    const [{ activity, direction, unit }] = same;
    const found = all.find(({ figure }) => figure === same[0].figure) ?? same[0];
    const quantities = all.filter((each) => supplyKey(each) === supplyKey(found) && each.unit === unit);
    const support = scalesFor(bill, quantities, advances).weigh(sum(same.map(({ figure }) => abs(figure.exact))));
    return {
      activity,
      direction,
      unit,
      quantities,
      support: { ...support, whole: unique([same[0].figure, ...support.whole]) },
    };
  });
}

/** The meter on the same row, or else the last one named before it. */
function meterOf(meters: readonly Token[], token: Token): Token | undefined {
  const level = meters.find(
    (meter) =>
      meter.row.page === token.row.page && Math.abs(middleOf(meter) - middleOf(token)) < token.bottom - token.top,
  );
  return level ?? meters.findLast(({ row }) => row.index <= token.row.index) ?? meters[0];
}

interface Share {
  quantity: string;
  token: Token;
  meter?: Token;
  advances: Advance[];
}

/** The total by meter, where the readings or the charges under each meter add up to it. */
function sharesOf(bill: ValuedBill, { support, quantities }: Chosen, meters: readonly Token[]): Share[] {
  const nameAt = (token: Token): string | undefined => {
    const meter = meterOf(meters, token);
    return meter && textAt(meter);
  };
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
  const split = [read, charged].find(
    (shares) => shares.length > 1 && sum(shares.map(({ quantity }) => quantity)) === support.total,
  );
  const token =
    (support.whole[0] ?? support.parts[0]?.figure)?.token ?? read[0]?.token ?? (quantities[0] as Quantity).figure.token;
  return (
    split ?? [
      {
        quantity: support.total,
        token,
        meter: read[0]?.meter ?? charged[0]?.meter ?? meterOf(meters, token),
        advances: support.advances,
      },
    ]
  );
}

function proofsOf({ support: { advances, checks, total, parts }, unit, activity }: Chosen): string[] {
  const read = advances.map(({ from, to, factors, quantity, difference }) => {
    const steps = [`(${abs(to.exact)} − ${abs(from.exact)})`, ...factors.map(({ exact }) => exact)].join(' × ');
    return `Readings: ${steps} gives ${amount(quantity?.size ?? difference, unit)}.`;
  });
  const bands = parts.length > 0 ? `, in parts of ${unique(parts.map(({ size }) => size)).join(', ')}` : '';
  return [
    ...read,
    ...(checks.includes('charges')
      ? [`Quantity × rate gives the amount charged for ${amount(total, unit)} of ${activityName(activity)}${bands}.`]
      : []),
  ];
}

/** Signs that the bill holds more, or other, energy than was found. */
function leftOver(
  chosen: readonly Chosen[],
  all: readonly Quantity[],
  advances: readonly Advance[],
  meters: readonly Token[],
  supplies: readonly Supply[],
): string[] {
  const counted = new Set(chosen.flatMap(({ support }) => support.advances));
  const lost = advances.find(
    (advance) =>
      !counted.has(advance) &&
      advance.quantity &&
      advance.difference !== '0' &&
      !chosen.some(({ support }) => support.total === advance.quantity?.size),
  );
  const priced = all.find(
    (each) => each.charge && !chosen.some((one) => supplyKey(one) === supplyKey(each) || one.quantities.includes(each)),
  );
  const named = unique(meters.map(textAt));
  const unread =
    named.length > 1 &&
    meters.find(
      (meter) =>
        !supplies.some((supply) => supply.meter === textAt(meter)) &&
        all.some(({ figure }) => meterOf(meters, figure.token) === meter),
    );
  const charges = chosen
    .filter(({ direction }) => direction === 'consumed')
    .flatMap(({ quantities }) => quantities.filter(({ charge }) => charge));
  const reversed = charges.some(({ figure }) => figure.value > 0) && charges.find(({ figure }) => figure.value < 0);
  return [
    lost?.quantity &&
      `${pageName(lost.to.token)} has readings for ${amount(lost.quantity.size, lost.quantity.unit)} that are not part of the total.`,
    priced &&
      `${pageName(priced.figure.token)} also charges for ${amount(priced.size, priced.unit)} of ${activityName(priced.activity)}.`,
    unread && `${pageName(unread)} names meter ${textAt(unread)}, for which no quantity was found.`,
    reversed &&
      `${pageName(reversed.figure.token)} takes back ${amount(reversed.size, reversed.unit)}, which may belong to an earlier bill.`,
  ].filter((doubt) => typeof doubt === 'string');
}

const isReversed = ({ support: { whole, parts }, direction }: Chosen): boolean => {
  const figures = [...whole, ...parts.map(({ figure }) => figure)];
  return direction === 'consumed' && figures.length > 0 && figures.every(({ value }) => value < 0);
};

export function readMetered(bill: ValuedBill, taught: Saved): MeteredFindings {
  const found = quantitiesOf(bill).map((each) => ({ ...each, activity: taught.activity ?? each.activity }));
  const meters = meterTokens(bill).filter((token) => suppliesIn(leadWordsOf(token)).join() !== 'water');
  const advances = advancesIn(bill, found, meters);
  const readings = new Set(advances.filter(({ quantity }) => quantity).flatMap(({ from, to }) => [from, to]));
  const quantities = found.filter(({ figure }) => !readings.has(figure));
  const findings: MeteredFindings = { supplies: [], marks: [], checks: [], proofs: [], doubts: [] };
  const chosen = taught.quantities?.length
    ? choosePointed(bill, taught, quantities, advances, findings.doubts)
    : chooseFreely(bill, quantities, advances, findings.doubts);

  for (const each of chosen) {
    const { activity, direction, unit, support } = each;
    const shares = sharesOf(bill, each, meters);
    const dated = each.quantities.filter(
      ({ size, figure }) => size !== support.total && rangeIn(bill, figure.token.row),
    );
    const pieces =
      support.parts.length === 0 && sum(dated.map(({ size }) => size)) === support.total ? dated : support.parts;
    const [whole, parts] = [support.whole.map(({ token }) => token), pieces.map(({ figure }) => figure.token)];
    for (const { quantity, token, meter, advances: own } of shares) {
      const range = shares.length > 1 ? periodOf(bill, [token], [], own) : periodOf(bill, whole, parts, own);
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
    }
    findings.proofs.push(...proofsOf(each));
  }
  const consumed = chosen.filter(({ direction }) => direction === 'consumed');
  findings.checks = CHECKS.filter(
    (check) => consumed.length > 0 && consumed.every(({ support }) => support.checks.includes(check)),
  );
  findings.doubts.push(...leftOver(chosen, quantities, advances, meters, findings.supplies));
  return findings;
}
