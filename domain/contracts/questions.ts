// What a file cannot settle. Each question is a gap in the contract, and its answer fills it.
import { z } from 'zod';
import { Refusal } from '../shared/refusal.ts';
import { validated } from '../shared/validation.ts';
import { type Contract, contractSchema } from './contract.ts';

export const questionSchema = z.object({
  id: z.string(),
  text: z.string(),
  options: z.array(z.object({ value: z.string(), label: z.string() })).describe('Empty where any text will do.'),
  path: z.array(z.string()).describe("Where the answer goes in the contract. Empty if it is this file's meter."),
});
export type Question = z.infer<typeof questionSchema>;

export type Answers = Record<string, string>;
export const answersSchema = z.record(z.string(), z.string().trim().min(1).max(200));

type Tree = Record<string, unknown>;

function withValue(tree: Tree, [key = '', ...rest]: readonly string[], value: unknown): Tree {
  return { ...tree, [key]: rest.length > 0 ? withValue((tree[key] as Tree) ?? {}, rest, value) : value };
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

export const ASK = {
  dateOrder: (example: string): Question => ({
    id: 'date-order',
    text: `Does the day or the month come first in dates such as ${example}?`,
    options: options({ 'day-first': 'The day', 'month-first': 'The month' }),
    path: ['load', 'dateOrder'],
  }),
  decimalMark: (example: string): Question => ({
    id: 'decimal-mark',
    text: `Which is the decimal mark in numbers such as ${example}?`,
    options: options({ '.': 'A point: 1,000.5', ',': 'A comma: 1.000,5' }),
    path: ['load', 'decimalMark'],
  }),
  encoding: (example: string): Question => ({
    id: 'encoding',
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
    text: `Does a bill such as ${example} cover its end date?`,
    options: options({ inclusive: 'Yes: the next starts the day after', exclusive: 'No: the next starts on that day' }),
    path: ['endDates'],
  }),
  stamps: (example: string): Question => ({
    id: 'stamps',
    text: `Does a time such as ${example} mark the start or the end of its interval?`,
    options: options({ start: 'The start', end: 'The end' }),
    path: ['stamps'],
  }),
  timeZone: (): Question => ({
    id: 'time-zone',
    text: "The times are in UTC. In which time zone are the site's days counted, such as Europe/London?",
    options: [],
    path: ['timeZone'],
  }),
  unit: (): Question => ({
    id: 'unit',
    text: 'The file gives no unit. What are its quantities in, such as kWh, m3, therm or L?',
    options: [],
    path: ['records', 'unit', 'value'],
  }),
  gallons: (written: string): Question => ({
    id: `gallons-${written.toLowerCase().replace(/\W/g, '')}`,
    text: `Which gallon is "${written}"?`,
    options: options({ 'US gal': 'US, 3.785 L', 'UK gal': 'Imperial, 4.546 L' }),
    path: ['units', written],
  }),
  meter: (): Question => ({
    id: 'meter',
    text: 'The file names no meter. Which meter are files of this layout for?',
    options: [],
    path: ['records', 'meter', 'value'],
  }),
  account: (): Question => ({
    id: 'account',
    text: 'The file names no meter. Which account are files of this layout for? Each fuel goes to the meter with that account.',
    options: [],
    path: ['records', 'account', 'value'],
  }),
  meterOfFile: (): Question => ({
    id: 'meter',
    text: 'The file names no meter. Which meter is this file for?',
    options: [],
    path: [],
  }),
};
