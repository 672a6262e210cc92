import { z } from 'zod';
import type { Tx } from '../../db/database.ts';
import { loadAnswers } from '../../db/decisions.ts';
import { itemPartsById } from '../../db/figures.ts';
import { recordsById } from '../../db/records.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { mergeItems } from '../../domain/review/item.ts';
import { periodOf } from '../../domain/shared/days.ts';
import { choiceEffectOf, effectQuery, effectSchema } from '../../queries/choice-effect.ts';
import { itemDetailOf, itemDetailSchema } from '../../queries/item-detail.ts';
import {
  decisionsQuery,
  decisionsSchema,
  itemsQuery,
  itemsSchema,
  listDecisions,
  listItems,
} from '../../queries/items.ts';
import { withTriedCorrection } from '../bill-corrections.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

/** A decision about a record goes to the earliest period that it touches. */
async function periodOfItems(tx: Tx, ids: readonly string[]): Promise<string | undefined> {
  const [item] = ids.length === 1 ? mergeItems(await itemPartsById(tx, ids)) : [];
  return item?.periods[0];
}

async function periodOfRecord(tx: Tx, id: number): Promise<string | undefined> {
  const [record] = await recordsById(tx, [id]);
  return record && periodOf(record.start);
}

const recordParams = z.object({
  record: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});
export const ownDecisionResult = z.object({ item: z.string().describe('What `undo` takes.') });

export const reviewRoutes = [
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
    params: COMMANDS.undo.input.pick({ item: true }),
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
    command: 'decide',
    body: COMMANDS.decide.input.strict(),
    result: z.object({ decided: z.array(z.string()) }),
    handle: async (call) =>
      ask(
        call,
        { type: 'decide', input: await withTriedCorrection(call, call.body) },
        await call.db.read((tx) => periodOfItems(tx, call.body.items)),
      ),
  }),
  route({
    method: 'post',
    path: '/items/{item}/undo',
    summary: 'Undo a decision, which opens its item again',
    command: 'undo',
    params: COMMANDS.undo.input.pick({ item: true }),
    body: COMMANDS.undo.input.omit({ item: true }).strict(),
    result: z.object({ undone: z.string() }),
    handle: async (call) => {
      const decision = (await call.db.read(loadAnswers)).to(call.params.item);
      return ask(call, { type: 'undo', input: { ...call.body, ...call.params } }, decision?.periods[0]);
    },
  }),
  route({
    method: 'post',
    path: '/records/{record}/correct',
    summary: 'Correct a record. The original stays in its trace',
    command: 'correct-record',
    params: recordParams,
    body: COMMANDS['correct-record'].input.omit({ record: true }).strict(),
    result: ownDecisionResult,
    handle: async (call) =>
      ask(
        call,
        {
          type: 'correct-record',
          input: { ...call.body, ...call.params },
        },
        await call.db.read((tx) => periodOfRecord(tx, call.params.record)),
      ),
  }),
  route({
    method: 'post',
    path: '/records/{record}/withdraw',
    summary: 'Stop a record from counting',
    command: 'withdraw-record',
    params: recordParams,
    body: COMMANDS['withdraw-record'].input.omit({ record: true }).strict(),
    result: ownDecisionResult,
    handle: async (call) =>
      ask(
        call,
        {
          type: 'withdraw-record',
          input: { ...call.body, ...call.params },
        },
        await call.db.read((tx) => periodOfRecord(tx, call.params.record)),
      ),
  }),
];
