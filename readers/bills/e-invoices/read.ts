// From an e-invoice to its outcome. It counts unattended unless its sums fail or its meaning is in doubt.

import type { Draft } from '../../../domain/bills/template.ts';
import { isMetered } from '../../../domain/meters/activity.ts';
import { type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { groupsOf, type NonEmpty, unique } from '../../../domain/shared/collections.ts';
import { hull, type Span } from '../../../domain/shared/days.ts';
import { abs, type Decimal, isNegative, negate, plus, round, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { quoted, Unreadable } from '../../reader.ts';
import { LABELS, MONEY_ONLY } from '../../vocabulary/documents.ts';
import { ESTIMATED, ESTIMATED_BILL, SUPPLIES } from '../../vocabulary/energy.ts';
import { codeAfter } from '../../vocabulary/labels.ts';
import { productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import { countOnce, type Priced, partOf, withoutLevies } from '../text/once.ts';
import type { Verdict } from '../text/read.ts';
import { isEnergy, meterIn, objectName, type SupplyLine, supplyOf } from './lines.ts';
import type { EInvoice } from './syntax.ts';

// Codes of UN/CEFACT list 1001.
const CREDITS = ['81', '83', '261', '262', '296', '308', '381', '396', '532'];
const FINANCIAL = ['83', '84'];
const CORRECTED = '384';
const IN_ADVANCE = ['325', '386'];

interface Total {
  line: SupplyLine;
  quantity: Decimal;
  span?: Span;
  isEstimate: boolean;
}

function sumFaults({ lines, totals }: EInvoice): string[] {
  const added = round(sum(lines.map((line) => line.amount ?? '0')), 2);
  const gross = totals.net && round(plus(totals.net, totals.tax ?? '0'), 2);
  const grosses = gross ? [gross, plus(gross, totals.rounding ?? '0')] : [];
  return [
    totals.lines &&
      added !== round(totals.lines, 2) &&
      `Its lines add up to ${added}, but it gives their total as ${totals.lines}.`,
    gross &&
      totals.gross &&
      !grosses.includes(round(totals.gross, 2)) &&
      `Its net total and tax add up to ${gross}, but it gives its total as ${totals.gross}.`,
  ].filter((fault) => typeof fault === 'string');
}

const pricedOf = (line: SupplyLine): Priced & { line: SupplyLine } => ({
  line,
  quantity: abs(line.quantity),
  words: fold(line.name),
  span: line.span,
});

/** One meter's lines of one sign, with the energy that they repeat counted once, by period where they give several. */
function meteredTotals(lines: NonEmpty<SupplyLine>, invoice: EInvoice, doubts: string[]): Total[] {
  const own = withoutLevies(lines.map(pricedOf));
  const twin = groupsOf(own, (each) => `${partOf(each)}|${each.words}`).find((same) => same.length > 1);
  if (twin) doubts.push(`The line ${quoted(twin[0].line.name)} stands more than once, and may be for another meter.`);
  const undated = own.find(({ line }) => line.hasPeriod && !line.span);
  if (undated) doubts.push(`The period of the line ${quoted(undated.line.name)} cannot be read as two dates.`);
  const totalOf = (some: readonly (typeof own)[number][]): Total => {
    const { line } = some[0] as (typeof own)[number];
    const spans = some.flatMap(({ span }) => span ?? []);
    const texts = some.flatMap((each) => [each.line.name, ...each.line.details]).map(fold);
    const isEstimate =
      texts.some((text) => ESTIMATED.in(text) && !/ (annual|yearly)/.test(text)) ||
      invoice.notes.some((note) => ESTIMATED_BILL.in(fold(note)));
    return { line, quantity: countOnce(some), span: spans.length > 0 ? hull(spans) : invoice.span, isEstimate };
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
    doubts.push(
      `Its lines make ${amount(whole.quantity, whole.line.unit)}, but its levies are charged on ${unique(levied).join(' and ')}.`,
    );
  return totals.map((total) => ({
    ...total,
    quantity:
      isNegative(lines[0].quantity) && lines[0].direction === 'consumed' ? negate(total.quantity) : total.quantity,
  }));
}

function totalsOf(invoice: EInvoice, doubts: string[]): Total[] {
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
    doubts.push('A line has a quantity above zero and an amount below it, so it may credit energy or only money.');

  const delivered = lines
    .filter(({ activity }) => !isMetered(activity))
    .map((line) => {
      const day = line.delivered ?? line.span?.end ?? invoice.delivered ?? invoice.span?.end ?? invoice.issued;
      return { line, quantity: line.quantity, span: day ? { start: day, end: day } : undefined, isEstimate: false };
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
    const counted = supply.filter(({ unit }) => isEnergy(unit) === hasEnergy);
    // Among several meters, a levy that names none falls on all of them.
    const own = new Set(withoutLevies(counted.map(pricedOf)).map(({ line }) => line));
    const placed = counted
      .filter((line) => line.meter || named.length < 2 || own.has(line))
      .map((line) => ({ ...line, meter: line.meter ?? usual }));
    if (named.length > 1 && placed.some(({ meter }) => !meter))
      doubts.push('It names several meters, and some lines name none.');
    if (unique(placed.map(({ unit }) => unit)).length > 1)
      doubts.push('It bills one supply in several units, which may be the same energy.');
    return groupsOf(placed, ({ meter, direction, unit, quantity }) =>
      [meter, direction, unit, isNegative(quantity)].join('|'),
    ).flatMap((same) => meteredTotals(same, invoice, doubts));
  });
  return [...metered, ...delivered];
}

export function readInvoice(invoice: EInvoice, { insist }: { insist: boolean }): Verdict {
  const { supplier, account, number, type, notes } = invoice;
  if (!number) throw new Unreadable('The e-invoice has no number.');
  const doubts: string[] = [];
  const totals = totalsOf(invoice, doubts);
  const isCredit = CREDITS.includes(type);
  const said = codeAfter(notes.join(' ; '), LABELS.corrects);
  const preceding = invoice.preceding[0] ?? said;

  const records = totals.flatMap(({ line, quantity: written, span, isEstimate }, index): ReadRecord[] => {
    const day = invoice.delivered ?? invoice.issued;
    if (!span)
      doubts.push(`It gives no period for ${amount(abs(written), line.unit)}, so the proposal covers one day.`);
    const days = span ?? (day && { start: day, end: day });
    const fault = days ? spanFault(days) : 'it has no dates';
    if (!days || fault) throw new Unreadable(`The line ${quoted(line.name)} cannot count: ${fault}.`);
    // Energy fed in is printed with either sign, so it is taken back where the invoice as a whole takes back.
    const reverses =
      line.direction === 'fed-in' &&
      !isCredit &&
      preceding !== undefined &&
      totals.some((each) => isNegative(each.quantity));
    const quantity = isCredit || reverses ? negate(written) : written;
    // An ordinary invoice may name the part payments that it settles, and replaces none of them.
    const corrects = isNegative(quantity) || type === CORRECTED || said ? preceding : undefined;
    return [
      readRecord({
        meter: line.meter,
        activity: line.activity,
        direction: line.direction,
        basis: 'bill',
        ...days,
        original: { quantity, unit: line.unit },
        quality: isEstimate ? 'estimated' : 'actual',
        supplier,
        account,
        invoice: number,
        line: String(index + 1),
        corrects,
        place: { path: line.path, text: line.name.slice(0, 200) },
      }),
    ];
  });
  const takesBack = records.some(({ original }) => isNegative(original.quantity));
  const words = fold([...notes, ...totals.map(({ line }) => line.name)].join(' '));
  if (records.length > 0) {
    doubts.push(...sumFaults(invoice));
    if (IN_ADVANCE.includes(type))
      doubts.push('It asks for payment in advance, and a final invoice may bill the same energy.');
    if (FINANCIAL.includes(type) || (takesBack && MONEY_ONLY.in(words)))
      doubts.push('It may correct only the price, which would leave the quantity as it was.');
    if (isCredit && !takesBack)
      doubts.push('It is a credit note with negative quantities, which would add consumption.');
    if (takesBack && invoice.preceding.length > 1)
      doubts.push('It corrects several invoices, and does not say which line is for which.');
  }
  if (invoice.lines.length === 0) doubts.push('It has no lines.');

  const kind =
    isCredit || (takesBack && records.every(({ original }) => isNegative(original.quantity)))
      ? 'credit-note'
      : records.length > 0
        ? 'energy-invoice'
        : 'other-invoice';
  const reading = { kind, supplier, account, invoice: number, records };
  const problems = unique(doubts).map((message) => ({ message }));
  const namesEnergy = invoice.lines
    .map(({ name }) => fold(name))
    .some((name) => productIn(name) || SUPPLIES.some(([, terms]) => terms.in(name)));
  if (problems.length === 0 && (records.length > 0 || (namesEnergy && !insist)))
    return { ...reading, outcome: 'parsed', problems };
  if (problems.length === 0 && !insist)
    return { ...reading, outcome: 'skipped', problems: [{ message: 'None of its lines is for energy, fuel or gas.' }] };
  const draft: Draft = { isNew: false };
  return {
    ...reading,
    outcome: 'needs-review',
    problems: problems.length > 0 ? problems : [{ message: 'No line for energy, fuel or gas was found.' }],
    lesson: { teaches: 'template', draft },
  };
}
