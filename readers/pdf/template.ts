// Reads a bill by the phrases of a template. Whatever does not fit exactly holds the bill.
import { addDays, type Day, lengthOf } from '../../domain/days.ts';
import { type SourceRecord, sourceRecord, spanFault } from '../../domain/record.ts';
import { PLACEHOLDER, type Template, type TemplateField } from '../../domain/template.ts';
import { parseDay } from '../dates.ts';
import { parseNumber } from '../numbers.ts';
import { quoted } from '../reader.ts';
import type { Page } from './pages.ts';

/** The document is of this layout, but not as the template expects. */
export class Misfit extends Error {}

const MONTH = '[A-Za-z]{3,9}\\.?';
const DATE = `\\d{1,4}[-/.]\\d\\d?[-/.]\\d{2,4}|\\d\\d?[- ]${MONTH}(?:[- ]\\d{4}|-\\d\\d)?|${MONTH} \\d\\d?(?:, ?\\d{4})?`;
const CODE = '[\\w][\\w/-]{0,60}';
const PATTERNS: Record<TemplateField, string> = {
  meter: CODE,
  account: CODE,
  invoice: CODE,
  issued: DATE,
  start: DATE,
  end: DATE,
  days: '\\d{1,4}',
  quantity: "[-−(]?\\d(?:[\\d.,']{0,24}\\d)?[-)]?",
  unit: '[A-Za-z][A-Za-z³3]{0,9}',
};

const literal = (words: string): string => words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, ' ?');

export const mentions = (pages: readonly Page[], words: string): boolean =>
  pages.some(({ text }) => new RegExp(literal(words), 'i').test(text));

interface Found {
  value: string;
  page: number;
  text: string;
}

function findAll(template: Template, pages: readonly Page[]): Partial<Record<TemplateField, Found>> {
  const found: Partial<Record<TemplateField, Found>> = {};
  for (const phrase of template.find) {
    const parts = phrase.split(PLACEHOLDER);
    const fields = parts.filter((_, index) => index % 2 === 1) as TemplateField[];
    const source = parts
      .map((part, index) => (index % 2 === 1 ? `(${PATTERNS[part as TemplateField]})(?!\\d)` : literal(part)))
      .join('');
    const matches = pages.flatMap((page) =>
      [...page.text.matchAll(new RegExp(`(?<!\\p{L})${source}`, 'gu'))].map((match) => ({ match, page })),
    );
    if (matches.length === 0) throw new Misfit(`The words ${quoted(phrase)} were not found.`);
    for (const { match, page } of matches) {
      for (const [index, field] of fields.entries()) {
        const value = match[index + 1] ?? '';
        found[field] ??= { value, page: page.number, text: match[0] };
        const first = found[field].value;
        if (first !== value)
          throw new Misfit(
            `Page ${page.number} gives the ${field} as ${quoted(value)}, but it was also given as ${quoted(first)}.`,
          );
        // "5 500" must not be read as 5.
        const rest = page.text.slice(match.index + match[0].length);
        if (field === 'quantity' && match[0].endsWith(value) && /^ (\d{3}|CR)\b/.test(rest)) {
          throw new Misfit(
            `Page ${page.number}: it is not clear where the quantity ${quoted(value + rest.slice(0, 4))} ends.`,
          );
        }
      }
    }
  }
  return found;
}

/** A date printed without its year is the latest such day that is not after `latest`. */
function dayOf({ value, page }: Found, template: Template, latest?: Day): Day {
  const years = latest ? [0, 1].map((back) => Number(latest.slice(0, 4)) - back) : [];
  const guessed = years
    .map((year) => parseDay(`${value} ${year}`, template.dateOrder))
    .find((day) => day && latest && day <= latest);
  const day = parseDay(value, template.dateOrder) ?? guessed;
  if (!day) throw new Misfit(`Page ${page}: cannot read ${quoted(value)} as a date${latest ? '' : ' with a year'}.`);
  return day;
}

export function readByTemplate(template: Template, pages: readonly Page[]): SourceRecord {
  const stop = template.holdWhen.find((words) => mentions(pages, words));
  if (stop) throw new Misfit(`It says ${quoted(stop)}.`);
  const found = findAll(template, pages);
  const [first, written] = [found.start as Found, found.quantity as Found];

  const issued = found.issued && dayOf(found.issued, template);
  const last = dayOf(found.end ?? first, template, issued);
  const printed = { start: dayOf(first, template, last), end: last };
  const span = { ...printed, end: found.end && template.endDate === 'next-reading' ? addDays(last, -1) : last };
  const fault = spanFault(span);
  if (fault) throw new Misfit(`Page ${first.page}: ${fault}.`);
  if (found.days && Number(found.days.value) !== lengthOf(span)) {
    throw new Misfit(`Page ${found.days.page} says ${found.days.value} days, but the dates make ${lengthOf(span)}.`);
  }
  const quantity = parseNumber(written.value, template.decimalMark);
  if (quantity === null) throw new Misfit(`Page ${written.page}: cannot read ${quoted(written.value)} as a quantity.`);

  return sourceRecord({
    meter: found.meter?.value,
    activity: template.activity,
    direction: 'consumed',
    basis: 'bill',
    ...span,
    printed: span.end === printed.end ? undefined : printed,
    original: { quantity, unit: found.unit?.value ?? template.unit ?? '' },
    quality: template.estimatedWhen.some((words) => mentions(pages, words)) ? 'estimated' : 'actual',
    supplier: template.supplier,
    account: found.account?.value,
    invoice: found.invoice?.value,
    place: { page: written.page, text: written.text },
  });
}
