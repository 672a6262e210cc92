import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { periodSchema } from '../../domain/shared/days.ts';
import {
  destinationsSchema,
  handoffSchema,
  handoffsOf,
  handoffsSchema,
  listDestinations,
} from '../../queries/handoffs.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

const params = z.object({ period: periodSchema });
const HANDOFF = {
  method: 'post',
  params,
  body: COMMANDS['hand-off'].input.pick({ destination: true, version: true }).strict(),
  result: handoffSchema,
} as const;

export const handoffRoutes = [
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
    method: 'post',
    path: '/destinations',
    summary: 'Add a destination, or replace its settings',
    command: 'set-destination',
    body: COMMANDS['set-destination'].input.strict(),
    result: COMMANDS['set-destination'].input.omit({ replace: true }),
    handle: (call) => ask(call, { type: 'set-destination', input: call.body }),
  }),
  route({
    method: 'delete',
    path: '/destinations/{name}',
    summary: 'Remove a destination. What was sent stays there',
    command: 'remove-destination',
    params: COMMANDS['remove-destination'].input,
    result: COMMANDS['remove-destination'].input,
    handle: (call) => ask(call, { type: 'remove-destination', input: call.params }),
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
    command: 'hand-off',
    permission: 'own',
    handle: (call) => ask(call, { type: 'hand-off', input: { ...call.body, ...call.params } }),
  }),
  route({
    ...HANDOFF,
    path: '/periods/{period}/handoffs/check',
    summary: 'Read the destination back and compare, sending nothing',
    command: 'hand-off',
    handle: (call) => ask(call, { type: 'hand-off', input: { ...call.body, ...call.params, checkOnly: true } }),
  }),
];
