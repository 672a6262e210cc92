import { type ZodObject, type ZodType, z } from 'zod';
import type { Permission } from '../../domain/access.ts';
import { warningSchema } from '../../domain/checks.ts';
import { statusSchema } from '../../domain/close.ts';
import { type Command, commandSchemas } from '../../domain/commands/index.ts';
import { periodSchema } from '../../domain/days.ts';
import { explanationOf, explanationQuery, explanationSchema } from '../../reports/explanation.ts';
import { listPeriods, periodsQuery, periodsSchema, timelineOf, timelineSchema } from '../../reports/periods.ts';
import { gapsSchema, reportOf, reportQuery, reportSchema } from '../../reports/report.ts';
import { traceOf, traceQuery, traceSchema } from '../../reports/trace.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

export const periodParams = z.object({ period: periodSchema });

const stepResult = z.object({ period: z.string(), status: statusSchema });
export const submitResult = stepResult.extend({
  digest: z.string(),
  gaps: gapsSchema,
  warnings: z.array(warningSchema),
});
export const approveResult = z.object({
  period: z.string(),
  version: z.number(),
  seal: z.string(),
  selfApproved: z.boolean(),
});

function step(
  type: 'submit' | 'return' | 'approve' | 'revise' | 'keep',
  permission: Permission,
  summary: string,
  result: ZodType,
): Route {
  return route({
    method: 'post',
    path: `/periods/{period}/${type}`,
    summary,
    permission,
    allSites: true,
    command: true,
    params: periodParams,
    body: (commandSchemas[type] as ZodObject).omit({ period: true }).strict(),
    result,
    handle: (call) => ask(call, call.params.period, { type, input: { ...call.body, ...call.params } } as Command),
  });
}

export const periodRoutes: Route[] = [
  route({
    method: 'get',
    path: '/periods',
    summary: 'The periods that have data or a history, or have ended without data',
    permission: 'read-figures',
    query: periodsQuery,
    result: periodsSchema,
    handle: ({ db, query, user, now }) => db.read((tx) => listPeriods(tx, query, user, now())),
  }),
  route({
    method: 'get',
    path: '/periods/{period}',
    summary: "A period's figures: the latest view, or an approved version",
    permission: 'read-figures',
    params: periodParams,
    query: reportQuery,
    result: reportSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => reportOf(tx, params.period, query, user)),
  }),
  route({
    method: 'get',
    path: '/periods/{period}/explanation',
    summary: 'Why two views of a period differ',
    permission: 'read-figures',
    params: periodParams,
    query: explanationQuery,
    result: explanationSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => explanationOf(tx, params.period, query, user)),
  }),
  route({
    method: 'get',
    path: '/periods/{period}/trace',
    summary: "From a meter's figure to its records, conversions, factors and originals",
    permission: 'read-figures',
    params: periodParams,
    query: traceQuery,
    result: traceSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => traceOf(tx, params.period, query, user)),
  }),
  route({
    method: 'get',
    path: '/periods/{period}/timeline',
    summary: 'Who did what in the close of a period',
    permission: 'read-figures',
    params: periodParams,
    result: timelineSchema,
    handle: ({ db, params, user }) => db.read((tx) => timelineOf(tx, params.period, user)),
  }),
  step('submit', 'review', 'Submit the latest figures for approval', submitResult),
  step('return', 'review', 'Send a submitted period back', stepResult),
  step('approve', 'own', 'Approve the figures with this digest as the next version', approveResult),
  step('revise', 'own', 'Reopen an approved period', stepResult),
  step('keep', 'own', 'Keep the approved version although the latest view has moved', stepResult),
];
