// Serves the built web app.
import { fileURLToPath } from 'node:url';
import express, { type RequestHandler, type Router } from 'express';
import helmet from 'helmet';

const BUILT = fileURLToPath(new URL('../web/', import.meta.url));
const SELF = ["'self'"];
const NONE = ["'none'"];

/** Nothing inline runs or styles, and nothing is fetched from another origin. */
export const securityHeaders = (): RequestHandler =>
  helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        imgSrc: SELF,
        fontSrc: SELF,
        connectSrc: SELF,
        formAction: SELF,
        baseUri: NONE,
        frameAncestors: NONE,
      },
    },
    xFrameOptions: { action: 'deny' },
  });

export function webApp(): Router {
  const router = express.Router();
  router.use('/assets', express.static(`${BUILT}assets`, { immutable: true, maxAge: '1y', index: false }));
  // Every view has a URL, and the app finds it in the browser.
  router.get(/^\/(?!api\/|assets\/)/, (request, response, next) => {
    if (request.path !== '/' && !request.get('accept')?.includes('text/html')) return next();
    response.set('Cache-Control', 'no-cache').sendFile('index.html', { root: BUILT });
  });
  return router;
}
