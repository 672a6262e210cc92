// What a meter's month says about the step from the whole meter to our part of it.

import { shareByDays } from '../emissions/allocation.ts';
import type { Line, Summary } from '../emissions/meter-month.ts';
import { flatMap, groupsOf, unique } from '../shared/collections.ts';
import { intersection, type Span } from '../shared/days.ts';
import { type Decimal, divide, minus, sum, sumKnown, times } from '../shared/decimal.ts';
import { amount, listed, spanName } from '../shared/wording.ts';
import { chainName, type Holding } from './entities.ts';

/** Days of one month on which a meter is ours on the same terms. */
export interface Run extends Holding {
  /** A percentage. */
  share: Decimal;
}

export interface PartTerms {
  /** The meter's days in the month, ours or not. */
  days: Span;
  runs: Run[];
  /** Present on a sub-meter, which adds nothing. */
  inside?: { parent: string; whose: 'ours' | 'tenant' };
  /** The tenants' sub-meters that are taken off, and ours inside those, which are added back. */
  takenOff?: { meter: string; whose: 'ours' | 'tenant' }[];
}

export interface Part extends PartTerms {
  /** Why our part is unknown or incomplete. */
  problem?: string;
  /** The meter as it was counted. Its lines are here only where ours differ. */
  whole: { summary: Summary; lines?: Line[] };
}

/** The same figures or evidence for the whole meter, as its bills have it. */
export function wholeOf<T extends { summary: Summary; lines?: Line[] }>(ours: T): T {
  const whole = ours.summary.part?.whole;
  return whole ? { ...ours, ...whole } : ours;
}

/** The same line for another quantity. Every figure on a line that follows its quantity must be scaled here. */
export function resized(line: Line, quantity: Decimal): Line {
  if (quantity === line.quantity) return line;
  const scaled = (figure: Decimal | undefined): Decimal | undefined =>
    figure && line.quantity !== '0' ? divide(times(figure, quantity), line.quantity) : figure;
  return {
    ...line,
    quantity,
    kgCo2e: line.rate === null ? line.kgCo2e : times(quantity, line.rate),
    biogenicKg: scaled(line.biogenicKg),
    nonKyotoKgCo2e: scaled(line.nonKyotoKgCo2e),
  };
}

export const linesWithin = (lines: readonly Line[], days: Span): Line[] =>
  flatMap(lines, (line) => {
    const common = intersection(line, days);
    return common ? [{ ...resized(line, shareByDays(line.quantity, line, common)), ...common }] : [];
  });

export const atShare = (lines: readonly Line[], { share }: Run): Line[] =>
  lines.map((line) => resized(line, times(line.quantity, times(share, '0.01'))));

export const quantityOf = (lines: readonly Line[]): Decimal => sum(lines.map(({ quantity }) => quantity));

/** What must be added to some lines to reach others: one line for each factor, unit, direction and quality. */
export function differenceOf(from: readonly Line[], to: readonly Line[]): Line[] {
  const sides = [...from.map((line) => ({ line, after: false })), ...to.map((line) => ({ line, after: true }))];
  const kindOf = ({ line }: { line: Line }): string =>
    [line.factor?.id, line.rate, line.unit, line.direction, line.quality].join();
  return groupsOf(sides, kindOf).flatMap((same) => {
    const [was, is] = [false, true].map((side) => same.filter(({ after }) => after === side).map(({ line }) => line));
    const moved = (figureOf: (line: Line) => Decimal | null | undefined): Decimal | undefined => {
      const [before, after] = [was, is].map((lines = []) => sumKnown(lines.map((line) => figureOf(line) ?? null)));
      return before || after ? minus(after ?? '0', before ?? '0') : undefined;
    };
    const [quantity = '0', kgCo2e = null] = [moved((line) => line.quantity), moved((line) => line.kgCo2e)];
    if (quantity === '0' && (kgCo2e ?? '0') === '0') return [];
    const [biogenicKg, nonKyotoKgCo2e] = [moved((line) => line.biogenicKg), moved((line) => line.nonKyotoKgCo2e)];
    return { ...same[0].line, quantity, kgCo2e, biogenicKg, nonKyotoKgCo2e };
  });
}

/** Such as "held by Acme (subsidiary, 100%, operated)" and "12.5% ours". */
export function termsInWords({ days, runs, inside, takenOff = [] }: PartTerms): string[] {
  const dated = (words: (run: Run) => string | false): string[] =>
    groupsOf(runs, words).flatMap((same) => {
      const [said, own] = [words(same[0]), { start: same[0].start, end: (same.at(-1) as Run).end }];
      if (!said) return [];
      return own.start === days.start && own.end === days.end ? said : `${said} for ${spanName(own)}`;
    });
  const named = (side: string): string[] =>
    unique(takenOff.flatMap(({ meter, whose }) => (whose === side ? meter : [])));
  const [tenants, ours] = [named('tenant'), named('ours')];
  return [
    ...dated(({ chain }) => chain.length > 0 && `held by ${chainName(chain)}`),
    ...(inside?.whose === 'tenant' ? [`a tenant's, inside ${inside.parent}`] : []),
    ...(inside?.whose === 'ours' ? [`inside ${inside.parent}, so not added`] : []),
    ...(tenants.length > 0 ? [`less the tenant on ${listed(tenants)}`] : []),
    ...(ours.length > 0 ? [`plus our own use on ${listed(ours)}`] : []),
    ...dated(({ share }) => !inside && share !== '100' && `${share}% ours`),
  ];
}

/** The step from the whole meter to our part, for a report's row. Null where all of it is ours. */
export function partInWords({ part }: Summary): string | null {
  if (!part?.whole.lines) return part?.problem ?? null;
  const { consumed, generated = [] } = part.whole.summary;
  const read = [
    ...consumed.map(({ quantity, unit }) => amount(quantity, unit)),
    ...generated.map(({ quantity, unit }) => `${amount(quantity, unit)} generated`),
  ];
  const terms = termsInWords(part).join('; ');
  return [`Whole meter: ${listed(read) || 'no figure'}; ${terms}.`, part.problem].filter(Boolean).join(' ');
}
