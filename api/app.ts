import express, { type Express, type Request, type RequestHandler, type Response } from 'express';
import { requireAllSites, requirePermission, type User } from '../domain/shared/access.ts';
import { LIMITS } from '../domain/shared/limits.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { validated } from '../domain/shared/validation.ts';
import { authenticate } from './authentication.ts';
import { answerErrors } from './errors.ts';
import type { Call, Route } from './route.ts';
import { ROUTES } from './routes/index.ts';
import type { Services } from './services.ts';
import { securityHeaders, webApp } from './web.ts';

const json = express.json({ limit: LIMITS.jsonBytes });

const readBody = (request: Request, response: Response): Promise<unknown> =>
  new Promise((resolve, reject) =>
    json(request, response, (error) => (error ? reject(error) : resolve(request.body ?? {}))),
  );

async function admit(route: Route, request: Request, services: Services): Promise<User | undefined> {
  if (route.permission === 'anyone') return undefined;
  const user = await authenticate(request, services);
  requirePermission(user, route.permission);
  if (route.allSites) requireAllSites(user);
  return user;
}

const serve =
  (route: Route, services: Services): RequestHandler =>
  async (request, response) => {
    // Nothing is read or validated for a caller who is not let in.
    const user = (await admit(route, request, services)) as User;
    const params = route.params && validated(route.params, request.params);
    const query = route.query && validated(route.query, request.query);
    const body = route.body && validated(route.body, await readBody(request, response));
    const result = await route.handle({ ...services, user, params, query, body, request, response } as Call);
    if (!response.headersSent) response.json(result);
  };

export function createApp(services: Services): Express {
  const api = express.Router();
  api.use((_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  });
  for (const route of ROUTES) api[route.method](route.path.replace(/\{(\w+)\}/g, ':$1'), serve(route, services));

  const app = express();
  app.set('etag', false);
  app.use(securityHeaders());
  app.use('/api/v1', api);
  app.use(webApp());
  app.use(async (request) => {
    await authenticate(request, services);
    throw new Refusal('not-found', `There is nothing at ${request.method} ${request.path}.`);
  });
  app.use(answerErrors(services.log));
  return app;
}
