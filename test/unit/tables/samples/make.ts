// Made-up exports in the layouts that utilities and fuel cards use. Each sample is
// [file, what it adds up to, the days it covers, the answers to what the file cannot settle].
export const text = (...rows) => `${rows.flat(2).join('\r\n')}\r\n`;

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** Minutes after the start of 14 September 2026, written to a pattern such as "DD.MM.YYYY HH:mm". */
export function at(minutes, pattern) {
  const date = new Date(Date.UTC(2026, 8, 14, 0, minutes));
  const [YYYY, MM, DD, HH, mm] = date.toISOString().split(/\D/);
  const parts = { YYYY, MMM: MONTHS[MM - 1], MM, DD, HH, mm, h: HH % 12 || 12, A: HH < 12 ? 'AM' : 'PM' };
  return pattern.replace(/YYYY|MMM|MM|DD|HH|mm|h|A/g, (part) => parts[part]);
}

/** A row for each interval of a day, or of 14 and 15 September. `make` is given its start in minutes. */
export const oneDay = (step, make) => Array.from({ length: 1440 / step }, (_, n) => make(n * step, n));
export const twoDays = (step, make) => [
  ...oneDay(step, make),
  ...oneDay(step, (minutes, n) => make(minutes + 1440, n)),
];

/** A date and a time for the end of an interval, with midnight as 24:00 of the day before. */
export const ending = (minutes, date, separator) =>
  `${at(minutes - 1, date)}${separator}${minutes % 1440 ? at(minutes, 'HH:mm') : '24:00'}`;

export const BOTH = '2026-09-14..2026-09-15';
