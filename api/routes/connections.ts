import type { Route } from '../route.ts';
import { handoffRoutes } from './handoffs.ts';
import { sourceRoutes } from './sources.ts';

export const connectionRoutes: Route[] = [...sourceRoutes, ...handoffRoutes];
