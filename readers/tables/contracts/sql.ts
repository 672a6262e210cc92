// The SQL that every contract shares: quoting, and how text becomes numbers, dates and times.

import { type DateOrder, JOINT_PATTERN, TIME_PATTERN } from '../../dates.ts';
import { type DecimalMark, GROUPED } from '../../numbers.ts';
import { MONTHS } from '../../vocabulary/documents.ts';

export const named = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const literal = (text: string | undefined): string =>
  text === undefined ? 'null::varchar' : `'${text.replaceAll("'", "''")}'`;

/** A number with its unit after it. DuckDB is given the same pattern. */
export const MEASURE = /^([-+]?[\d.,' ]*\d)\s*([^\d\s.,].*)?$/;

export interface Forms {
  dateOrder: DateOrder;
  decimalMark: DecimalMark;
}

/** They read what `parseAmount`, `parseDayOfStamp` and `parseMonth` read, and a test holds them to it. */
export function macrosFor({ dateOrder, decimalMark }: Forms): string {
  const time = literal(`(?i)${TIME_PATTERN}`);
  const digits = GROUPED[decimalMark].source.slice(1, -1);
  const order = dateOrder === 'day-first' ? '%d %m' : '%m %d';
  const inEnglish = MONTHS.reduce(
    (sql, [name, ...others]) => String.raw`regexp_replace(${sql}, '\b(${others.join('|')})\b', '${name}')`,
    'strip_accents(t)',
  );
  return String.raw`create macro signed(t) as
  regexp_replace(trim(translate(t, '’−–' || chr(160) || chr(8239) || '$€£', '''--  ')), '^(?:- ?(.+)|(.+)-|\((.+)\))$', '-\1\2\3');
create macro as_number(t) as case
  when regexp_full_match(t, '-?\d{1,15}([${decimalMark}]\d+)?') then try_cast(replace(t, ',', '.') as decimal(30, 12))
  when regexp_full_match(signed(t), '-?\d{1,15}([${decimalMark}]\d{1,20})?[eE][-+]?\d\d?') then case
    when not contains(t, '+') or regexp_full_match(signed(t), '-?\d+([.,]\d)?e\+\d+')
      or length(regexp_extract(t, '[.,](\d+)', 1)) >= try_cast(regexp_extract(t, '\+(\d+)', 1) as integer)
    then try_cast(replace(signed(t), ',', '.') as decimal(30, 12)) end
  when regexp_matches(t, '\d') and regexp_full_match(signed(t), ${literal(`[-+]?${digits}`)})
  then try_cast(replace(regexp_replace(signed(t), '[^-\d${decimalMark}]', '', 'g'), ',', '.') as decimal(30, 12)) end;
create macro as_measure(t) as as_number(regexp_extract(t, ${literal(MEASURE.source)}, 1));
create macro unit_after(t) as nullif(regexp_extract(t, ${literal(MEASURE.source)}, 2), '');
create macro english(t) as case when regexp_matches(t, '\pL{3}') then ${inEnglish} else t end;
create macro date_words(t) as trim(regexp_replace(regexp_replace(regexp_replace(regexp_replace(regexp_replace(
  english(lower(regexp_replace(t, ${time}, ''))), '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +', ''),
  '(\d)(st|nd|rd|th)\b', '\1'), '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*', ' \1 '),
  '[-/.,'' ]+', ' ', 'g'), '^ ?(\d{4})(\d\d)(\d\d)$', '\1 \2 \3'));
create macro as_date(t) as case
  when regexp_matches(t, '^\d{4}-\d\d-\d\d($|[T ]\d)') then try_cast(left(t, 10) as date)
  when regexp_matches(t, '^(\D+ )?\d\d?\. ?\d\d?\. ?\d\d') then try_strptime(date_words(t), ['%d %m %y', '%d %m %Y'])::date
  when regexp_matches(date_words(t), '^\d{4} \d\d? \d\d?$') then try_strptime(date_words(t), '%Y %m %d')::date
  when regexp_matches(date_words(t), ' \d{4}$') then try_strptime(date_words(t), ['${order} %Y', '%d %b %Y', '%b %d %Y'])::date
  when regexp_matches(date_words(t), ' \d\d$') then try_strptime(date_words(t), ['${order} %y', '%d %b %y', '%b %d %y'])::date end;
create macro as_month(t) as (case
  when regexp_full_match(t, '\d{6}') then try_strptime(t, '%Y%m')
  when regexp_matches(t, '\d{4}') then try_strptime(date_words(t), ['%b %Y', '%Y %b', '%Y %m', '%m %Y', '%Y %m 01'])
  else try_strptime(date_words(t), '%b %y') end)::date;
create macro time_part(t, n) as upper(regexp_extract(t, ${time}, n));
create macro as_time(t) as case
  when regexp_full_match(t, '\d\d:\d\d(:\d\d)?') then t
  when regexp_matches(t, ${time}) then
    lpad((case time_part(t, 4) when '' then time_part(t, 1)::int when 'PM' then time_part(t, 1)::int % 12 + 12
      else time_part(t, 1)::int % 12 end)::varchar, 2, '0') || ':' || time_part(t, 2) || ':' || lpad(time_part(t, 3), 2, '0')
    || regexp_replace(time_part(t, 5), '^(Z|UTC|GMT)$', '+00:00') end;
create macro as_timestamp(t) as as_date(t)::varchar || coalesce(' ' || as_time(t), '');
create macro period_end(t, n) as as_timestamp(regexp_split_to_array(replace(t, chr(160), ' '), ${literal(`(?i)${JOINT_PATTERN}`)})[n]);
create macro as_period(t) as period_end(t, 1) || '/' || period_end(t, 2);`;
}
