import { z } from 'zod';
import { openApiOf } from '../openapi.ts';
import { type Route, route } from '../route.ts';
import { documentRoutes } from './documents.ts';
import { periodRoutes } from './periods.ts';
import { reviewRoutes } from './review.ts';
import { settingsRoutes } from './settings.ts';
import { systemRoutes } from './system.ts';
import { userRoutes } from './users.ts';

export const ROUTES: Route[] = [
  ...periodRoutes,
  ...reviewRoutes,
  ...documentRoutes,
  ...settingsRoutes,
  ...userRoutes,
  ...systemRoutes,
  route({
    method: 'get',
    path: '/openapi.json',
    summary: 'This description',
    permission: 'read-figures',
    result: z.looseObject({}),
    handle: async () => openApiOf(ROUTES),
  }),
];
