// Fuel and cylinders: one quantity for each priced row of a table.
import type { Activity } from '../../domain/activity.ts';
import { abs, type Decimal, negate, times } from '../../domain/decimal.ts';
import type { Template } from '../../domain/template.ts';
import { amount } from '../../domain/wording.ts';
import { quoted } from '../reader.ts';
import { DELIVERY_DATE, TAX, TOTAL } from '../vocabulary/documents.ts';
import { ENERGY_UNITS, EQUIPMENT, FEE, NOT_DELIVERED, PRICE, RENTAL, SIZE } from '../vocabulary/energy.ts';
import { productIn } from '../vocabulary/products.ts';
import { fold } from '../vocabulary/terms.ts';
import { isKind } from './anchors.ts';
import { headerOf, rowsBeside, wordsOf } from './bill.ts';
import { dateLabelled, issueDateOf } from './fields.ts';
import { type Findings, pageName } from './findings.ts';
import type { Dated, Figure, ValuedBill } from './notation.ts';
import { unitIn } from './quantities.ts';
import { heightOf, overlapOf } from './sheet.ts';
import type { Row, Token } from './tokens.ts';
import { type Charge, chargeOn, isAmount, totalsOf } from './totals.ts';

/** A row with an amount, and the rows that its description runs on to. */
interface Entry {
  row: Row;
  amount: Figure;
  tokens: Token[];
  description: string;
}

export interface DeliveryFindings extends Findings {
  /** The descriptions of goods that are sold by a measure and are no known fuel or gas. */
  unknown: string[];
  /** How many rows name a fuel or gas and charge only for its container. */
  rented: number;
}

const isMeasure = (unit: string | undefined): unit is string =>
  Boolean(unit) && !['days', 'other', ...ENERGY_UNITS].includes(unit as string);

function entriesOf(bill: ValuedBill): Entry[] {
  const totals = new Set(totalsOf(bill).map(({ figure }) => figure.token.row));
  const amountIn = (row: Row): Figure | undefined =>
    bill.figuresIn(row).findLast((figure) => isAmount(figure) && figure.token.cell.words.length <= 3);
  return bill.rows.flatMap((row) => {
    const amount = amountIn(row);
    if (!amount || totals.has(row)) return [];
    const cells = row.cells.filter((cell) => cell.right < amount.token.left && /\p{L}{3}/u.test(cell.text));
    const tokens = [...row.tokens];
    const described = cells.sort((a, b) => b.text.length - a.text.length)[0];
    let last = row;
    for (const next of rowsBeside(amount.token, 6)) {
      if (amountIn(next) || next.top - last.bottom > 0.8 * heightOf(amount.token)) break;
      tokens.push(...next.tokens.filter(({ cell }) => described && overlapOf(cell, described) > 0));
      last = next;
    }
    return [{ row, amount, tokens, description: tokens.map(({ folded }) => folded).join(' ') }];
  });
}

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

/** A bulk quantity as it stands, or containers × size. Text says why neither could be read. */
function quantityOf(
  bill: ValuedBill,
  entry: Entry,
  { quantity: count, rate }: Charge,
): { size: Decimal; unit: string; proof: string } | string {
  const measures = measuresOf(bill, entry).filter(({ figure }) => figure !== rate && figure !== entry.amount);
  const perUnit =
    rate.token.money === 'rate'
      ? wordsOf(rate.token.row.tokens.slice(rate.token.index + 1, rate.token.index + 4))
      : headerOf(rate.token);
  const bulk = measures.find(({ figure }) => figure === count)?.unit ?? unitIn(perUnit);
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
  if (!size) return 'gives no size or unit';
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
    issueDateOf(bill)
  );
}

const isRental = ({ row, description }: Entry): boolean =>
  RENTAL.in(description) || row.tokens.some((token) => token.kind === 'number' && RENTAL.in(headerOf(token)));

function activityOf({ description }: Entry, products: Template['products']): Activity | null | undefined {
  const taught = products.find(({ words }) => ` ${description} `.includes(` ${fold(words)} `));
  if (taught) return taught.activity;
  return EQUIPMENT.in(description) ? null : productIn(description);
}

const describe = ({ row }: Entry): string =>
  row.cells.map(({ text }) => text).sort((a, b) => b.length - a.length)[0] ?? '';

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
  for (const entry of entriesOf(bill)) {
    const activity = activityOf(entry, products);
    const charge = chargeOf(bill, entry);
    const doubt = (why: string): number =>
      findings.doubts.push(`${pageName(entry.amount.token)}: the row ${quoted(describe(entry))} ${why}.`);
    const own = wordsOf(entry.row.tokens);
    // A fee on the litres of the row above names the same fuel; a fuel's own row may add "duty paid".
    const isFee = (FEE.in(own) || TAX.in(own) || TOTAL.in(own)) && !/ (paid|incl\w*|inkl|free)\b/.test(own);
    if (activity === null || isFee) continue;
    if (isRental(entry)) {
      if (activity) findings.rented += 1;
      continue;
    }
    if (!activity) {
      if (charge && measuresOf(bill, entry).length > 0) findings.unknown.push(describe(entry));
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
    const measured = charge
      ? quantityOf(bill, entry, charge)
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
    });
    findings.proofs.push(
      `${measured.proof}: ${abs(charge.quantity.exact)} × ${abs(charge.rate.exact)} gives ${charge.amount.token.text}.`,
    );
  }
  if (findings.supplies.length > 0) findings.checks.push('charges');
  return findings;
}
