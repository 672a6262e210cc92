import { z } from 'zod';
import { periodSchema } from '../../domain/shared/days.ts';
import { missingIn, missingQuery, missingSchema } from '../../queries/missing.ts';
import { route } from '../route.ts';

export const missingRoutes = [
  route({
    method: 'get',
    path: '/periods/{period}/missing',
    summary: 'The meters that lack data in a month, their missing days, and who is asked for them',
    permission: 'upload',
    params: z.object({ period: periodSchema }),
    query: missingQuery,
    result: missingSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => missingIn(tx, params.period, query, user)),
  }),
];
