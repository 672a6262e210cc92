// What a file cannot settle. Each question is a gap in the contract, and its answer fills it.
import { z } from 'zod';
import { ACTIVITIES, activityName } from '../meters/activity.ts';
import { Refusal } from '../shared/refusal.ts';
import { validated } from '../shared/validation.ts';
import { MONTH_NAMES } from '../shared/wording.ts';
import { type Contract, contractSchema, type Field, LEAVE_OUT, type Step, seriesOf } from './contract.ts';

export const questionSchema = z.object({
  id: z.string(),
  about: z.string().optional().describe('`meter`, `quantity`, `unit`, `dates`, `activity` or `rows`.'),
  text: z.string(),
  options: z.array(z.object({ value: z.string(), label: z.string() })).describe('Empty where any text will do.'),
  path: z.array(z.string()).describe("Where the answer goes in the contract. Empty if it is this file's meter."),
});
export type Question = z.infer<typeof questionSchema>;

export type Answers = Record<string, string>;
export const answersSchema = z.record(z.string(), z.string().trim().min(1).max(200));

type Tree = Record<string, unknown>;

function withValue(tree: Tree, [key = '', ...rest]: readonly string[], value: unknown): Tree {
  const inner = rest.length > 0 ? withValue((tree[key] as Tree) ?? {}, rest, value) : value;
  return Array.isArray(tree) ? (tree.with(Number(key), inner) as unknown as Tree) : { ...tree, [key]: inner };
}

export function answered(contract: Contract, questions: readonly Question[], answers: Answers): Contract {
  let filled: Tree = contract;
  for (const [id, answer] of Object.entries(answers)) {
    const question = questions.find((each) => each.id === id);
    if (!question)
      throw new Refusal(
        'invalid',
        `There is no question "${id}". Open: ${questions.map(({ id }) => id).join(', ') || 'none'}.`,
      );
    const values = question.options.map(({ value }) => value);
    if (values.length > 0 && !values.includes(answer))
      throw new Refusal('invalid', `"${answer}" is no answer to ${id}. Give one of: ${values.join(' | ')}`);
    if (question.path.length > 0) filled = withValue(filled, question.path, answer);
  }
  return validated(contractSchema, filled);
}

const options = (labels: Record<string, string>): Question['options'] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

const slugOf = (text: string): string => text.toLowerCase().replace(/[\s=]+/g, '-');

/** The doubts of a proposal that nobody has answered. */
export const openDoubts = ({ doubts = {} }: Pick<Contract, 'doubts'>): Question[] =>
  Object.entries(doubts)
    .filter(([, { answer }]) => !answer)
    .map(([id, { about, text }]) => ({
      id,
      about,
      text: `${text} Is that right?`,
      options: options({ yes: 'Yes, that is right' }),
      path: ['doubts', id, 'answer'],
    }));

const WORDS = { direction: ['consumed', 'fed-in', 'generated'], quality: ['actual', 'estimated'] };

/** A question about one of a contract's further tables. */
export const ofFurther = (question: Question, at: number, sheet: string): Question => ({
  ...question,
  id: slugOf(`${sheet} ${question.id}`),
  text: `On the sheet "${sheet}": ${question.text}`,
  path: ['further', String(at), ...question.path],
});

/** For a value that a lookup lacks. `step` is the way to the lookup in the contract. */
export function meaningQuestion(
  contract: Contract,
  step: readonly string[],
  { column, into, values }: NonNullable<Step['lookup']>,
  value: string,
): Question {
  const isActivity = seriesOf(contract).some(({ activity }) => activity === into);
  const words = Object.entries(WORDS).flatMap(([field, own]) => (contract.records[field as Field] === into ? own : []));
  const meanings = [...(isActivity ? ACTIVITIES : words), ...Object.values(values)].filter(
    (each) => each !== LEAVE_OUT,
  );
  return {
    id: slugOf(`${column} ${value}`),
    about: isActivity ? 'activity' : 'rows',
    text: `What are the rows whose "${column}" is "${value}"?`,
    options: options({
      ...Object.fromEntries(
        (meanings.length > 0 ? meanings : ['counted']).map((each) => [each, isActivity ? activityName(each) : each]),
      ),
      [LEAVE_OUT]: 'to be left out',
    }),
    path: [...step, 'lookup', 'values', value],
  };
}

export const ASK = {
  yearStarts: (example: string): Question => ({
    id: 'year-starts',
    about: 'dates',
    text: `In which month does a financial year such as ${example} start? One that is named by a single year is taken to end in it.`,
    options: MONTH_NAMES.map((label, at) => ({ value: String(at + 1), label })),
    path: ['yearStarts'],
  }),
  unitMeant: (written: string): Question => ({
    id: slugOf(`unit ${written}`),
    about: 'unit',
    text: `Which unit is "${written}", such as kWh, m3, therm or L?`,
    options: [],
    path: ['units', written],
  }),
  dateOrder: (example: string): Question => ({
    id: 'date-order',
    about: 'dates',
    text: `Does the day or the month come first in dates such as ${example}?`,
    options: options({ 'day-first': 'The day', 'month-first': 'The month' }),
    path: ['load', 'dateOrder'],
  }),
  decimalMark: (example: string): Question => ({
    id: 'decimal-mark',
    about: 'quantity',
    text: `Which is the decimal mark in numbers such as ${example}?`,
    options: options({ '.': 'A point: 1,000.5', ',': 'A comma: 1.000,5' }),
    path: ['load', 'decimalMark'],
  }),
  encoding: (example: string): Question => ({
    id: 'encoding',
    about: 'meter',
    text: `"${example}" is not in UTF-8. Which encoding is the file in?`,
    options: options({
      'windows-1252': 'Western European (Windows)',
      'windows-1250': 'Central European (Windows)',
      macintosh: 'Mac Roman',
    }),
    path: ['load', 'encoding'],
  }),
  endDates: (example: string): Question => ({
    id: 'end-dates',
    about: 'dates',
    text: `Does a bill such as ${example} cover its end date?`,
    options: options({ inclusive: 'Yes: the next starts the day after', exclusive: 'No: the next starts on that day' }),
    path: ['endDates'],
  }),
  stamps: (example: string): Question => ({
    id: 'stamps',
    about: 'dates',
    text: `Does a time such as ${example} mark the start or the end of its interval?`,
    options: options({ start: 'The start', end: 'The end' }),
    path: ['stamps'],
  }),
  timeZone: (): Question => ({
    id: 'time-zone',
    about: 'dates',
    text: "The times are in UTC. In which time zone are the site's days counted, such as Europe/London?",
    options: [],
    path: ['timeZone'],
  }),
  unit: (): Question => ({
    id: 'unit',
    about: 'unit',
    text: 'The file gives no unit. What are its quantities in, such as kWh, m3, therm or L?',
    options: [],
    path: ['records', 'unit', 'value'],
  }),
  unitOfSeries: (column: string, series: number): Question => ({
    id: slugOf(`unit of ${column}`),
    about: 'unit',
    text: `The file gives no unit for "${column}". What is it in, such as kWh, m3, therm or L?`,
    options: [],
    path: ['series', String(series), 'unit', 'value'],
  }),
  gallons: (written: string): Question => ({
    id: `gallons-${written.toLowerCase().replace(/\W/g, '')}`,
    about: 'unit',
    text: `Which gallon is "${written}"?`,
    options: options({ 'US gal': 'US, 3.785 L', 'UK gal': 'Imperial, 4.546 L' }),
    path: ['units', written],
  }),
  meter: (): Question => ({
    id: 'meter',
    about: 'meter',
    text: 'The file names no meter. Which meter are files of this layout for?',
    options: [],
    path: ['records', 'meter', 'value'],
  }),
  account: (): Question => ({
    id: 'account',
    about: 'meter',
    text: 'The file names no meter. Which account are files of this layout for? Each fuel goes to the meter with that account.',
    options: [],
    path: ['records', 'account', 'value'],
  }),
  meterOfFile: (): Question => ({
    id: 'meter',
    about: 'meter',
    text: 'The file names no meter. Which meter is this file for?',
    options: [],
    path: [],
  }),
};
