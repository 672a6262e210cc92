// Which total counts for each supply: the best supported one, or the one that a template points at.
import type { Template } from '../../../domain/bills/template.ts';
import { activityName } from '../../../domain/meters/activity.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { abs, compare, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { ENERGY_UNITS } from '../../vocabulary/energy.ts';
import { locate, textAt } from './anchors.ts';
import { billDoubt, layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { pageName } from './findings.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { directionAt, type Quantity, unitOf } from './quantities.ts';
import type { Advance } from './readings.ts';
import { middleOf } from './sheet.ts';
import { activityAt } from './supplies.ts';
import { bestSupported, isProven, type Support, scalesFor, tokenOf } from './support.ts';
import type { Token } from './tokens.ts';

export interface Chosen extends Pick<Quantity, 'activity' | 'direction' | 'unit'> {
  support: Support;
  /** Another total that is supported about as well. */
  rival?: Support;
  quantities: readonly Quantity[];
  /** Set where the bill has a section for each meter. */
  meter?: Token;
}

/** What a metered bill offers to choose from. */
export interface Evidence {
  bill: ValuedBill;
  quantities: readonly Quantity[];
  advances: readonly Advance[];
  meters: readonly Token[];
}

export const supplyKey = ({ activity, direction }: Pick<Quantity, 'activity' | 'direction'>): string =>
  `${activity} ${direction}`;

/** The meter on the same row, or else the last one named before it. */
export function meterOf(meters: readonly Token[], token: Token): Token | undefined {
  const level = meters.find(
    (meter) =>
      meter.row.page === token.row.page && Math.abs(middleOf(meter) - middleOf(token)) < token.bottom - token.top,
  );
  return level ?? meters.findLast(({ row }) => row.index <= token.row.index) ?? meters[0];
}

export function meterNameAt(meters: readonly Token[], token: Token): string | undefined {
  const meter = meterOf(meters, token);
  return meter && textAt(meter);
}

/** As much as charges weigh, so that gas which is read by volume and charged as energy counts as energy. */
const BILLED_AS_ENERGY = 4;

function bestOfEachSupply({ bill, quantities, advances }: Evidence): Chosen[] {
  const chosen = groupsOf(quantities, supplyKey).flatMap((supply) => {
    const options = groupsOf(supply, ({ unit }) => unit).flatMap((same): Chosen[] => {
      const [support, rival] = bestSupported(bill, same, advances);
      const [{ activity, direction, unit }] = same;
      return support ? [{ activity, direction, unit, support, rival, quantities: same }] : [];
    });
    const worth = ({ support, unit }: Chosen): number =>
      support.score + (ENERGY_UNITS.includes(unit) && support.checks.length > 0 ? BILLED_AS_ENERGY : 0);
    return options.sort((a, b) => worth(b) - worth(a)).slice(0, 1);
  });
  const best = Math.max(...chosen.map(({ support }) => support.score));
  return chosen.filter(
    ({ support, direction }) =>
      support.score === best ||
      support.checks.some((check) => check !== 'stated' || support.whole[0]?.token.unit || direction === 'fed-in'),
  );
}

/** A bill for several premises prices each meter by itself, and need print no total of them. */
export function chooseFreely(evidence: Evidence): Chosen[] {
  const { quantities, advances, meters } = evidence;
  const whole = bestOfEachSupply(evidence);
  if (unique(meters.map(textAt)).length < 2) return whole;
  const sections = groupsOf(quantities, ({ figure }) => meterNameAt(meters, figure.token)).flatMap((own) => {
    const meter = meterOf(meters, own[0].figure.token) as Token;
    const read = advances.filter(({ to }) => meterNameAt(meters, to.token) === textAt(meter));
    return bestOfEachSupply({ ...evidence, quantities: own, advances: read }).map((each) => ({ ...each, meter }));
  });
  const isMissed = groupsOf(sections, supplyKey).some((same) => {
    const all = whole.find((each) => supplyKey(each) === supplyKey(same[0]))?.support;
    const priced = same.filter(({ support }) => support.checks.includes('charges') && support.checks.length > 1);
    const isBetter = all?.checks.includes('readings') || all?.total === sum(same.map(({ support }) => support.total));
    return priced.length > 1 && !isBetter;
  });
  return isMissed ? sections : whole;
}

export const unprovenDoubt = ({ support, unit, activity }: Chosen): PlacedDoubt =>
  layoutDoubt(
    `unproven ${activity}`,
    'quantity',
    `No readings, prices or parts on the bill confirm ${amount(support.total, unit)} of ${activityName(activity)}.`,
    ...[tokenOf(support) ?? []].flat(),
  );

export type Pointing = Partial<Pick<Template, 'activity' | 'quantities'>>;

export interface Pointed {
  chosen: Chosen[];
  doubts: PlacedDoubt[];
  /** How the template would count a figure twice. */
  doubled?: string;
}

/** What speaks against the sum of the figures pointed at, where the bill's own arithmetic gives `proven`. */
function objections(figures: readonly Figure[], chosen: Chosen, proven?: Support): Omit<Pointed, 'chosen'> {
  const { support, unit, direction } = chosen;
  const tokens = figures.map(({ token }) => token);
  const sizes = figures.map(({ exact }) => abs(exact)).filter((size) => size !== '0');
  const [repeated] = groupsOf(sizes, (size) => size).find((same) => same.length > 1) ?? [];
  const twice = (size: string): Omit<Pointed, 'chosen'> => ({
    doubts: [],
    doubled: `The template counts ${amount(size, unit)} twice. Remove one of its quantities.`,
  });
  const same = figures.find((figure, index) => figures.indexOf(figure) !== index);
  if (same) return twice(abs(same.exact));
  if (isProven(support)) return { doubts: [] };
  if (proven && sizes.length > 1 && sizes.includes(proven.total) && compare(support.total, proven.total) > 0)
    return twice(proven.total);
  const said = amount(support.total, unit);
  if (repeated)
    return {
      doubts: [
        billDoubt(
          'quantity',
          `${said} adds ${amount(repeated, unit)} twice, which may be one figure that is printed twice.`,
          ...tokens,
        ),
      ],
    };
  if (!proven || proven.total === support.total)
    return { doubts: direction === 'consumed' ? [unprovenDoubt(chosen)] : [] };
  const message = `The bill's own arithmetic gives ${amount(proven.total, unit)}, not the ${said} pointed at.`;
  const candidates = [...tokens, tokenOf(proven) ?? []].flat();
  // One figure may be preferred to another for good. A sum that the bill contradicts is never taken on trust.
  return {
    doubts: [
      figures.length > 1
        ? billDoubt('quantity', message, ...candidates)
        : layoutDoubt('against-arithmetic', 'quantity', message, ...candidates),
    ],
  };
}

export function choosePointed(evidence: Evidence, template: Pointing): Pointed {
  const { bill, quantities: all, advances } = evidence;
  const result: Pointed = { chosen: [], doubts: [] };
  const pointed = (template.quantities ?? []).flatMap((anchor) => {
    const token = locate(bill, anchor, 'quantity');
    const figure = bill.figures.find((each) => each.token === token);
    const unit = figure && (figure.token.unit ?? anchor.unit ?? unitOf(figure.token));
    if (!figure || !unit) {
      result.doubts.push(
        typeof token === 'string'
          ? billDoubt('quantity', `The quantity was not found: ${token}.`)
          : billDoubt('unit', `${pageName(token)}: ${token.text} has no unit, or is not a number.`, token),
      );
      return [];
    }
    const activity = anchor.activity ?? template.activity ?? activityAt(bill, figure.token, unit);
    return [{ figure, unit, activity, direction: anchor.direction ?? directionAt(figure.token) }];
  });
  const free = bestOfEachSupply(evidence);
  for (const same of groupsOf(pointed, (each) => `${supplyKey(each)} ${each.unit}`)) {
    const [{ activity, direction, unit }] = same;
    const figures = same.map(({ figure }) => figure);
    const found = all.find(({ figure }) => figure === figures[0]) ?? same[0];
    const isAlike = (each: Chosen | Quantity): boolean => supplyKey(each) === supplyKey(found) && each.unit === unit;
    const quantities = all.filter(isAlike);
    const support = scalesFor(bill, quantities, advances).weigh(sum(figures.map(({ exact }) => abs(exact))));
    const chosen = {
      activity,
      direction,
      unit,
      quantities,
      support: { ...support, whole: unique([same[0].figure, ...support.whole]) },
    };
    const { doubts, doubled } = objections(
      figures,
      chosen,
      free.find((each) => isAlike(each) && isProven(each.support))?.support,
    );
    result.chosen.push(chosen);
    result.doubts.push(...doubts);
    result.doubled ??= doubled;
  }
  // Gas pointed at by volume and again as energy is the same gas.
  const [first] = groupsOf(result.chosen, supplyKey).find((same) => same.length > 1) ?? [];
  if (first)
    result.doubled ??= `The template counts ${first.activity} in two units, which is the same supply twice. Remove one of its quantities.`;
  return result;
}
