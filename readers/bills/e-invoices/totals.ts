// An e-invoice's lines as quantities: each delivery, and each meter's energy counted once however often it is priced.
import { isMetered } from '../../../domain/meters/activity.ts';
import type { Doubt } from '../../../domain/records/reading.ts';
import { groupsOf, type NonEmpty, unique } from '../../../domain/shared/collections.ts';
import { hull, type Span } from '../../../domain/shared/days.ts';
import { abs, type Decimal, isNegative, negate, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { CARBON_CHARGE, CERTIFICATE } from '../../vocabulary/charges.ts';
import { MONEY_ONLY } from '../../vocabulary/documents.ts';
import { ESTIMATED, ESTIMATED_BILL } from '../../vocabulary/energy.ts';
import { fold } from '../../vocabulary/terms.ts';
import { countOnce, type Priced, partOf, withoutLevies } from '../text/once.ts';
import { isEnergy, meterIn, objectName, type SupplyLine, supplyOf } from './lines.ts';
import type { EInvoice } from './syntax.ts';

export interface Total {
  line: SupplyLine;
  /** All that price it. A meter's totals for several periods share one list. */
  lines: readonly SupplyLine[];
  quantity: Decimal;
  span?: Span;
  isEstimate: boolean;
}

const pricedOf = (line: SupplyLine): Priced & { line: SupplyLine } => ({
  line,
  quantity: abs(line.quantity),
  words: fold(line.name),
  span: line.span,
});

/** One meter's lines of one sign, with the energy that they repeat counted once, by period where they give several. */
function meteredTotals(lines: NonEmpty<SupplyLine>, invoice: EInvoice, doubts: Doubt[]): Total[] {
  const own = withoutLevies(lines.map(pricedOf));
  // "Unit 1" and "Unit 2" may well have used the same.
  const stemOf = ({ words }: Priced): string => words.replace(/\d+|\b[a-z]\b/g, '#');
  const twin = groupsOf(own, (each) => `${partOf(each)}|${stemOf(each)}`).find((same) => same.length > 1);
  if (twin)
    doubts.push({
      about: 'quantity',
      message: `The line ${quoted(twin[0].line.name)} stands more than once, and may be for another meter.`,
    });
  const undated = own.find(({ line }) => line.hasPeriod && !line.span);
  if (undated)
    doubts.push({
      about: 'dates',
      message: `The period of the line ${quoted(undated.line.name)} cannot be read as two dates.`,
    });
  const totalOf = (some: readonly (typeof own)[number][]): Total => {
    const { line } = some[0] as (typeof own)[number];
    const spans = some.flatMap(({ span }) => span ?? []);
    const texts = some.flatMap((each) => [each.line.name, ...each.line.details]).map(fold);
    const isEstimate =
      texts.some((text) => ESTIMATED.in(text) && !/ (annual|yearly)/.test(text)) ||
      invoice.notes.some((note) => ESTIMATED_BILL.in(fold(note)));
    return {
      line,
      lines: [],
      quantity: countOnce(some),
      span: spans.length > 0 ? hull(spans) : invoice.span,
      isEstimate,
    };
  };
  const whole = totalOf(own);
  const periods = groupsOf(own, ({ span }) => `${span?.start} ${span?.end}`).map(totalOf);
  const totals =
    own.every(({ span }) => span) && sum(periods.map(({ quantity }) => quantity)) === whole.quantity
      ? periods
      : [whole];
  // Unnamed parts add up only if something else on the invoice says so.
  const sizes = unique(own.map(({ quantity }) => quantity));
  const levied = lines.filter((line) => !own.some((each) => each.line === line)).map(({ quantity }) => abs(quantity));
  if (
    sizes.length > 1 &&
    levied.length > 0 &&
    !levied.includes(whole.quantity) &&
    countOnce(lines.map((line) => ({ ...pricedOf(line), words: '' }))) !== whole.quantity
  )
    doubts.push({
      about: 'quantity',
      message: `Its lines make ${amount(whole.quantity, whole.line.unit)}, but its levies are charged on ${unique(levied).join(' and ')}.`,
    });
  return totals.map((total) => ({
    ...total,
    lines,
    quantity:
      isNegative(lines[0].quantity) && lines[0].direction === 'consumed' ? negate(total.quantity) : total.quantity,
  }));
}

const isPaper = ({ name }: SupplyLine): boolean => CERTIFICATE.in(fold(name)) || CARBON_CHARGE.in(fold(name));

/** Of one supply's lines, leaves out certificates and levies that are reckoned in another unit or on other energy. */
function suppliedOf(lines: readonly SupplyLine[], doubts: Doubt[]): readonly SupplyLine[] {
  const supplied = lines.filter((line) => !isPaper(line));
  if (supplied.length === 0) {
    doubts.push({ about: 'quantity', message: 'It may be only for certificates or a price on carbon, and no energy.' });
    return lines;
  }
  const units = withoutLevies(supplied.map(pricedOf)).map(({ line }) => line.unit);
  return supplied.filter(({ unit }) => units.includes(unit));
}

/** A charge that names the fuel, under a word that nobody listed, has the fuel's own quantity. */
function doubtRepeats(delivered: readonly Total[], doubts: Doubt[]): void {
  const [first, second] =
    groupsOf(delivered, ({ line, quantity, span }) => [line.activity, quantity, line.unit, span?.end].join())
      .map((same) => groupsOf(same, ({ line }) => line.name).map(([{ line }]) => line))
      .find((lines) => lines.length > 1) ?? [];
  if (first && second)
    doubts.push({
      about: 'quantity',
      message: `The lines ${quoted(first.name)} and ${quoted(second.name)} both count, and may price one delivery.`,
    });
}

export function totalsOf(invoice: EInvoice, doubts: Doubt[]): Total[] {
  const all = invoice.lines.flatMap((line) => supplyOf(line, invoice, doubts));
  const isRebate = (line: SupplyLine): boolean =>
    line.direction === 'consumed' &&
    MONEY_ONLY.in(fold(line.name)) &&
    all.some((other) => !MONEY_ONLY.in(fold(other.name)));
  const lines = all.filter((line) => !isRebate(line));
  if (
    lines.some(
      ({ quantity, amount = '0', direction }) =>
        direction === 'consumed' && isNegative(amount) && !isNegative(quantity),
    )
  )
    doubts.push({
      about: 'quantity',
      message: 'A line has a quantity above zero and an amount below it, so it may credit energy or only money.',
    });

  const delivered = lines
    .filter(({ activity }) => !isMetered(activity))
    .map((line) => {
      const day = line.delivered ?? line.span?.end ?? invoice.delivered ?? invoice.span?.end ?? invoice.issued;
      return {
        line,
        lines: [line],
        quantity: line.quantity,
        span: day ? { start: day, end: day } : undefined,
        isEstimate: false,
      };
    });
  const metered = groupsOf(
    lines.filter(({ activity }) => isMetered(activity)),
    ({ activity }) => activity,
  ).flatMap((supply) => {
    const named = unique(supply.flatMap(({ meter }) => meter ?? []));
    const usual =
      named.length === 1
        ? named[0]
        : named.length === 0
          ? (meterIn(invoice.notes) ?? objectName(invoice.object))
          : undefined;
    const hasEnergy = supply.some(({ unit }) => isEnergy(unit));
    const counted = suppliedOf(
      supply.filter(({ unit }) => isEnergy(unit) === hasEnergy),
      doubts,
    );
    // Among several meters, a levy that names none falls on all of them.
    const own = new Set(withoutLevies(counted.map(pricedOf)).map(({ line }) => line));
    const placed = counted
      .filter((line) => line.meter || named.length < 2 || own.has(line))
      .map((line) => ({ ...line, meter: line.meter ?? usual }));
    if (named.length > 1 && placed.some(({ meter }) => !meter))
      doubts.push({ about: 'quantity', message: 'It names several meters, and some lines name none.' });
    if (unique(placed.map(({ unit }) => unit)).length > 1)
      doubts.push({ about: 'unit', message: 'It bills one supply in several units, which may be the same energy.' });
    return groupsOf(placed, ({ meter, direction, unit, quantity }) =>
      [meter, direction, unit, isNegative(quantity)].join('|'),
    ).flatMap((same) => meteredTotals(same, invoice, doubts));
  });
  doubtRepeats(delivered, doubts);
  return [...metered, ...delivered];
}
