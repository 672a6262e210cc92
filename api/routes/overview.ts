import { gridOf, gridQuery, gridSchema } from '../../queries/coverage-grid.ts';
import { overviewOf, overviewQuery, overviewSchema } from '../../queries/overview.ts';
import { route } from '../route.ts';

export const overviewRoutes = [
  route({
    method: 'get',
    path: '/overview',
    summary: 'A financial year of the latest view, month by month, beside the year before',
    permission: 'read-figures',
    query: overviewQuery,
    result: overviewSchema,
    handle: ({ db, query, user, now }) => db.read((tx) => overviewOf(tx, query, user, now())),
  }),
  route({
    method: 'get',
    path: '/coverage',
    summary: "Each meter's state in each month",
    permission: 'read-figures',
    query: gridQuery,
    result: gridSchema,
    handle: ({ db, query, user, now }) => db.read((tx) => gridOf(tx, query, user, now())),
  }),
];
