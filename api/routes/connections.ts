import type { Route } from '../route.ts';
import { sourceRoutes } from './sources.ts';

export const connectionRoutes: Route[] = [...sourceRoutes];
