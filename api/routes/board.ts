import { z } from 'zod';
import { periodSchema } from '../../domain/shared/days.ts';
import { boardPage } from '../../exports/board-report.ts';
import { boardReportOf, boardReportSchema } from '../../queries/board-report.ts';
import { costOf, costQuery, costReportSchema } from '../../queries/cost.ts';
import { route } from '../route.ts';

const ONE_MONTH = {
  method: 'get',
  permission: 'read-figures',
  allSites: true,
  params: z.object({ period: periodSchema }),
} as const;

export const boardRoutes = [
  route({
    method: 'get',
    path: '/cost/{months}',
    summary: 'What energy cost, by currency, in groups',
    permission: 'read-figures',
    params: z.object({ months: z.string().max(30).describe('2026-09, FY2026, FY2026-Q1, or 2025-07..2026-06.') }),
    query: costQuery,
    result: costReportSchema,
    handle: ({ db, params, query, user, now }) => db.read((tx) => costOf(tx, params.months, query, user, now())),
  }),
  route({
    ...ONE_MONTH,
    path: '/periods/{period}/board-report',
    summary: "The figures of a month's report for the board",
    result: boardReportSchema,
    handle: ({ db, params, now }) => db.read((tx) => boardReportOf(tx, params.period, now())),
  }),
  route({
    ...ONE_MONTH,
    path: '/periods/{period}/board-report.html',
    summary: 'That report as one page, fit to print',
    result: 'text/html',
    async handle({ db, params, now, response }) {
      const page = boardPage(await db.read((tx) => boardReportOf(tx, params.period, now())));
      // The page carries its own style, so that it can be saved and mailed. Nothing else is allowed in it.
      const policy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";
      response.set('Content-Security-Policy', policy).type('html').send(page);
    },
  }),
];
