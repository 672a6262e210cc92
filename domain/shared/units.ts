import { z } from 'zod';
import { type Decimal, divide, times } from './decimal.ts';

export const unitSchema = z.enum(['kWh', 'L', 'm3', 'kg']);
export type Unit = z.infer<typeof unitSchema>;

/** A normalised quantity with the rule that led to it from what was written. */
export interface Measure {
  quantity: Decimal;
  unit: Unit;
  rule: string;
}

/** One written unit is `multiply` ÷ `divide` of the normalised one. */
export interface Conversion {
  name: string;
  unit: Unit;
  multiply: Decimal;
  divide: Decimal;
}

// The Btu is the International Table's, exactly 1,055.05585262 J. A therm is 100,000 of them.
const TABLE: [name: string, unit: Unit, multiply: Decimal, divide: Decimal, spellings: string][] = [
  ['kWh', 'kWh', '1', '1', 'kilowatthour kwhr'],
  ['Wh', 'kWh', '0.001', '1', 'watthour'],
  ['MWh', 'kWh', '1000', '1', 'megawatthour'],
  ['GWh', 'kWh', '1000000', '1', 'gigawatthour'],
  ['J', 'kWh', '1', '3600000', 'joule'],
  ['kJ', 'kWh', '1', '3600', 'kilojoule'],
  ['MJ', 'kWh', '1', '3.6', 'megajoule'],
  ['GJ', 'kWh', '1000', '3.6', 'gigajoule'],
  ['TJ', 'kWh', '1000000', '3.6', 'terajoule'],
  ['Btu', 'kWh', '0.00105505585262', '3.6', ''],
  ['kBtu', 'kWh', '1.05505585262', '3.6', ''],
  ['therm', 'kWh', '105.505585262', '3.6', 'thm'],
  ['MMBtu', 'kWh', '1055.05585262', '3.6', 'dth dekatherm decatherm'],
  ['ton-hour', 'kWh', '12.66067023144', '3.6', 'tonhr'],
  ['L', 'L', '1', '1', 'litre liter litro litri ltr lt'],
  ['hL', 'L', '100', '1', 'hectolitre hectoliter'],
  ['kL', 'L', '1000', '1', 'kilolitre kiloliter'],
  ['US gal', 'L', '3.785411784', '1', 'usgallon galus gallonsus gallonus'],
  ['UK gal', 'L', '4.54609', '1', 'ukgallon impgal imperialgallon galuk gallonsuk gallonuk'],
  ['m3', 'm3', '1', '1', 'cubicmetre cubicmeter cum sm3 scm'],
  // A normal cubic metre is measured at 0 °C, and factors are for gas at 15 °C: 288.15 K ÷ 273.15 K.
  ['Nm3', 'm3', '1.054914882', '1', 'normalcubicmetre normalcubicmeter'],
  ['ft3', 'm3', '0.028316846592', '1', 'cf scf cubicfeet cubicfoot cuft'],
  ['CCF', 'm3', '2.8316846592', '1', 'hcf'],
  ['Mcf', 'm3', '28.316846592', '1', 'kcf'],
  ['million ft3', 'm3', '28316.846592', '1', 'mmcf'],
  ['thousand m3', 'm3', '1000', '1', ''],
  ['kg', 'kg', '1', '1', 'kilogram kilo'],
  ['g', 'kg', '0.001', '1', 'gram'],
  ['t', 'kg', '1000', '1', 'tonne metricton'],
  ['lb', 'kg', '0.45359237', '1', 'pound'],
  ['klb', 'kg', '453.59237', '1', ''],
  ['million lb', 'kg', '453592.37', '1', ''],
  ['short ton', 'kg', '907.18474', '1', ''],
];

// A bare "gallon" or "ton" has two sizes, and "ml" is a billionth of "ML", so they are asked about instead.
const spelling = (written: string): string =>
  written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.()^·_-]/g, '');

const CONVERSIONS = new Map<string, Conversion>(
  TABLE.flatMap(([name, unit, multiply, divide, spellings]) =>
    [spelling(name), ...spellings.split(' ').filter(Boolean)]
      .flatMap((word) => (word.length > 1 ? [word, `${word}s`] : [word]))
      .map((word): [string, Conversion] => [word, { name, unit, multiply, divide }])
      .concat([[name, { name, unit, multiply, divide }]]),
  ),
);

export const conversionOf = (written: string): Conversion | undefined =>
  CONVERSIONS.get(written) ?? CONVERSIONS.get(spelling(written));

export const unitNames = (units: readonly Unit[]): string[] =>
  TABLE.filter(([, unit]) => units.includes(unit)).map(([name]) => name);

function convert(quantity: Decimal, { name, unit, multiply, divide: divisor }: Conversion): Measure {
  if (name === unit) return { quantity, unit, rule: `${unit} as written` };
  const product = times(quantity, multiply);
  const steps = `${multiply === '1' ? '' : ` × ${multiply}`}${divisor === '1' ? '' : ` ÷ ${divisor}`}`;
  return { quantity: divisor === '1' ? product : divide(product, divisor), unit, rule: `${name}${steps} = ${unit}` };
}

/** Null when the unit is not known. Gas volume becomes energy only by a heat content (MJ per m3) that the source states. */
export function normalise(quantity: Decimal, written: string, heatContent?: Decimal): Measure | null {
  const conversion = conversionOf(written);
  if (!conversion) return null;
  if (!heatContent || conversion.unit !== 'm3') return convert(quantity, conversion);
  // The heat content may be for either size of cubic metre.
  if (conversion.name === 'Nm3') return null;
  const volume = conversion.name === 'm3' ? '' : ` × ${conversion.multiply}`;
  return {
    quantity: divide(times(times(quantity, conversion.multiply), heatContent), '3.6'),
    unit: 'kWh',
    rule: `${conversion.name}${volume} × ${heatContent} MJ/m3 ÷ 3.6 = kWh`,
  };
}

const GAS_ONLY = /ft3|CCF|Mcf|Nm3/;

/**
 * The measure in one of a supply's units, or null if it is of another kind. Litres and cubic metres interchange, unless
 * one would be liquid and the other gas.
 */
export function fitTo(
  measure: Measure,
  { units: allowed, changesState }: { units: readonly Unit[]; changesState?: boolean },
): Measure | null {
  if (allowed.includes(measure.unit)) return measure;
  if (changesState || GAS_ONLY.test(measure.rule)) return null;
  const step = (unit: Unit, by: Decimal): Measure => ({
    quantity: times(measure.quantity, by),
    unit,
    rule: `${measure.rule}; ${measure.unit} × ${by} = ${unit}`,
  });
  if (measure.unit === 'm3' && allowed.includes('L')) return step('L', '1000');
  if (measure.unit === 'L' && allowed.includes('m3')) return step('m3', '0.001');
  return null;
}

/** Why this cannot be a heat content in MJ per m3, or null if it can. */
export const heatContentFault = (value: Decimal): string | null =>
  Number(value) >= 15 && Number(value) <= 130
    ? null
    : `${value} is not a heat content in MJ per m3, which is about 38 for natural gas`;
