import { z } from 'zod';
import type { Tx } from '../../db/database.ts';
import { loadAnswers } from '../../db/decisions.ts';
import { itemPartsById } from '../../db/figures.ts';
import { recordsById } from '../../db/records.ts';
import { commandSchemas } from '../../domain/commands/index.ts';
import { periodOf } from '../../domain/days.ts';
import { mergeItems } from '../../domain/item.ts';
import { choiceEffectOf, effectQuery, effectSchema } from '../../reports/choice-effect.ts';
import { itemDetailOf, itemDetailSchema } from '../../reports/item-detail.ts';
import {
  decisionsQuery,
  decisionsSchema,
  itemsQuery,
  itemsSchema,
  listDecisions,
  listItems,
} from '../../reports/items.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

/** A decision about a record goes to the earliest period that it touches. */
async function routeOfItems(tx: Tx, ids: readonly string[]): Promise<string> {
  const [item] = ids.length === 1 ? mergeItems(await itemPartsById(tx, ids)) : [];
  return item?.periods[0] ?? ORGANISATION;
}

async function routeOfRecord(tx: Tx, id: number): Promise<string> {
  const [record] = await recordsById(tx, [id]);
  return record ? periodOf(record.start) : ORGANISATION;
}

const recordParams = z.object({
  record: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});
export const ownDecisionResult = z.object({ item: z.string().describe('What `undo` takes.') });

export const reviewRoutes: Route[] = [
  route({
    method: 'get',
    path: '/items',
    summary: 'The open items, which hold data back',
    permission: 'read-figures',
    query: itemsQuery,
    result: itemsSchema,
    handle: ({ db, query, user }) => db.read((tx) => listItems(tx, query, user)),
  }),
  route({
    method: 'get',
    path: '/items/{item}',
    summary: 'An open item with its candidates, and the effect of each choice',
    permission: 'read-figures',
    params: commandSchemas.undo.pick({ item: true }),
    result: itemDetailSchema,
    handle: ({ db, params, user }) => db.read((tx) => itemDetailOf(tx, params.item, user)),
  }),
  route({
    method: 'get',
    path: '/items/{item}/effect',
    summary: 'What an answer would do to the figures. Nothing is decided',
    permission: 'read-figures',
    params: z.object({ item: z.string().max(7000).describe('One id, or up to 500 with commas between them.') }),
    query: effectQuery,
    result: effectSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => choiceEffectOf(tx, params.item.split(','), query, user)),
  }),
  route({
    method: 'get',
    path: '/decisions',
    summary: 'What has been decided, by whom and why',
    permission: 'read-figures',
    query: decisionsQuery,
    result: decisionsSchema,
    handle: ({ db, query, user }) => db.read((tx) => listDecisions(tx, query, user)),
  }),
  route({
    method: 'post',
    path: '/decisions',
    summary: 'Give one or more items the same answer. All are decided, or none',
    permission: 'review',
    command: true,
    body: commandSchemas.decide.strict(),
    result: z.object({ decided: z.array(z.string()) }),
    handle: async (call) =>
      ask(call, await call.db.read((tx) => routeOfItems(tx, call.body.items)), { type: 'decide', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/items/{item}/undo',
    summary: 'Undo a decision, which opens its item again',
    permission: 'review',
    command: true,
    params: commandSchemas.undo.pick({ item: true }),
    body: commandSchemas.undo.omit({ item: true }).strict(),
    result: z.object({ undone: z.string() }),
    handle: async (call) => {
      const decision = (await call.db.read(loadAnswers)).to(call.params.item);
      return ask(call, decision?.periods[0] ?? ORGANISATION, { type: 'undo', input: { ...call.body, ...call.params } });
    },
  }),
  route({
    method: 'post',
    path: '/records/{record}/correct',
    summary: 'Correct a record. The original stays in its trace',
    permission: 'review',
    command: true,
    params: recordParams,
    body: commandSchemas['correct-record'].omit({ record: true }).strict(),
    result: ownDecisionResult,
    handle: async (call) =>
      ask(call, await call.db.read((tx) => routeOfRecord(tx, call.params.record)), {
        type: 'correct-record',
        input: { ...call.body, ...call.params },
      }),
  }),
  route({
    method: 'post',
    path: '/records/{record}/withdraw',
    summary: 'Stop a record from counting',
    permission: 'review',
    command: true,
    params: recordParams,
    body: commandSchemas['withdraw-record'].omit({ record: true }).strict(),
    result: ownDecisionResult,
    handle: async (call) =>
      ask(call, await call.db.read((tx) => routeOfRecord(tx, call.params.record)), {
        type: 'withdraw-record',
        input: { ...call.body, ...call.params },
      }),
  }),
];
