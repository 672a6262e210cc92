import { resolve } from 'node:path';

/** A file of the reference material that CI is given beside the checkout. */
export const shared = (path) => resolve('../shared', path);
