import { z } from 'zod';
import { openApiOf } from '../openapi.ts';
import { route } from '../route.ts';
import { auditRoutes } from './audit.ts';
import { billRoutes } from './bills.ts';
import { boardRoutes } from './board.ts';
import { certificateRoutes } from './certificates.ts';
import { contractRoutes } from './contracts.ts';
import { documentRoutes } from './documents.ts';
import { entityRoutes } from './entities.ts';
import { entryRoutes } from './entries.ts';
import { estimateRoutes } from './estimates.ts';
import { factorRoutes } from './factors.ts';
import { factRoutes } from './facts.ts';
import { handoffRoutes } from './handoffs.ts';
import { inventoryRoutes } from './inventory.ts';
import { missingRoutes } from './missing.ts';
import { monthsRoutes } from './months.ts';
import { noteRoutes } from './notes.ts';
import { overviewRoutes } from './overview.ts';
import { periodRoutes } from './periods.ts';
import { previewRoutes } from './previews.ts';
import { reviewRoutes } from './review.ts';
import { scheduleRoutes } from './schedule.ts';
import { sessionRoutes } from './sessions.ts';
import { settingsRoutes } from './settings.ts';
import { signOnRoutes } from './sign-on.ts';
import { sourceRoutes } from './sources.ts';
import { systemRoutes } from './system.ts';
import { userRoutes } from './users.ts';
import { yearRoutes } from './years.ts';

export const ROUTES = [
  ...periodRoutes,
  ...monthsRoutes,
  ...reviewRoutes,
  ...documentRoutes,
  ...settingsRoutes,
  ...entryRoutes,
  ...noteRoutes,
  ...factorRoutes,
  ...certificateRoutes,
  ...estimateRoutes,
  ...yearRoutes,
  ...entityRoutes,
  ...inventoryRoutes,
  ...boardRoutes,
  ...auditRoutes,
  ...factRoutes,
  ...billRoutes,
  ...contractRoutes,
  ...sourceRoutes,
  ...handoffRoutes,
  ...scheduleRoutes,
  ...overviewRoutes,
  ...previewRoutes,
  ...sessionRoutes,
  ...signOnRoutes,
  ...missingRoutes,
  ...userRoutes,
  ...systemRoutes,
  route({
    method: 'get',
    path: '/openapi.json',
    summary: 'This description',
    permission: 'read-figures',
    result: z.looseObject({}),
    handle: async (): Promise<object> => openApiOf(ROUTES),
  }),
];
