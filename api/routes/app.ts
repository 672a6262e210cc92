import type { Route } from '../route.ts';
import { previewRoutes } from './previews.ts';
import { sessionRoutes } from './sessions.ts';

export const appRoutes: Route[] = [...sessionRoutes, ...previewRoutes];
