import type { Route } from '../route.ts';
import { auditRoutes } from './audit.ts';
import { certificateRoutes } from './certificates.ts';
import { estimateRoutes } from './estimates.ts';
import { factorRoutes } from './factors.ts';
import { factRoutes } from './facts.ts';
import { yearRoutes } from './years.ts';

export const accountingRoutes: Route[] = [
  ...factorRoutes,
  ...certificateRoutes,
  ...estimateRoutes,
  ...yearRoutes,
  ...auditRoutes,
  ...factRoutes,
];
