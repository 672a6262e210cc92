import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

export const noteRoutes = [
  route({
    method: 'post',
    path: '/periods/{period}/notes',
    summary: 'Add a note to a change. It shows in every explanation that has the change',
    command: 'add-note',
    params: COMMANDS['add-note'].input.pick({ period: true }),
    body: COMMANDS['add-note'].input.omit({ period: true }).strict(),
    result: z.object({ change: z.string() }),
    handle: (call) => ask(call, { type: 'add-note', input: { ...call.body, ...call.params } }),
  }),
];
