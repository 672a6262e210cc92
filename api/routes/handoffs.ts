import { z } from 'zod';
import { commandSchemas } from '../../domain/commands/index.ts';
import { periodSchema } from '../../domain/days.ts';
import {
  destinationsSchema,
  handoffSchema,
  handoffsOf,
  handoffsSchema,
  listDestinations,
} from '../../reports/handoffs.ts';
import { ORGANISATION, ownWorkflow } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';
import { ADMINS } from './sources.ts';

const params = z.object({ period: periodSchema });
const HANDOFF = {
  method: 'post',
  allSites: true,
  command: true,
  params,
  body: commandSchemas['hand-off'].pick({ destination: true, version: true }).strict(),
  result: handoffSchema,
} as const;

export const handoffRoutes: Route[] = [
  route({
    method: 'get',
    path: '/destinations',
    summary: 'The reporting platforms that approved versions can be sent to',
    permission: 'read-figures',
    allSites: true,
    result: destinationsSchema,
    handle: ({ db, user }) => db.read((tx) => listDestinations(tx, user)),
  }),
  route({
    ...ADMINS,
    method: 'post',
    path: '/destinations',
    summary: 'Add a destination, or replace its settings',
    body: commandSchemas['set-destination'].strict(),
    result: commandSchemas['set-destination'].omit({ replace: true }),
    handle: (call) => ask(call, ORGANISATION, { type: 'set-destination', input: call.body }),
  }),
  route({
    ...ADMINS,
    method: 'delete',
    path: '/destinations/{name}',
    summary: 'Remove a destination. What was sent stays there',
    params: commandSchemas['remove-destination'],
    result: commandSchemas['remove-destination'],
    handle: (call) => ask(call, ORGANISATION, { type: 'remove-destination', input: call.params }),
  }),
  route({
    method: 'get',
    path: '/periods/{period}/handoffs',
    summary: 'How the period stands at each destination, and every handoff so far',
    permission: 'read-figures',
    allSites: true,
    params,
    result: handoffsSchema,
    handle: ({ db, params: { period } }) => db.read((tx) => handoffsOf(tx, period)),
  }),
  route({
    ...HANDOFF,
    path: '/periods/{period}/handoffs',
    summary: 'Send the last approved version, read it back and compare',
    permission: 'own',
    handle: (call) => ask(call, ownWorkflow('handOff'), { type: 'hand-off', input: { ...call.body, ...call.params } }),
  }),
  route({
    ...HANDOFF,
    path: '/periods/{period}/handoffs/check',
    summary: 'Read the destination back and compare, sending nothing',
    permission: 'review',
    handle: (call) =>
      ask(call, ownWorkflow('handOff'), { type: 'hand-off', input: { ...call.body, ...call.params, checkOnly: true } }),
  }),
];
