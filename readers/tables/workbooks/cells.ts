// A workbook's cells as the text that a person sees, but with dates and numbers in forms that leave no doubt.

export const NOT_CALCULATED = '#FORMULA-NOT-CALCULATED';

/** What a number format does to the meaning of a number: makes it a date, pads it with zeros, or shows thousands. */
export interface Format {
  isDate?: boolean;
  digits?: number;
  divisor?: number;
}

export interface Cell {
  text: string;
  /** A number that is neither a date nor a padded code. */
  isAmount?: boolean;
}

export function formatOf(code: string): Format {
  if (/^00+$/.test(code)) return { digits: code.length };
  // With a "k" after it, the number that is shown still means the whole.
  const [, commas] = /^[^;\p{L}]*[0#](,+)(?:\.0+)?[^;\p{L}0#?]*(?:;|$)/u.exec(code) ?? [];
  if (commas) return { divisor: 1000 ** commas.length };
  const symbols = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi, '');
  return { isDate: /[ymdhs]/i.test(symbols) && !/[#?]|(?<!s\.0*)0/i.test(symbols) };
}

function numberText(value: number, digits = 0): string {
  // A spreadsheet keeps 15 digits, so a longer identifier has lost some.
  if (Math.abs(value) >= 1e15) return value.toExponential().toUpperCase();
  if (Number.isInteger(value)) return String(value).padStart(value >= 0 ? digits : 0, '0');
  const text = Math.abs(value) < 1e-6 ? value.toFixed(20) : String(Number(value.toPrecision(15)));
  // 1.234 could be taken for a thousand and more. 1.2340 cannot.
  return /\.\d{3}$/.test(text) ? `${text}0` : text;
}

/** A time of day alone is kept as a date at the start of the calendar. */
function dateText(milliseconds: number): string {
  const date = new Date(Math.round(milliseconds / 1000) * 1000);
  if (Number.isNaN(date.getTime())) return '#DATE';
  const [day = '', time = ''] = date.toISOString().split(/[T.]/);
  if (day >= '1899' && day < '1904-01-03') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

/** The numbers that 1 January 1970 has in the two date systems. */
const [UNIX_1900, UNIX_1904] = [25_569, 24_107];

export function numberCell(value: number, { isDate, digits, divisor = 1 }: Format = {}, from1904 = false): Cell {
  if (isDate) return { text: dateText((value - (from1904 ? UNIX_1904 : UNIX_1900)) * 86_400_000) };
  return { text: numberText(value / divisor, digits), isAmount: !digits };
}

/** A spreadsheet shows the date and time as written, whatever zone follows them. */
export function isoDateCell(iso: string): Cell {
  const [, day = '1899-12-30', time = '00:00'] = /^(\d{4}-\d\d-\d\d)?T?(\d\d:[\d:.]+)?/.exec(iso) ?? [];
  return { text: /^T?\d\d/.test(iso) ? dateText(Date.parse(`${day}T${time}Z`)) : '#DATE' };
}
