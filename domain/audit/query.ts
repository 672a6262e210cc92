// An auditor's question about a figure or a record, its answers, and how it ended. A query changes no figure.
import { z } from 'zod';
import { personSchema, type User } from '../shared/access.ts';
import { Refusal } from '../shared/refusal.ts';

export const outcomeSchema = z.enum(['resolved', 'finding']);

export const stepSchema = z.object({
  type: z.enum(['answer', 'follow-up', ...outcomeSchema.options]),
  text: z.string(),
  kgCo2e: z.string().optional().describe("A finding's misstatement. An overstatement is positive."),
  by: personSchema,
  at: z.string(),
});
export type QueryStep = z.infer<typeof stepSchema>;

export const querySchema = z.object({
  id: z.number(),
  subject: z.string().describe('The month, quarter or year.'),
  periods: z.array(z.string()).describe('The months that it is about.'),
  about: z.string(),
  meter: z.string().optional(),
  record: z.number().optional(),
  text: z.string(),
  by: personSchema,
  at: z.string(),
  steps: z.array(stepSchema),
  status: z.enum(['open', 'answered', ...outcomeSchema.options]).describe('The last two are closed.'),
});
export type AuditQuery = z.infer<typeof querySchema>;
export type Raised = Omit<AuditQuery, 'id' | 'steps' | 'status'>;

const AFTER = { answer: 'answered', 'follow-up': 'open', resolved: 'resolved', finding: 'finding' } as const;

export const STATUS_NAMES: Record<AuditQuery['status'], string> = {
  open: 'Waits for an answer',
  answered: 'Answered',
  resolved: 'Closed: resolved',
  finding: 'Closed: finding',
};

export const queryOf = (id: number, raised: Raised, steps: QueryStep[]): AuditQuery => ({
  ...raised,
  id,
  steps,
  status: AFTER[steps.at(-1)?.type ?? 'follow-up'],
});

export const isClosed = ({ status }: AuditQuery): boolean => status === 'resolved' || status === 'finding';

/** An admin may raise queries too, but is on the organisation's side of anyone else's. */
export const isAsking = (query: AuditQuery, user: User): boolean => user.role === 'auditor' || user.id === query.by.id;

export function requireUnclosed(query: AuditQuery): void {
  if (isClosed(query))
    throw new Refusal('wrong-status', `Query ${query.id} is closed. Raise another to take it further.`);
}

export function requireAsking(query: AuditQuery, user: User): void {
  if (!isAsking(query, user))
    throw new Refusal('forbidden', `Only an auditor, or ${query.by.name} who raised it, can close query ${query.id}.`);
}
