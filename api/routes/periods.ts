import { type ZodType, z } from 'zod';
import { COMMANDS, type Command } from '../../domain/commands.ts';
import { periodSchema } from '../../domain/shared/days.ts';
import { explanationOf, explanationQuery, explanationSchema } from '../../queries/explanation.ts';
import { listPeriods, periodsQuery, periodsSchema, timelineOf, timelineSchema } from '../../queries/periods.ts';
import { reportOf, reportQuery, reportSchema } from '../../queries/report.ts';
import { traceOf, traceQuery, traceSchema } from '../../queries/trace.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { approveResult, keepResult, stepResult, submitResult } from './close-steps.ts';

export const periodParams = z.object({ period: periodSchema });

const step = <
  const Type extends 'submit' | 'return' | 'approve' | 'revise' | 'keep',
  Body extends ZodType<object>,
  Result extends ZodType,
>(
  type: Type,
  summary: string,
  body: Body,
  result: Result,
) =>
  route({
    method: 'post',
    path: `/periods/{period}/${type}` as const,
    summary,
    command: type,
    params: periodParams,
    body,
    result,
    handle: (call) =>
      ask(call, { type, input: { ...(call.body as object), ...call.params } } as Command, call.params.period),
  });

export const periodRoutes = [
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
  step(
    'submit',
    'Submit the latest figures for approval',
    COMMANDS.submit.input.omit({ period: true, note: true }).strict(),
    submitResult,
  ),
  step('return', 'Send a submitted period back', COMMANDS.return.input.omit({ period: true }).strict(), stepResult),
  step(
    'approve',
    'Approve the figures with this digest as the next version',
    COMMANDS.approve.input.omit({ period: true }).strict(),
    approveResult,
  ),
  step('revise', 'Reopen an approved period', COMMANDS.revise.input.omit({ period: true }).strict(), stepResult),
  step(
    'keep',
    'Keep the approved version although the latest view has moved',
    COMMANDS.keep.input.omit({ period: true }).strict(),
    keepResult,
  ),
];
