// Fuel and cylinders: one quantity for each priced row of a table.

import type { Template } from '../../../domain/bills/template.ts';
import type { Activity } from '../../../domain/meters/activity.ts';
import { abs, type Decimal, negate, sum, times } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { DELIVERY_DATE } from '../../vocabulary/documents.ts';
import { ENERGY_UNITS, NOT_DELIVERED, PRICE, PRODUCT_LABEL, RENTAL, SIZE, UNITS } from '../../vocabulary/energy.ts';
import { PER_LITRE } from '../../vocabulary/money.ts';
import { isAncillary, productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import { isKind } from './anchors.ts';
import { headerOf, wordsOf } from './bill.ts';
import { billDoubt } from './doubts.ts';
import { type Entry, entriesOf, strayRows } from './entries.ts';
import { dateLabelled, issueDateOf } from './fields.ts';
import { type Findings, pageName } from './findings.ts';
import type { Dated, Figure, ValuedBill } from './notation.ts';
import { unitIn } from './quantities.ts';
import { readReceipt } from './receipt.ts';
import { type Charge, centsOf, chargeOn, totalsOf } from './totals.ts';

export interface DeliveryFindings extends Findings {
  /** The descriptions of goods that are sold by a measure and are no known fuel or gas. */
  unknown: string[];
  /** How many rows name a fuel or gas and charge only for its container. */
  rented: number;
}

const PUMPED = /^(diesel|petrol|biodiesel|hvo|ethanol|kerosene|jet-fuel|aviation)|-oil$/;

const isMeasure = (unit: string | undefined): unit is string =>
  Boolean(unit) && !['days', 'other', ...ENERGY_UNITS].includes(unit as string);

/** Of the figures that the amount could be charged on, the one that counts what arrived. */
function chargeOf(bill: ValuedBill, { row }: Entry): Charge | undefined {
  const rank = ({ quantity: { token, places }, rate }: Charge): number =>
    4 * Number(NOT_DELIVERED.in(headerOf(token))) +
    8 * Number(PRICE.in(headerOf(token))) +
    Number(places >= rate.places) +
    2 * Number(token.cell.words.length > 3);
  return bill
    .figuresIn(row)
    .filter(({ token }) => isKind(token, 'quantity'))
    .flatMap((figure) => chargeOn(bill, figure) ?? [])
    .sort((a, b) => rank(a) - rank(b))[0];
}

interface Measured {
  figure: Figure;
  unit: string;
}

/** The figures of an entry that have a unit: beside them, after a line break, or at the head of their column. */
function measuresOf(bill: ValuedBill, { tokens, row }: Entry): Measured[] {
  return tokens.flatMap((token, index) => {
    const figure = isKind(token, 'quantity') && bill.figuresIn(token.row).find((each) => each.token === token);
    if (!figure) return [];
    const endsCell = token.row.tokens[token.index + 1]?.cell !== token.cell;
    const wrapped =
      token.cell.words.length > 1 && endsCell ? tokens.slice(index).find((next) => next.row !== token.row) : undefined;
    const heading =
      token.row === row && token.cell.words.length === 1 && !PRICE.in(headerOf(token)) ? headerOf(token) : '';
    const unit = token.unit ?? unitIn(wrapped?.folded ?? '') ?? unitIn(heading);
    return isMeasure(unit) ? [{ figure, unit }] : [];
  });
}

/** The unit that a price is per, beside it or at the head of its column. */
function unitOfPrice({ token }: Figure): string | undefined {
  const after = wordsOf(token.row.tokens.slice(token.index + 1, token.index + 4));
  const isPerLitre = PER_LITRE.opening(after) ?? PER_LITRE.in(headerOf(token));
  return isPerLitre ? 'L' : unitIn(token.money === 'rate' ? after : headerOf(token));
}

/** A bulk quantity as it stands, or containers × size. Text says why neither could be read. */
function quantityOf(
  bill: ValuedBill,
  entry: Entry,
  { quantity: count, rate }: Charge,
  activity: Activity,
): { size: Decimal; unit: string; proof: string } | string {
  const measures = measuresOf(bill, entry).filter(({ figure }) => figure !== rate && figure !== entry.amount);
  const bulk = measures.find(({ figure }) => figure === count)?.unit ?? unitOfPrice(rate);
  const number = abs(count.exact);
  if (isMeasure(bulk)) return { size: number, unit: bulk, proof: amount(number, bulk) };
  // A row may print the total contents as well as the size. The water capacity of a gas cylinder is neither.
  const sizes = measures.filter(
    ({ figure }) =>
      !measures.some(
        (other) => other.figure !== figure && number !== '1' && times(other.figure.exact, number) === abs(figure.exact),
      ),
  );
  const contents = sizes.some(({ unit }) => unit !== 'L') ? sizes.filter(({ unit }) => unit !== 'L') : sizes;
  const size = contents.find(({ figure }) => SIZE.in(headerOf(figure.token))) ?? contents[0];
  if (!size) {
    // Nobody counts drums in fractions, so this is fuel from a pump or tanker, in the one unit that the bill names.
    const [unit, other] = ['L', 'gal'].filter((each) =>
      UNITS.some((one) => one.unit === each && one.terms.in(bill.folded.replace(/(?<![^ ])l(?![^ ])/g, ''))),
    );
    const isPumped = count.places > 0 && PUMPED.test(activity) && unit && !other;
    return isPumped ? { size: number, unit, proof: amount(number, unit) } : 'gives no size or unit';
  }
  if (contents.some(({ figure, unit }) => unit === size.unit && figure.exact !== size.figure.exact))
    return 'gives more than one size';
  return {
    size: times(abs(size.figure.exact), number),
    unit: size.unit,
    proof: `${number} × ${amount(size.figure.exact, size.unit)}`,
  };
}

/** On its own row, else in a heading over its group of rows, else the bill's. */
function dateOf(bill: ValuedBill, { row, tokens }: Entry): Dated | undefined {
  const own = [...new Set(tokens.map((token) => token.row))]
    .flatMap(bill.datesIn)
    .filter(({ token }) => tokens.includes(token));
  const above = bill.dates.findLast(
    ({ token }) =>
      token.row.index < row.index &&
      (DELIVERY_DATE.in(headerOf(token)) || (token.row.cells.length <= 2 && DELIVERY_DATE.in(token.row.folded))),
  );
  return (
    own.find(({ token }) => DELIVERY_DATE.in(headerOf(token))) ??
    own[0] ??
    above ??
    dateLabelled(bill, (label) => DELIVERY_DATE.in(label)) ??
    issueDateOf(bill) ??
    (bill.dates.every(({ day, hasYear }) => hasYear && day === bill.dates[0]?.day) ? bill.dates[0] : undefined)
  );
}

/** A table of rent charges every row on the cylinders held, whatever it also says was delivered. */
const isRentTable = (bill: ValuedBill, entries: readonly Entry[]): boolean =>
  entries.every(({ row, amount }) =>
    bill
      .figuresIn(row)
      .some(
        (figure) =>
          RENTAL.in(headerOf(figure.token)) && (amount.value === 0 || figure === amount || chargeOn(bill, figure)),
      ),
  );

const namedProduct = (
  { description }: Entry,
  products: Template['products'],
): Template['products'][number] | undefined =>
  products.find(({ words }) => ` ${description} `.includes(` ${fold(words)} `));

const describe = ({ row }: Entry): string =>
  row.tokens.find((token) => token.kind === 'word' && PRODUCT_LABEL.opening(headerOf(token)) === headerOf(token))?.cell
    .text ??
  row.cells.map(({ text }) => text).sort((a, b) => b.length - a.length)[0] ??
  '';

export function readDeliveries(bill: ValuedBill, products: Template['products']): DeliveryFindings {
  const findings: DeliveryFindings = {
    supplies: [],
    marks: [],
    checks: [],
    proofs: [],
    doubts: [],
    unknown: [],
    rented: 0,
  };
  const summed = new Set(totalsOf(bill).flatMap(({ parts }) => parts ?? []));
  const entries = entriesOf(bill);
  const isRent = isRentTable(
    bill,
    entries.filter(({ description }) => productIn(description)),
  );
  const passedOver: [Entry, Activity][] = [];
  for (const entry of entries) {
    const named = namedProduct(entry, products);
    const activity = named ? named.activity : productIn(entry.description);
    const charge = chargeOf(bill, entry);
    const doubt = (why: string): number =>
      findings.doubts.push(
        billDoubt(
          'rows',
          `${pageName(entry.amount.token)}: the row ${quoted(describe(entry))} ${why}.`,
          entry.amount.token,
        ),
      );
    const isMeasured = (): boolean =>
      charge !== undefined &&
      (measuresOf(bill, entry).length > 0 || (charge.quantity.value > 1 && isMeasure(unitOfPrice(charge.rate))));
    if (activity === null) continue;
    if (!named && ((activity && isRent) || RENTAL.in(entry.description))) {
      if (activity) findings.rented += 1;
      continue;
    }
    if (!named && isAncillary(productIn(entry.row.folded) ? wordsOf(entry.row.tokens) : entry.description)) {
      if (activity && isMeasured()) passedOver.push([entry, activity]);
      continue;
    }
    if (!activity) {
      if (isMeasured()) findings.unknown.push(describe(entry));
      continue;
    }
    if (entry.amount.value === 0) {
      const arrived = bill
        .figuresIn(entry.row)
        .some(
          ({ token, value }) =>
            value === 0 &&
            token !== entry.amount.token &&
            !NOT_DELIVERED.in(headerOf(token)) &&
            !PRICE.in(headerOf(token)) &&
            !token.money,
        );
      if (!arrived) doubt('is free of charge, so its quantity cannot be checked');
      continue;
    }
    // A summary by product repeats what the rows before it add up to.
    const soFar = sum(findings.supplies.filter((each) => each.activity === activity).map(({ quantity }) => quantity));
    if (!charge && soFar !== '0' && bill.figuresIn(entry.row).some(({ exact }) => exact === soFar)) continue;
    const measured = charge
      ? quantityOf(bill, entry, charge, activity)
      : `has no quantity and price that give ${entry.amount.exact}`;
    if (!charge || typeof measured === 'string') {
      doubt(measured as string);
      continue;
    }
    if (
      NOT_DELIVERED.in(headerOf(charge.quantity.token)) &&
      bill
        .figuresIn(entry.row)
        .some(({ token }) => DELIVERY_DATE.in(headerOf(token)) && !NOT_DELIVERED.in(headerOf(token)))
    )
      doubt('is charged on another quantity than was delivered');
    if (summed.size > 0 && !summed.has(charge.amount)) doubt('is part of no total');
    const date = dateOf(bill, entry);
    if (date) findings.marks.push(['start', date.token]);
    const quantity = charge.amount.value < 0 || charge.quantity.value < 0 ? negate(measured.size) : measured.size;
    findings.supplies.push({
      activity,
      direction: 'consumed',
      quality: 'actual',
      quantity,
      unit: measured.unit,
      span: date && { start: date.day, end: date.day },
      token: charge.quantity.token,
      cents: centsOf(charge.amount),
    });
    findings.proofs.push(
      `${measured.proof}: ${abs(charge.quantity.exact)} × ${abs(charge.rate.exact)} gives ${charge.amount.token.text}.`,
    );
  }
  // Duty on diesel stands beside the diesel. Alone, the row may be the fuel itself.
  for (const [entry, activity] of passedOver)
    if (!findings.supplies.some((supply) => supply.activity === activity)) findings.unknown.push(describe(entry));
  findings.doubts.push(
    ...strayRows(bill, entries).map((row) =>
      billDoubt(
        'rows',
        `Page ${row.page.number}: ${quoted(row.cells.map(({ text }) => text).join(' '))} names a fuel or gas, but has no amount.`,
        ...row.tokens.filter(({ unit }) => unit),
      ),
    ),
  );
  if (findings.supplies.length > 0) findings.checks.push('charges');
  const receipt =
    findings.supplies.length === 0 &&
    findings.rented === 0 &&
    !entries.some((entry) => chargeOf(bill, entry) && namedProduct(entry, products))
      ? readReceipt(bill, products)
      : undefined;
  if (typeof receipt === 'string') return findings.unknown.length > 0 ? findings : { ...findings, unknown: [receipt] };
  const isBetter = receipt && (receipt.checks.length > 0 || findings.doubts.length + findings.unknown.length === 0);
  return isBetter ? { ...receipt, unknown: [], rented: 0 } : findings;
}
