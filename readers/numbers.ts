import { type Decimal, decimal } from '../domain/decimal.ts';

export type DecimalMark = '.' | ',';

const GROUPED = {
  '.': /^(\d+|[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})?(\.\d*)?$/,
  ',': /^(\d+|[1-9]\d{0,2}([. ']\d{3})+)?(,\d*)?$/,
};
const PLAIN_WHOLE = /^(0|[1-9]\d{0,14})$/;

/** The number that the text means under this decimal mark, or null. Accountants' negatives are understood. */
export function parseNumber(written: string, mark: DecimalMark): Decimal | null {
  if (PLAIN_WHOLE.test(written)) return written;
  const text = written.replace(/\s/g, ' ').replace(/’/g, "'").replace(/[−–]/g, '-').trim();
  const negative = /^(?:- ?(.+)|(.+)-|\((.+)\))$/.exec(text);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3] ?? '') : text.replace(/^\+/, '');
  if (digits.length > 40 || !/\d/.test(digits) || !GROUPED[mark].test(digits)) return null;
  const [whole = '', fraction = ''] = digits.split(mark).map((part) => part.replace(/\D/g, ''));
  return whole.length > 15 ? null : decimal(`${negative ? '-' : ''}0${whole}.${fraction}0`);
}
