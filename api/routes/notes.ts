import type { Route } from '../route.ts';

export const noteRoutes: Route[] = [];
