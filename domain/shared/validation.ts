// Input is checked against a schema, and what is wrong with it is said in words. Programs get the paths as details.
import type { ZodType, z } from 'zod';
import { Refusal } from './refusal.ts';
import { capitalised, counted, figure } from './wording.ts';

const MOST_ISSUES = 20;

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of named fields',
  record: 'a set of named fields',
};
const FORMATS: Record<string, string> = {
  email: 'an email address',
  url: 'a web address',
  date: 'a date such as 2026-09-30',
};

function limitWords(side: 'least' | 'most', origin: string, limit: number | bigint, inclusive = true): string {
  if (origin !== 'string' && origin !== 'array') {
    const relation = inclusive ? `at ${side}` : side === 'least' ? 'above' : 'below';
    return `must be ${relation} ${figure(String(limit), 9)}`;
  }
  if (side === 'least' && Number(limit) === 1) return 'must not be empty';
  return `must have at ${side} ${counted(Number(limit), origin === 'string' ? 'character' : 'item')}`;
}

/** For a rule that has no words of its own. Each follows the field's name. */
function predicateOf(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return limitWords('least', issue.origin, issue.minimum, issue.inclusive);
    case 'too_big':
      return limitWords('most', issue.origin, issue.maximum, issue.inclusive);
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'invalid_format':
      return FORMATS[issue.format] ? `must be ${FORMATS[issue.format]}` : 'is not in the expected form';
    case 'unrecognized_keys':
      return `has no field called ${issue.keys.map((key) => `"${key}"`).join(' or ')}`;
    case 'invalid_union':
      return Array.isArray(issue.options)
        ? `must be one of ${issue.options.join(', ')}`
        : 'is not in the expected form';
    default:
      return undefined;
  }
}

/** Fields whose names do not read as the subject of a sentence. */
const FIELD_NAMES: Record<string, string> = {
  from: '"from"',
  to: '"to"',
  into: '"into"',
  kgCo2e: 'kg CO2e',
  url: 'URL',
};
/** These only hold the fields that a person fills in. */
const WRAPPERS = ['settings', 'correction', 'contract', 'template'];

const fieldName = (key: string): string =>
  FIELD_NAMES[key] ?? key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll('_', ' ');

/** Outermost first, such as "record 2" and "quantity". The only entry of a list has no number. */
function placesOf(path: readonly PropertyKey[], input: unknown): string[] {
  const places: string[] = [];
  let value = input;
  for (const [depth, key] of path.entries()) {
    const isLast = depth === path.length - 1;
    if (typeof key === 'number') {
      const entry = (places.pop() ?? 'items').replace(/ies$/, 'y').replace(/(?<=as)es$|s$/, '');
      if (Array.isArray(value) && value.length > 1) places.push(`${entry} ${key + 1}`);
      else if (isLast) places.push(`the ${entry}`);
    } else if (isLast || !WRAPPERS.includes(String(key))) places.push(fieldName(String(key)));
    value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
  }
  return places;
}

const STARTS_WITH_VERB = /^(must|is|are|has|have|needs|cannot|can|may|does|should|takes|names)\b/;

function sentenceOf({ path, message }: z.core.$ZodIssue, input: unknown): string {
  const places = placesOf(path, input);
  const [field, within] = [places.pop(), places.length > 0 ? ` (in ${places.join(', ')})` : ''];
  const text = STARTS_WITH_VERB.test(message)
    ? `${field ?? 'what was given'}${within} ${message}`
    : field && !field.startsWith('the ')
      ? `${field}${within}: ${message}`
      : message;
  return capitalised(/[.?]$/.test(text) ? text : `${text}.`);
}

export function validated<T>(schema: ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { error: predicateOf });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MOST_ISSUES);
  throw new Refusal('invalid', [...new Set(issues.map((issue) => sentenceOf(issue, value)))].join(' '), {
    issues: issues.map(({ path, message }) => ({ path: path.join('.'), message })),
  });
}
