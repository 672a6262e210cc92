import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { denominatorSchema } from '../../domain/inventory/denominators.ts';
import { denominatorsSchema, entitiesSchema, listDenominators, listEntities } from '../../queries/entities.ts';
import { ENTITIES, readEntities } from '../../readers/tables/own/entities.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { receiveTable } from '../uploads.ts';

const changeResult = z.object({
  added: z.number(),
  changed: z.number(),
  entities: z.number(),
  notes: z.array(z.string()).optional().describe('The columns and sheets of a table that were not read.'),
});

export const entityRoutes = [
  route({
    method: 'get',
    path: '/entities',
    summary: "The group's entities, with their dated terms",
    permission: 'read-figures',
    allSites: true,
    result: entitiesSchema,
    handle: ({ db }) => db.read(listEntities),
  }),
  route({
    method: 'post',
    path: '/entities',
    summary: 'Add or change entities. The rows given for an entity replace all that it had',
    command: 'change-entities',
    body: COMMANDS['change-entities'].input.pick({ entities: true }).strict(),
    result: changeResult,
    handle: (call) => ask(call, { type: 'change-entities', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/entities/import',
    summary: 'Add or change entities from a table',
    command: 'change-entities',
    upload: true,
    result: changeResult,
    async handle(call) {
      const { rows: entities, document, notes } = await receiveTable(call, ENTITIES, readEntities);
      return ask(call, { type: 'change-entities', input: { entities, document, notes } });
    },
  }),
  route({
    method: 'post',
    path: '/entities/remove',
    summary: 'Remove an entity that holds nothing',
    command: 'remove-entity',
    body: COMMANDS['remove-entity'].input.strict(),
    result: z.object({ entity: z.string() }),
    handle: (call) => ask(call, { type: 'remove-entity', input: call.body }),
  }),
  route({
    method: 'get',
    path: '/denominators',
    summary: 'Revenue, output, area and the like, for intensity',
    permission: 'read-figures',
    allSites: true,
    result: denominatorsSchema,
    handle: ({ db }) => db.read(listDenominators),
  }),
  route({
    method: 'post',
    path: '/denominators',
    summary: 'Enter, replace or take back a denominator for some months',
    command: 'set-denominator',
    body: denominatorSchema.strict(),
    result: denominatorSchema,
    handle: (call) => ask(call, { type: 'set-denominator', input: call.body }),
  }),
];
