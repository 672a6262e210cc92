import { type Decimal, decimal } from '../domain/shared/decimal.ts';

export type DecimalMark = '.' | ',';

/** DuckDB is given the same patterns. */
export const GROUPED = {
  '.': /^(\d+|[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})?(\.\d*)?$/,
  ',': /^(\d+|[1-9]\d{0,2}([. ']\d{3})+)?(,\d*)?$/,
};
const PLAIN_WHOLE = /^(0|[1-9]\d{0,14})$/;
const PLAIN_FRACTION = /^(0|[1-9]\d{0,14})\.(\d\d?|\d{4,20})$/;

/** The number that the text means under this decimal mark, or null. Accountants' negatives are understood. */
export function parseNumber(written: string, mark: DecimalMark): Decimal | null {
  if (PLAIN_WHOLE.test(written)) return written;
  if (PLAIN_FRACTION.test(written)) return mark === '.' ? written.replace(/\.?0+$/, '') : null;
  const text = written.replace(/\s/g, ' ').replace(/’/g, "'").replace(/[−–]/g, '-').trim();
  const negative = /^(?:- ?(.+)|(.+)-|\((.+)\))$/.exec(text);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3] ?? '') : text.replace(/^\+/, '');
  if (digits.length > 40 || !/\d/.test(digits) || !GROUPED[mark].test(digits)) return null;
  const [whole = '', fraction = ''] = digits.split(mark).map((part) => part.replace(/\D/g, ''));
  return whole.length > 15 ? null : decimal(`${negative ? '-' : ''}0${whole}.${fraction}0`);
}

/** As `parseNumber`, for exports: their numbers may carry a currency sign, or an exponent where they are tiny. */
export function parseAmount(written: string, mark: DecimalMark): Decimal | null {
  const [, digits = '', exponent] = /^(.*?)(e-\d\d?)?$/is.exec(written.replace(/[$€£]/g, '')) ?? [];
  const value = parseNumber(digits, mark);
  return value && exponent ? decimal(value + exponent) : value;
}
