// Years, halves, quarters and months as people name them: 2025, FY25, 2024/25, Q1 2025, "Jan 2025 kWh".
import { addDays, addMonths, type Span, spanOf } from '../../../domain/shared/days.ts';
import { monthNumber, parseDay } from '../../dates.ts';

export interface SpanName {
  /** The year in which it ends. */
  year?: number;
  financial?: boolean;
  month?: number;
  /** The first quarter is part 1 of 4. */
  part?: [number: number, of: number];
  /** The words that name no time. */
  rest: string;
}

/** A year in a title. DuckDB is given the same pattern. */
export const YEAR_PATTERN = String.raw`\b(?:FY ?)?(?:19|20)\d\d(?:[/-](?:20)?\d\d)?\b|\bFY ?\d\d\b`;

const YEARS = /\b(?:fy ?)?((?:19|20)?\d\d) ?[/–-] ?((?:19|20)?\d\d)\b/;
const fullYear = (year = ''): number => Number(year) + (year.length === 2 ? 2000 : 0);

/** A month that is named by its last day, or by its first and last. */
function monthEndingOn(written: string): SpanName | undefined {
  const text = written.replace(/^(\d{4}-\d\d)-01 (?=\1)/, '');
  const days = [parseDay(text, 'day-first'), parseDay(text, 'month-first')];
  const day = days.find((each) => each && addDays(each, 1).endsWith('-01'));
  return day ? { year: Number(day.slice(0, 4)), month: Number(day.slice(5, 7)), rest: '' } : undefined;
}

export function spanNameIn(text: string): SpanName {
  const ending = monthEndingOn(text);
  if (ending) return ending;
  const name: SpanName = {
    rest: text
      .toLowerCase()
      .replaceAll('_', ' ')
      .replace(/(\d)([qh]\d)\b/, '$1 $2'),
  };
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(name.rest);
    if (match) name.rest = name.rest.replace(pattern, ' ');
    return match;
  };
  const part = take(
    /\b(?:(?:q|qtr|quarter|quartal|kwartaal|trimestre) ?([1-4])|h([12])|([1-4])(?:st|nd|rd|th)? ?(?:q|qtr|quarter))\b/,
  );
  if (part) name.part = [Number(part[1] ?? part[2] ?? part[3]), part[2] ? 2 : 4];
  const month = name.rest.match(/\p{L}{3,}/gu)?.find(monthNumber);
  if (month) [name.month, name.rest] = [monthNumber(month), name.rest.replace(month, ' ')];

  const [, first, second] = YEARS.exec(name.rest) ?? [];
  const financial =
    first && fullYear(second) === fullYear(first) + 1 ? take(YEARS)?.[2] : take(/\bfy ?'?(\d{4}|\d\d)\b/)?.[1];
  const year =
    financial ?? take(/\b(?:cy ?)?((?:19|20)\d\d)\b/)?.[1] ?? (part || month ? take(/\b(\d\d)\b/)?.[1] : undefined);
  if (year) [name.year, name.financial] = [fullYear(year), Boolean(financial)];
  return { ...name, rest: name.rest.replace(/[^\p{L}\p{N}$€£%]+/gu, ' ').trim() };
}

export const namesTime = ({ year, month, part }: SpanName): boolean => Boolean(year ?? month ?? part);

/** `yearStarts` is the first month of a financial year. */
export function spanOfName(
  { year, financial, month, part: [part, of] = [1, 1] }: SpanName,
  yearStarts: number,
): Span | null {
  if (!year) return null;
  const opens = financial ? yearStarts : 1;
  const [skipped, length] = month ? [(month - opens + 12) % 12, 1] : [((part - 1) * 12) / of, 12 / of];
  const first = addMonths(`${year}-01`, (opens === 1 ? 0 : opens - 13) + skipped);
  return { start: spanOf(first).start, end: spanOf(addMonths(first, length - 1)).end };
}
