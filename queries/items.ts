import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { decisionHistory } from '../db/decisions.ts';
import { unreadDocuments } from '../db/documents.ts';
import { itemParts, itemPartsById } from '../db/figures.ts';
import { type Ledger, loadLedger } from '../db/ledger.ts';
import type { Scope } from '../domain/meters/scope.ts';
import type { Decision } from '../domain/review/decision.ts';
import { type Item, itemSchema, mergeItems } from '../domain/review/item.ts';
import { layoutItems } from '../domain/review/layouts.ts';
import { personSchema, seesSite, type User } from '../domain/shared/access.ts';
import { groupsOf, unique } from '../domain/shared/collections.ts';
import { periodSchema } from '../domain/shared/days.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';

/** What belongs to no meter in scope could belong to any site. */
export const seesItem = (user: User, { meters }: Pick<Item, 'meters'>, scope: Scope): boolean =>
  user.sites === null || (meters.length > 0 && meters.every((name) => seesSite(user, scope.find(name)?.site ?? '')));

const heldLayouts = async (tx: Tx, { answers }: Ledger): Promise<Item[]> =>
  layoutItems(await unreadDocuments(tx), answers);

export async function findItems(tx: Tx, ids: readonly string[], ledger: Ledger): Promise<Map<string, Item>> {
  const items = [...mergeItems(await itemPartsById(tx, ids)), ...(await heldLayouts(tx, ledger))];
  return new Map(items.map((item) => [item.id, item]));
}

/** The open items. Of one that several sites share, a user has only the part about their own. */
export async function itemsSeenBy(
  tx: Tx,
  ledger: Ledger,
  user: User,
  { ids, period }: { ids?: readonly string[]; period?: string } = {},
): Promise<Item[]> {
  const parts = [...(await heldLayouts(tx, ledger)), ...(await (ids ? itemPartsById(tx, ids) : itemParts(tx, period)))];
  return mergeItems(parts.filter((item) => seesItem(user, item, ledger.scope)));
}

export async function requireItems(tx: Tx, ids: readonly string[], ledger: Ledger, user: User): Promise<Item[]> {
  const open = new Map((await itemsSeenBy(tx, ledger, user, { ids })).map((item) => [item.id, item]));
  return unique(ids).map((id) => {
    const item = open.get(id);
    if (item) return item;
    throw new Refusal('not-found', `No open item has the id ${id}. A decision or newer data may have settled it.`);
  });
}

const search = z.string().max(200).optional().describe('Part of the question, or of the name of a meter.');
const mentions = (texts: readonly string[], wanted: string | undefined): boolean =>
  !wanted || texts.some((text) => text.toLowerCase().includes(wanted.toLowerCase()));

export const itemsQuery = z.object({
  period: periodSchema.optional(),
  kind: itemSchema.shape.kind.optional(),
  search,
  ...pageQuery,
});
export const itemsSchema = z.object({
  items: z.array(itemSchema),
  kinds: z
    .array(z.object({ kind: itemSchema.shape.kind, count: z.number() }))
    .describe('How many each kind has, whichever kind is asked for.'),
  page: pageSchema,
});
export type Items = z.infer<typeof itemsSchema>;

export async function listItems(tx: Tx, query: z.infer<typeof itemsQuery>, user: User): Promise<Items> {
  const all = (await itemsSeenBy(tx, await loadLedger(tx), user, query)).filter(({ message, meters }) =>
    mentions([message, ...meters], query.search),
  );
  const [items, page] = paged(
    all.filter(({ kind }) => kind === (query.kind ?? kind)),
    query,
  );
  const kinds = groupsOf(all, ({ kind }) => kind).map((same) => ({ kind: same[0].kind, count: same.length }));
  return { items, kinds, page };
}

export const decisionSchema = z.object({
  id: z.number(),
  item: z.string().describe('What `undo` takes.'),
  kind: z.string(),
  question: z.string(),
  choice: z.string(),
  value: z.string().optional(),
  reason: z.string(),
  periods: z.array(z.string()),
  meters: z.array(z.string()),
  by: personSchema,
  at: z.string(),
});
export const decisionRowOf = ({ effect: _, ...row }: Decision): z.infer<typeof decisionSchema> => row;

export const decisionsQuery = z.object({ period: periodSchema.optional(), search, ...pageQuery });
export const decisionsSchema = z.object({
  decisions: z.array(
    decisionSchema.extend({ undone: z.object({ by: personSchema, at: z.string(), reason: z.string() }).nullable() }),
  ),
  page: pageSchema,
});
export type Decisions = z.infer<typeof decisionsSchema>;

/** Newest first. */
export async function listDecisions(tx: Tx, query: z.infer<typeof decisionsQuery>, user: User): Promise<Decisions> {
  const { scope } = await loadLedger(tx);
  const all = (await decisionHistory(tx)).filter(
    (each) =>
      (!query.period || each.periods.includes(query.period)) &&
      mentions([each.question, ...each.meters], query.search) &&
      seesItem(user, each, scope),
  );
  const [decisions, page] = paged(all.reverse(), query);
  return { decisions: decisions.map((each) => ({ ...decisionRowOf(each), undone: each.undone })), page };
}
