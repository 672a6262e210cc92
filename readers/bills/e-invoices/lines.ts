// What each line of an e-invoice supplies.
import type { Activity } from '../../../domain/meters/activity.ts';
import type { Direction } from '../../../domain/records/record.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { abs, compare, type Decimal, times } from '../../../domain/shared/decimal.ts';
import { parseNumber } from '../../numbers.ts';
import { quoted } from '../../reader.ts';
import { LABELS } from '../../vocabulary/documents.ts';
import { EXPORT, FEE, FUEL, RENTAL, SUPPLIES, UNITS, WATER } from '../../vocabulary/energy.ts';
import { codeAfter } from '../../vocabulary/labels.ts';
import { isAncillary, productIn } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import type { EInvoice, InvoiceLine } from './syntax.ts';

// Codes of UN/ECE Recommendation 20.
const ENERGY = new Map(
  Object.entries({ KWH: 'kWh', MWH: 'MWh', GWH: 'GWh', WHR: 'Wh', '3B': 'MJ', GV: 'GJ', N71: 'therm', N72: 'therm' }),
);
const VOLUME = new Map(Object.entries({ MTQ: 'm3', NM3: 'm3', SM3: 'm3', FTQ: 'ft3' }));
const BULK = new Map(
  Object.entries({ LTR: 'L', K6: 'kL', GLL: 'US gal', GLI: 'UK gal', KGM: 'kg', TNE: 't', LBR: 'lb' }),
);
const POWER = ['KWT', 'KW', 'KVA', 'MAW', 'KVR', 'K3'];
const TIME = ['DAY', 'WEE', 'MON', 'QAN', 'ANN', 'HUR'];
const SMALLEST_BULK = '100';

export interface SupplyLine extends InvoiceLine {
  activity: Activity;
  direction: Direction;
  /** As signed in the file. */
  quantity: Decimal;
  unit: string;
  meter?: string;
}

export const isEnergy = (unit: string): boolean => [...ENERGY.values()].includes(unit);
const suppliesIn = (text: string): Activity[] =>
  SUPPLIES.filter(([, terms]) => terms.in(fold(text))).map(([activity]) => activity);

/** From the line, else the other lines, else the notes. Only electricity is also billed by its power. */
function meteredActivity(line: InvoiceLine, invoice: EInvoice, unit: string, doubt: (why: string) => void): Activity {
  const hasPower = invoice.lines.some(({ unitCode }) => POWER.includes(unitCode ?? ''));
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
    doubt('does not say whether it is for electricity, gas or heat');
  return isElectric ? 'electricity' : 'natural-gas';
}

function sizeIn(name: string): { size: Decimal; unit: string } | undefined {
  const sizes = [...name.matchAll(/(?<![\p{L}\d.,])(\d+(?:[.,]\d\d?)?) ?(\p{L}+[3³]?)/gu)].flatMap(
    ([, number = '', word = '']) => {
      const unit = UNITS.find(({ terms }) => terms.in(fold(word)))?.unit;
      const size = parseNumber(number.replace(',', '.'), '.');
      return unit && size ? [{ size, unit }] : [];
    },
  );
  return sizes.find(({ unit }) => unit !== 'L') ?? sizes[0];
}

export const meterIn = (texts: readonly (string | undefined)[]): string | undefined =>
  codeAfter(texts.join(' ; '), LABELS.meter);
export const objectName = (object: string | undefined): string | undefined => meterIn([object]) ?? object;

export function supplyOf(line: InvoiceLine, invoice: EInvoice, doubts: string[]): SupplyLine[] {
  const { quantity, name } = line;
  const code = line.unitCode?.toUpperCase() ?? '';
  if (quantity === undefined || TIME.includes(code) || POWER.includes(code)) return [];
  const words = fold(name);
  const doubt = (why: string): [] => {
    doubts.push(`The line ${quoted(name)} ${why}.`);
    return [];
  };
  const direction: Direction = EXPORT.in(words) ? 'fed-in' : 'consumed';
  const supply = (activity: Activity, unit: string, size = '1'): SupplyLine[] => [
    { ...line, activity, direction, unit, quantity: times(quantity, size) },
  ];
  const metered = (activity: Activity, unit: string): SupplyLine[] =>
    supply(activity, unit).map((each) => ({
      ...each,
      meter: meterIn([name, ...line.details]) ?? objectName(line.object),
    }));

  const [energy, measure, product] = [ENERGY.get(code), VOLUME.get(code) ?? BULK.get(code), productIn(words)];
  if (product) {
    if (RENTAL.in(words)) return [];
    if (isAncillary(words)) {
      const isBeside = invoice.lines.some(
        (other) => productIn(fold(other.name)) === product && !isAncillary(fold(other.name)),
      );
      return isBeside || !measure ? [] : doubt('may be the fuel itself, or only a charge on it');
    }
    const size = measure || energy ? { size: '1', unit: (measure ?? energy) as string } : sizeIn(name);
    return size ? supply(product, size.unit, size.size) : doubt('gives no size or unit');
  }
  if (energy) return metered(meteredActivity(line, invoice, energy, doubt), energy);
  if (WATER.in(words) || FEE.in(words) || RENTAL.in(words)) return [];
  if (measure && VOLUME.has(code) && [name, ...invoice.notes].flatMap(suppliesIn).includes('natural-gas'))
    return metered('natural-gas', measure);
  const isLarge = compare(abs(quantity), SMALLEST_BULK) >= 0;
  if (suppliesIn(name).length > 0 ? isLarge : / (kwh|mwh) /.test(` ${words} `) && quantity !== '1')
    return doubt(`speaks of energy, but its unit is ${code || 'missing'}`);
  return measure && (FUEL.in(words) || (isLarge && ['L', 'm3'].includes(measure)))
    ? doubt('may be a fuel or gas that is not known')
    : [];
}
