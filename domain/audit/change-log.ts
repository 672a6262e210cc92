// Who changed what, when and why. Each store gives its revisions, and the differences between them are the log.
import { z } from 'zod';
import type { Decision } from '../review/decision.ts';
import { personSchema } from '../shared/access.ts';
import { byText, unique } from '../shared/collections.ts';
import { capitalised } from '../shared/wording.ts';

export const logEntrySchema = z.object({
  at: z.string(),
  by: personSchema.nullable().describe('Null for what the installation did itself.'),
  area: z.string().describe('Such as people, meters, factors, policies or contracts.'),
  subject: z.string(),
  action: z.string(),
  before: z.string().nullable().describe('Only what differs.'),
  after: z.string().nullable(),
  reason: z.string().nullable(),
  meters: z.array(z.string()).optional().describe('Present where it bears only on these.'),
  periods: z.array(z.string()).optional().describe('Present where it bears only on these.'),
});
export type LogEntry = z.infer<typeof logEntrySchema>;

export interface Revision extends Omit<LogEntry, 'action' | 'before' | 'after'> {
  /** The subject as it is from now on. Null removes it. */
  state: unknown;
  /** What held before its first revision, where something did. */
  usual?: unknown;
  /** Tells subjects apart where their names do not. */
  key?: string;
  /** Present for an event, which stands by itself and is compared with nothing. */
  action?: string;
  /** Another line tells of it, as a site's renaming does for each of its meters. */
  told?: boolean;
}

const isEmpty = (value: unknown): boolean =>
  value === null || value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
const isPlain = (value: unknown): boolean => typeof value !== 'object';

function fieldsOf(value: unknown, path = ''): [string, string][] {
  if (isEmpty(value)) return [];
  if (isPlain(value)) return [[path, typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value)]];
  if (Array.isArray(value) && value.every(isPlain)) return [[path, value.join(', ')]];
  return Object.entries(value as object).flatMap(([key, each]) => {
    const name = Array.isArray(value) ? Number(key) + 1 : key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    return fieldsOf(each, `${path} ${name}`.trim());
  });
}

function differenceOf(before: unknown, after: unknown): [string | null, string | null] {
  const [was, is] = [new Map(fieldsOf(before)), new Map(fieldsOf(after))];
  const fields = unique([...is.keys(), ...was.keys()]).filter((field) => was.get(field) !== is.get(field));
  const side = (values: Map<string, string>): string | null =>
    values.size === 0 || fields.length === 0
      ? null
      : fields.map((field) => `${field && `${field}: `}${values.get(field) ?? 'none'}`).join('; ');
  return [side(was), side(is)];
}

/** The revisions of each subject come oldest first, and so does the log. One that changes nothing is left out. */
export function changeLog(revisions: readonly Revision[]): LogEntry[] {
  const states = new Map<string, unknown>();
  return revisions
    .flatMap(({ state, usual, key, action, told, ...entry }): LogEntry[] => {
      const id = `${entry.area}|${key ?? entry.subject}`;
      const last = action ? usual : states.has(id) ? states.get(id) : usual;
      if (!action) states.set(id, state);
      const [before, after] = differenceOf(last, state);
      if (told || (!action && before === null && after === null)) return [];
      const usualAction = isEmpty(state) ? 'removed' : isEmpty(last) ? 'added' : 'changed';
      return [{ ...entry, action: action ?? usualAction, before, after }];
    })
    .sort(byText(({ at }) => at));
}

/** What a stored command says of itself. */
export interface Asked extends Pick<LogEntry, 'at' | 'by'> {
  type: string;
  input: Record<string, unknown>;
}

/** These change no setting, or their own store gives the log more than the request could. Every other command is logged. */
export const UNLOGGED_COMMANDS = [
  ...['import', 'sync-sources', 'hand-off', 'run-close', 'rebuild', 'answer-removals'],
  ...['submit', 'return', 'approve', 'revise', 'keep', 'submit-year', 'return-year', 'approve-year'],
  ...['submit-months', 'return-months', 'approve-months', 'revise-months', 'cancel-import'],
  ...['draw-sample', 'mark-sample', 'raise-query', 'reply-to-query', 'close-query', 'import-payables'],
  ...['change-scope', 'add-factors', 'state-factor', 'set-policy', 'split-record'],
  ...['add-template', 'add-contract', 'retire-contract'],
  ...['decide', 'undo', 'withdraw-document', 'withdraw-record', 'correct-record'],
];

const AREAS: Record<string, string> = {
  claim: 'certificates',
  skip: 'documents',
  schedule: 'schedule',
  entity: 'entities',
};
const NAMING = ['name', 'entity', 'meter', 'site', 'factor', 'id', 'contract', 'claim', 'year', 'period', 'document'];

const IRREGULAR: Record<string, string> = { set: 'set', withdraw: 'withdrew', split: 'split' };
const pastOf = (verb: string): string => IRREGULAR[verb] ?? verb.replace(/e?$/, 'ed');

/** A command is named verb-noun. One that sets its subject is compared with the last, and any other is an event. */
export function revisionsAsked({ type, input, by, at }: Asked): Revision[] {
  const [verb = '', ...words] = type.split('-');
  const noun = words.join(' ') || verb;
  const area = AREAS[noun] ?? noun.replace(/s?$/, 's');
  // Where a source or a destination is reached is not for every reader of a pack.
  const { reason, settings, replace: _, ...said } = input;
  const sets = ['set', 'change', 'import', 'assign'].includes(verb) && !settings;
  const rows = Object.values(said).find((value) => Array.isArray(value) && value.some((row) => !isPlain(row)));
  return ((rows ?? [said]) as Record<string, unknown>[]).map((row) => {
    const naming = NAMING.find((name) => row[name] !== undefined) ?? '';
    const { [naming]: subject = noun, ...state } = row;
    return {
      ...{ at, by, area, subject: String(subject), state },
      key: [subject, row.period, row.year, row.site, row.from].join(),
      action: sets ? undefined : pastOf(verb),
      reason: typeof reason === 'string' ? reason : null,
      meters: typeof row.meter === 'string' ? [row.meter] : undefined,
      periods: typeof row.period === 'string' ? [row.period] : undefined,
    };
  });
}

export const answerOf = ({ choice, value }: Pick<Decision, 'choice' | 'value'>): string =>
  value ? `${choice} (${value})` : choice;

/** Such as "Changed check-rise, from 20 to 90." */
export function entrySentence({ area, action, subject, before, after }: LogEntry): string {
  // A decision's subject is its question, which is a sentence already.
  if (area === 'decisions' && (after ?? before)) return `${subject} ${capitalised(action)}: ${after ?? before}.`;
  const how = before && after ? `, from ${before} to ${after}` : after ? ` (${after})` : '';
  return `${capitalised(action)} ${subject}${how}.`;
}
