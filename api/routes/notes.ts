import { z } from 'zod';
import { commandSchemas } from '../../domain/commands/index.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

export const noteRoutes: Route[] = [
  route({
    method: 'post',
    path: '/periods/{period}/notes',
    summary: 'Add a note to a change. It shows in every explanation that has the change',
    permission: 'review',
    command: true,
    params: commandSchemas['add-note'].pick({ period: true }),
    body: commandSchemas['add-note'].omit({ period: true }).strict(),
    result: z.object({ change: z.string() }),
    handle: (call) => ask(call, call.params.period, { type: 'add-note', input: { ...call.body, ...call.params } }),
  }),
];
