import { z } from 'zod';
import { openApiOf } from '../openapi.ts';
import { type Route, route } from '../route.ts';
import { accountingRoutes } from './accounting.ts';
import { appRoutes } from './app.ts';
import { connectionRoutes } from './connections.ts';
import { contractRoutes } from './contracts.ts';
import { documentRoutes } from './documents.ts';
import { entryRoutes } from './entries.ts';
import { layoutRoutes } from './layouts.ts';
import { noteRoutes } from './notes.ts';
import { periodRoutes } from './periods.ts';
import { reviewRoutes } from './review.ts';
import { scheduleRoutes } from './schedule.ts';
import { settingsRoutes } from './settings.ts';
import { systemRoutes } from './system.ts';
import { userRoutes } from './users.ts';

export const ROUTES: Route[] = [
  ...periodRoutes,
  ...reviewRoutes,
  ...documentRoutes,
  ...settingsRoutes,
  ...entryRoutes,
  ...noteRoutes,
  ...accountingRoutes,
  ...layoutRoutes,
  ...contractRoutes,
  ...connectionRoutes,
  ...scheduleRoutes,
  ...appRoutes,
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
