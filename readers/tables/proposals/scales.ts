// Numbers that are written in tens, hundreds or thousands of their unit, or that a label above says to multiply.
import { traitsOf } from '../../../domain/meters/activity.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { quoted } from '../../reader.ts';
import { familyOf } from './figures.ts';
import type { Sketch } from './sketch.ts';
import { labelAbove } from './whose.ts';
import { activityNamedIn, isScaled, isUnit, says, unitNamedIn, wordsOf } from './words.ts';

const SCALES: [RegExp, string][] = [
  [/\b(millions?|mio|mn|m(?= kwh))\b|\b1[ ,.']?000[ ,.']?000\b|10\^6/i, '1000000'],
  [/\blakhs?\b/i, '100000'],
  [/\b(thousands?|tsd|k(?= (lit|gal|m[3³]|kwh)))\b|(?<![\d.,])(1[ ,.']?|')?000'?s?\b(?![ ,.']?\d)|10\^3/i, '1000'],
  [/\bhundreds?\b|(?<![\d.,])100\b/i, '100'],
  [/(?<![\d.,])10\b(?!\^)/, '10'],
];

function scaleIn(heading: string): { factor: string; unit: string } | undefined {
  if (!isScaled(heading) || unitNamedIn(heading)) return undefined;
  const [pattern, factor] = SCALES.find(([each]) => each.test(heading)) ?? [];
  const unit = pattern && unitNamedIn(heading.replace(pattern, ' ').replace(/[x×*] +(?=[)\]]|$)/, ''));
  return unit && factor ? { factor, unit } : undefined;
}

/** Returns the headings whose scale is applied. A reviewer who chooses a unit takes the scale off. */
export function sketchScales(sketch: Sketch): string[] {
  const { records, series, mapping, quantities } = sketch;
  if (records.multiplier || sketch.given('multiplier').length > 0 || sketch.spread.length > 0) return [];
  const above = labelAbove(sketch, (label, value) => says(label, 'multiplier') && /^(?!1$)[1-9]\d{0,4}$/.test(value));
  if (above && sketch.rest.grain === 'register') records.multiplier = above;
  else if (above)
    sketch.doubt('multiplier', 'quantity', `The figures count as they stand, and are not multiplied by "${above}".`);
  if (records.unit || records.multiplier) return [];
  return quantities.flatMap(({ name }, at) => {
    const scale = mapping.units?.[name] ? undefined : scaleIn(name);
    if (!scale) return [];
    const { unit, factor } = scale;
    Object.assign(series[at] ?? records, { unit: { value: unit }, multiplier: { value: factor } });
    sketch.doubt(
      `scale-${at + 1}`,
      'unit',
      `The numbers in ${quoted(name)} are multiplied by ${factor}, to give ${unit}.`,
    );
    return name;
  });
}

/** "Usage (kWh or m3)" leaves the unit to each row's fuel. */
export function doubtTwoUnits(sketch: Sketch): void {
  if (typeof sketch.records.unit !== 'object' || sketch.mapping.units) return;
  for (const { name } of sketch.quantities) {
    const [, first = '', second = ''] = /(\S+) (?:or|oder|ou) (\S+)/.exec(wordsOf(name)) ?? [];
    if (isUnit(first) && isUnit(second))
      sketch.doubt('two-units', 'unit', `All of ${quoted(name)} is read as ${sketch.records.unit.value}.`);
  }
}

/** Where every product is a liquid, "Price per litre" says what a bare quantity counts. */
export function unitOfPrice(sketch: Sketch): string | undefined {
  const products = [...sketch.used].flatMap(([column, { role }]) =>
    role === 'activity' ? sketch.valuesOf(column) : [],
  );
  const isLiquid = (product: string): boolean => {
    const activity = activityNamedIn(product);
    return Boolean(activity) && activity !== 'lpg' && traitsOf(activity ?? '').units[0] === 'L';
  };
  if (sketch.rest.grain !== 'delivery' || products.length === 0 || !products.every(isLiquid)) return undefined;
  const units = sketch.profile.columns.flatMap(({ name }) => {
    const [, per = ''] = /(?:\bper |\bpro |\/ ?)(\p{L}+)\)?$/iu.exec(name) ?? [];
    if (/\bppl\b/i.test(name)) return 'L';
    return says(name, 'money') && familyOf(per) === 'L' ? (unitNamedIn(`(${per})`) ?? []) : [];
  });
  const [only, another] = unique(units);
  return another ? undefined : only;
}
