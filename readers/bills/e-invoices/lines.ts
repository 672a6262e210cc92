// What each line of an e-invoice supplies.
import type { Activity } from '../../../domain/meters/activity.ts';
import type { Doubt } from '../../../domain/records/reading.ts';
import type { Direction } from '../../../domain/records/record.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { abs, compare, type Decimal, times } from '../../../domain/shared/decimal.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { parseNumber } from '../../numbers.ts';
import { quoted } from '../../reader.ts';
import { CARBON_CHARGE } from '../../vocabulary/charges.ts';
import { LABELS } from '../../vocabulary/documents.ts';
import { EQUIPMENT, EXPORT, FEE, FUEL, RENTAL, SUPPLIES, UNITS, WATER } from '../../vocabulary/energy.ts';
import { codeAfter } from '../../vocabulary/labels.ts';
import { isAncillary, productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import type { EInvoice, InvoiceLine } from './syntax.ts';
import { isBasisOfCharge, isLot, isPiece, isPower, type Measure, measureOf } from './unit-codes.ts';

const SMALLEST_BULK = '100';

export interface SupplyLine extends InvoiceLine {
  activity: Activity;
  direction: Direction;
  /** As signed in the file. */
  quantity: Decimal;
  unit: string;
  meter?: string;
}

export const isEnergy = (unit: string): boolean => conversionOf(unit)?.unit === 'kWh';
const codeOf = ({ unitCode }: InvoiceLine): string => unitCode?.trim().toUpperCase() ?? '';
const suppliesIn = (text: string): Activity[] =>
  SUPPLIES.filter(([, terms]) => terms.in(fold(text))).map(([activity]) => activity);

/** From the line, else the other lines, else the notes. Only electricity is also billed by its power. */
function meteredActivity(
  line: InvoiceLine,
  invoice: EInvoice,
  unit: string,
  doubt: (about: string, why: string) => void,
): Activity {
  const hasPower = invoice.lines.some((each) => isPower(codeOf(each)));
  const named =
    [[line.name], line.details, invoice.lines.map(({ name }) => name), invoice.notes]
      .map((texts) => unique(texts.flatMap(suppliesIn)))
      .find((some) => some.length > 0) ?? [];
  if (named.length === 1) return named[0] as Activity;
  if (unit === 'therm') return 'natural-gas';
  const isElectric = unit.endsWith('Wh');
  if (
    !isElectric ||
    (named.length > 1 && !hasPower) ||
    (!hasPower && suppliesIn(invoice.supplier ?? '').some((each) => each !== 'electricity'))
  )
    doubt('activity', 'does not say whether it is for electricity, gas or heat');
  return isElectric ? 'electricity' : 'natural-gas';
}

function sizeIn(name: string): Measure | undefined {
  const sizes = [...name.matchAll(/(?<![\p{L}\d.,])(\d+(?:[.,]\d\d?)?) ?(\p{L}+[3³]?)/gu)].flatMap(
    ([, number = '', word = '']) => {
      const unit = UNITS.find(({ terms }) => terms.in(fold(word)))?.unit;
      const size = parseNumber(number.replace(',', '.'), '.');
      return unit && size ? [{ size, unit }] : [];
    },
  );
  return sizes.find(({ unit }) => unit !== 'L') ?? sizes[0];
}

/** Beside another product, or in a unit of energy, CO2 is what the fuel gives off and no gas that was bought. */
function productOf(words: string, measure?: Measure): Activity | undefined {
  const product = productIn(words);
  if (product !== 'carbon-dioxide') return product;
  const fuel = productIn(words.replace(/\bco2\b/g, ''));
  return fuel ?? (CARBON_CHARGE.in(words) || isEnergy(measure?.unit ?? '') ? undefined : product);
}

const isOnFuel = (words: string): boolean => isAncillary(words) || CARBON_CHARGE.in(words);

export const meterIn = (texts: readonly (string | undefined)[]): string | undefined =>
  codeAfter(texts.join(' ; '), LABELS.meter);
export const objectName = (object: string | undefined): string | undefined => meterIn([object]) ?? object;

/** The lines that give quantities: a line's parts where they are measured and it is not, so that none counts twice. */
export function measuredLines(lines: readonly InvoiceLine[]): InvoiceLine[] {
  return lines.flatMap((line) => {
    const parts = measuredLines(line.parts);
    if (measureOf(codeOf(line)) || parts.length === 0) return [line];
    const isNamed = (each: InvoiceLine): boolean => Boolean(productIn(fold(each.name)));
    if (isNamed(line) && !parts.some((part) => measureOf(codeOf(part)) || isNamed(part))) return [line];
    return parts.map((part) => ({
      ...part,
      details: [...part.details, line.name, ...line.details],
      object: part.object ?? line.object,
      span: part.hasPeriod ? part.span : line.span,
      hasPeriod: part.hasPeriod || line.hasPeriod,
      delivered: part.delivered ?? line.delivered,
    }));
  });
}

export function supplyOf(line: InvoiceLine, invoice: EInvoice, doubts: Doubt[]): SupplyLine[] {
  const { quantity, name } = line;
  const code = codeOf(line);
  if (quantity === undefined || isBasisOfCharge(code)) return [];
  const words = fold(name);
  const doubt = (about: string, why: string): [] => {
    doubts.push({ about, message: `The line ${quoted(name)} ${why}.` });
    return [];
  };
  // A buyer who bills itself for electricity has most often bought ours. A credit is proposed as it is written.
  const isOurSale = invoice.type.selfBilled && invoice.type.effect !== 'credits';
  const supply = (activity: Activity, { unit, size }: Measure): SupplyLine[] => {
    const direction: Direction = EXPORT.in(words) || (isOurSale && activity === 'electricity') ? 'fed-in' : 'consumed';
    return [{ ...line, activity, direction, unit, quantity: times(quantity, size) }];
  };
  const metered = (activity: Activity, measure: Measure): SupplyLine[] =>
    supply(activity, measure).map((each) => ({
      ...each,
      meter: meterIn([name, ...line.details]) ?? objectName(line.object),
    }));

  const measure = measureOf(code);
  const product = productOf(words, measure);
  if (RENTAL.in(words) && (product || !measure || !isEnergy(measure.unit))) return [];
  const isCharge = WATER.in(words) || FEE.in(words) || EQUIPMENT.in(words) || CARBON_CHARGE.in(words);
  if (!measure && !isPiece(code) && !isLot(code) && !isCharge)
    return doubt('unit', `is in the unit ${code}, which may measure energy or fuel`);
  if (product) {
    if (isOnFuel(words)) {
      const isBeside = invoice.lines.some(
        (other) => productOf(fold(other.name)) === product && !isOnFuel(fold(other.name)),
      );
      return isBeside || !measure ? [] : doubt('quantity', 'may be the fuel itself, or only a charge on it');
    }
    const size = measure ?? (isPiece(code) ? sizeIn(name) : undefined);
    return size ? supply(product, size) : doubt('unit', 'gives no size or unit');
  }
  if (measure && isEnergy(measure.unit)) return metered(meteredActivity(line, invoice, measure.unit, doubt), measure);
  const kind = measure && conversionOf(measure.unit)?.unit;
  if (measure && kind === 'kg' && suppliesIn(name).includes('steam') && !FEE.in(words))
    return metered('steam', measure);
  if (isCharge) return [];
  if (measure && kind === 'm3' && [name, ...line.details, ...invoice.notes].flatMap(suppliesIn).includes('natural-gas'))
    return metered('natural-gas', measure);
  if (measure)
    return doubt(
      'activity',
      `is for ${amount(times(quantity, measure.size), measure.unit)} of something that may be a fuel or gas`,
    );
  const isLarge = compare(abs(quantity), SMALLEST_BULK) >= 0;
  if (suppliesIn(name).length > 0 ? isLarge : / (kwh|mwh) /.test(` ${words} `) && quantity !== '1')
    return doubt('unit', `speaks of energy, but its unit is ${code || 'missing'}`);
  return FUEL.in(words) && sizeIn(name) ? doubt('activity', 'may be a fuel or gas that is not known') : [];
}
