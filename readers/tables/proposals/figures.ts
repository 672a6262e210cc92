// What a heading or a label says that its numbers are, and whether two sets of numbers are the same energy.
import { conversionOf } from '../../../domain/shared/units.ts';
import { isGallons } from '../contracts/line.ts';
import type { Profiled } from './columns.ts';
import { activityNamedIn, isPower, type Meaning, says, unitNamedIn } from './words.ts';

const REASONS: [Meaning, string][] = [
  ['money', 'it is money'],
  ['emissions', 'it is emissions, which Closebook works out itself'],
  ['intensity', 'it is a ratio, a share or an average'],
  ['notional', 'it is a plan, a comparison or an adjusted figure'],
  ['ofWhich', 'it is part of another figure'],
  ['unsupplied', 'it is an order, a stock or a loss, and not what was supplied'],
  ['electrical', 'it is demand or another electrical measure, and no energy'],
  ['surroundings', 'it describes the site, the vehicle or the weather'],
];

const conversionFor = (unit = ''): ReturnType<typeof conversionOf> => conversionOf(isGallons(unit) ? 'US gal' : unit);
export const familyOf = (unit?: string): string | undefined => conversionFor(unit)?.unit;
export const isEnergy = (unit?: string): boolean => familyOf(unit) === 'kWh';

/** What else the numbers under this name are, if it says so. */
export function whyOtherFigure(name: string, unit = unitNamedIn(name)): string | undefined {
  let text = name.replace(
    /(\b(per|pro) |\/ ?)(month|monat|year|jahr|yr|annum|quarter|interval|half.?hour)\b|\d+ ?%|\b(in|ex)cl\w*\.? loss\w*/gi,
    ' ',
  );
  // With a unit of energy, these words only say where it went, or whose it is.
  if (isEnergy(unit))
    text = text.replace(/\b(area|share|stock|inventory|dip|temp\w*|occupan\w*|carbon)\b(?!.*(co2|emission))/gi, 'part');
  const power = isPower(unit ?? '');
  const reason = REASONS.find(([meaning]) => says(text, meaning))?.[1];
  if (reason) return reason;
  if (
    /\/ ?(kwh|kwp|kg\b|mwh|l\b|lit|gal|therm|unit|day|m[2²3³]|ft|g?sf|sq|km|mi|100|pers|fte|stud|empl|t\b)/i.test(text)
  )
    return 'it is a ratio, a share or an average';
  if (says(text, 'average') && !power) return 'it is a ratio, a share or an average';
  if (says(text, 'demand') && !unit) return 'it is demand or another electrical measure, and no energy';
  const isStored = ['L', 'kg'].includes(familyOf(unit) ?? '') && !says(text, 'reading') && !says(text, 'meter');
  if (isStored && /\b(opening|closing|level|remaining|on hand)\b/i.test(text)) return 'it is a stock';
  const counted = unit ? !isEnergy(unit) && !power : /\b(units|pcs|pieces|volume)\b/i.test(text);
  if (counted && /\b(produc(ed|tion)|output)\b/i.test(text) && !activityNamedIn(text))
    return 'it is what the site makes';
  // "Shop (kWh)" is a shop's electricity, where "Water (m3)" is water.
  if (activityNamedIn(text) === null && !isEnergy(unit)) return 'it is not energy';
  return undefined;
}

/** Why the numbers under this heading are no quantity of energy, if they are not. */
export function whyNoQuantity(text: string, unit = unitNamedIn(text)): string | undefined {
  const reason = whyOtherFigure(text, unit);
  if (reason) return reason;
  if (/(\bper |\/ ?)(month|year)\b/i.test(text) && isQuantityName(text)) return undefined;
  if (/^(this|current) (year|month|period)$/i.test(text)) return undefined;
  if (unit || (activityNamedIn(text) && /\b(no\.?|#) ?\d/i.test(text))) return undefined;
  if (says(text, 'rate') && !says(text, 'quantity')) return 'it is money';
  const names = (['vehicle', 'invoice', 'account', 'supplyPoint'] as const).some((meaning) => says(text, meaning));
  return says(text, 'count') || (names && !isQuantityName(text)) ? 'it numbers or counts something else' : undefined;
}

export function whyNotRead({ name, unit, values }: Profiled): string | undefined {
  const cells = [...values.keys()];
  if (cells.some((value) => /[$€£]/.test(value))) return 'it is money';
  if (cells.length > 0 && cells.every((value) => /^\d{11,}$/.test(value))) return 'it numbers or counts something else';
  return whyNoQuantity(name, unit);
}

export const isQuantityName = (name: string): boolean =>
  Boolean(unitNamedIn(name) ?? activityNamedIn(name)) || says(name, 'quantity') || says(name, 'fedIn');

/** How sure a heading makes it that its column is a quantity, from 0 to 4. */
export function scoreOf({ name, unit, measured }: Profiled): number {
  if (measured) return isQuantityName(name) || says(name, 'value') || says(name, 'generated') ? 4 : 1;
  if (unit) return isPower(unit) ? 2 : 4;
  if (says(name, 'power')) return 2;
  if (isQuantityName(name) || says(name, 'generated')) return 3;
  return Number(says(name, 'value') || says(name, 'reading')) * (/amount|total/i.test(name) ? 0.5 : 1);
}

export const isNear = (a: number, b: number, share: number): boolean =>
  Math.abs(a - b) <= Math.max(Math.abs(a), Math.abs(b)) * share;

export function normalised(amount: number, unit?: string): number {
  const { multiply = 1, divide = 1 } = conversionFor(unit) ?? {};
  return (amount * Number(multiply)) / Number(divide);
}

/** The least and most of the first unit that fuels have in one of the second. */
const CONTENTS: Record<string, [number, number]> = {
  'kWh m3': [8.5, 13],
  'kWh L': [5.5, 12.5],
  'kWh kg': [0.55, 16],
  'kg L': [0.45, 1.05],
  'kg m3': [0.65, 0.9],
};

export interface Amount {
  amount: number;
  unit?: string;
}

/** Whether two amounts in different units can be the same energy. */
export function restates(a: Amount, b: Amount): boolean {
  const [own, other] = [familyOf(a.unit), familyOf(b.unit)];
  if (!own || !other || conversionFor(a.unit) === conversionFor(b.unit)) return false;
  const ratio = normalised(a.amount, a.unit) / normalised(b.amount, b.unit);
  if (own === other) return isNear(ratio, 1, 0.02);
  const within = (value: number, [least, most] = [1, 0]): boolean => value >= least && value <= most;
  return within(ratio, CONTENTS[`${own} ${other}`]) || within(1 / ratio, CONTENTS[`${other} ${own}`]);
}
