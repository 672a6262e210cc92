// A till receipt for fuel, which gives the product, volume, price and amount on lines of their own.
import type { Template } from '../../../domain/bills/template.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { PRICE, PRODUCT_LABEL } from '../../vocabulary/energy.ts';
import { VOLUME } from '../../vocabulary/metering.ts';
import { productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import { isKind } from './anchors.ts';
import { headerOf, labelOf, wordsAfter } from './bill.ts';
import { billDoubt, layoutDoubt } from './doubts.ts';
import { issueDateOf } from './fields.ts';
import { type Findings, pageName } from './findings.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { unitIn } from './quantities.ts';
import { centsOf } from './totals.ts';

const MOST_ROWS = 70;
const PUMP_UNITS = ['L', 'gal', 'kg'];

/** A pump stops at a round amount or a round volume, so either may be rounded. */
const gives = (volume: Figure, rate: Figure, paid: Figure): boolean =>
  [1, 0.01].some((scale) => {
    const price = rate.value * scale;
    const slack = Math.max(0.011, price * 10 ** -Math.max(volume.places, 2));
    return Math.abs(volume.value * price - paid.value) <= slack;
  });

/** The brand name after "Product". */
function brandOf({ rows }: ValuedBill): string | undefined {
  const row = rows.find(({ tokens }) => tokens.length > 1 && PRODUCT_LABEL.in(tokens[0]?.folded ?? ''));
  return row?.tokens
    .slice(1)
    .map(({ text }) => text)
    .join(' ');
}

/** Text is the name of a product that was pumped, and is no known fuel. */
export function readReceipt(bill: ValuedBill, products: Template['products']): Findings | string | undefined {
  const named = products.find(({ words }) => ` ${bill.folded} `.includes(` ${fold(words)} `));
  if (bill.rows.length > MOST_ROWS || named?.activity === null) return undefined;
  const [activity, other] = unique(
    [named?.activity ?? [], bill.rows.flatMap(({ folded }) => productIn(folded) ?? [])].flat(),
  );
  const volumes = bill.figures.flatMap((figure) => {
    const { token } = figure;
    const label = labelOf(token) || headerOf(token);
    if (!isKind(token, 'quantity') || figure.value <= 0 || figure.places === 0 || (!token.unit && PRICE.in(label)))
      return [];
    const unit = token.unit ?? unitIn(label);
    return (unit ? PUMP_UNITS.includes(unit) : VOLUME.in(label)) ? [{ figure, unit }] : [];
  });
  const proven = volumes.flatMap((volume) => {
    const near = bill.figures.filter(
      (figure) =>
        figure !== volume.figure &&
        figure.value > 0 &&
        Math.abs(figure.token.row.index - volume.figure.token.row.index) <= 6,
    );
    for (const paid of near.filter(({ places, token }) => places !== 1 && places < 3 && !token.unit)) {
      const rate = near.find(
        (each) => each !== paid && each.value !== 1 && !each.token.unit && gives(volume.figure, each, paid),
      );
      if (rate) return [{ ...volume, rate, paid }];
    }
    return [];
  });
  const [fill] = proven;
  if (!activity) return fill && brandOf(bill);
  const volume = fill ?? volumes[0];
  if (!volume) return undefined;
  const { token, exact } = volume.figure;
  const unit = volume.unit ?? (fill && unitIn(`${labelOf(fill.rate.token)} ${wordsAfter(fill.rate.token)}`));
  const date = issueDateOf(bill) ?? bill.dates.find(({ hasYear }) => hasYear);
  const said = amount(exact, unit ?? 'L');
  const more = volumes.filter(({ figure }) => figure.exact !== exact && figure !== fill?.rate && figure !== fill?.paid);
  return {
    supplies: [
      {
        activity,
        direction: 'consumed',
        quality: 'actual',
        quantity: exact,
        unit: unit ?? 'L',
        span: date && { start: date.day, end: date.day },
        token,
        cents: fill && centsOf(fill.paid),
      },
    ],
    isReceipt: true,
    marks: date ? [['start', date.token]] : [],
    checks: fill ? ['charges'] : [],
    proofs: fill ? [`${said} × ${fill.rate.exact} gives ${fill.paid.exact}.`] : [],
    doubts: [
      !fill &&
        billDoubt('quantity', `${pageName(token)} gives ${said}, but no price and amount that confirm it.`, token),
      !unit && layoutDoubt('unit-assumed', 'unit', 'The volume has no unit. Litres are assumed.', token),
      other && billDoubt('activity', `The receipt names both ${activity} and ${other}.`),
      more[0] &&
        billDoubt(
          'rows',
          `The receipt also gives a volume of ${more[0].figure.exact}.`,
          ...more.map(({ figure }) => figure.token),
        ),
    ].flatMap((doubt) => doubt || []),
  };
}
