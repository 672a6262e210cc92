import { z } from 'zod';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask, awaitRequest, requestSchema } from '../commands.ts';
import { type Route, route } from '../route.ts';

export const systemRoutes: Route[] = [
  route({
    method: 'get',
    path: '/health',
    summary: 'Whether the server is up',
    permission: 'anyone',
    result: z.object({ status: z.literal('ok') }),
    handle: async () => ({ status: 'ok' }),
  }),
  route({
    method: 'get',
    path: '/requests/{id}',
    summary: 'Wait for a request of your own that was answered with 202',
    permission: 'read-figures',
    params: z.object({ id: z.uuid() }),
    result: requestSchema,
    handle: (call) => awaitRequest(call, call.params.id),
  }),
  route({
    method: 'post',
    path: '/rebuild',
    summary: 'Calculate the latest view of every period again from the facts',
    permission: 'administer',
    allSites: true,
    command: true,
    result: z.object({ meters: z.number() }),
    handle: (call) => ask(call, ORGANISATION, { type: 'rebuild', input: {} }),
  }),
];
