import type { Route } from '../route.ts';

export const accountingRoutes: Route[] = [];
