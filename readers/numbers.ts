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
  if (PLAIN_FRACTION.test(written))
    return mark === ',' ? null : written.endsWith('0') ? written.replace(/\.?0+$/, '') : written;
  const text = written.replace(/\s/g, ' ').replace(/’/g, "'").replace(/[−–]/g, '-').trim();
  const negative = /^(?:- ?(.+)|(.+)-|\((.+)\))$/.exec(text);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3] ?? '') : text.replace(/^\+/, '');
  if (digits.length > 40 || !/\d/.test(digits) || !GROUPED[mark].test(digits)) return null;
  const [whole = '', fraction = ''] = digits.split(mark).map((part) => part.replace(/\D/g, ''));
  return whole.length > 15 ? null : decimal(`${negative ? '-' : ''}0${whole}.${fraction}0`);
}

/**
 * As `parseNumber`, and in exponent form where no digit was lost. A spreadsheet rounds 11,943 to 1.19E+04, so with a
 * plus sign the digits must reach the units. Programs write round numbers exactly, as 1.2E7 or 1e+05.
 */
export function parseFigure(written: string, mark: DecimalMark): Decimal | null {
  const plain = parseNumber(written, mark);
  if (plain !== null || !/e/i.test(written)) return plain;
  const [, whole, point = mark, fraction = '', e, exponent = ''] =
    /^(-?\d{1,15})(?:([.,])(\d{1,20}))?(e)([+-]?\d\d?)$/i.exec(written.trim()) ?? [];
  if (!whole || point !== mark) return null;
  const isRound = e === 'e' && fraction.length <= 1;
  if (exponent.startsWith('+') && fraction.length < Number(exponent) && !isRound) return null;
  const value = decimal(`${whole}.${fraction}e${exponent}`);
  return /\d{16}/.test(value.split('.')[0] ?? '') ? null : value;
}

/** As `parseFigure`, for exports, whose numbers may carry a currency sign. */
export const parseAmount = (written: string, mark: DecimalMark): Decimal | null =>
  parseFigure(written.replace(/[$€£]/g, ''), mark);
