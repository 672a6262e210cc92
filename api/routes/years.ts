import { type ZodType, z } from 'zod';
import { COMMANDS, type Command } from '../../domain/commands.ts';
import { timelineOf, timelineSchema } from '../../queries/periods.ts';
import { versionQuery } from '../../queries/report.ts';
import { yearCloseOf, yearCloseSchema } from '../../queries/year-close.ts';
import { listYears, longerSubjectOf, yearReportOf, yearSchema, yearsSchema } from '../../queries/years.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { approveResult, keepResult, stepResult, submitResult } from './close-steps.ts';

const params = z.object({ year: z.string().max(30).describe('FY2026, FY2026-Q1, or 2025-07..2026-06.') });
const closeParams = z.object({
  year: z.string().max(80).describe('FY2026, FY2026-Q1 or 2025-07..2026-06; or a disclosure, such as FY2026@nger.'),
});
const stretch = { stretch: z.string() };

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
    path: `/years/{year}/${type}` as const,
    summary,
    command: type,
    params: closeParams,
    body,
    result,
    async handle(call) {
      const period = await call.db.read((tx) => longerSubjectOf(tx, call.params.year));
      return ask(call, { type, input: { ...(call.body as object), period } } as Command, period);
    },
  });

export const yearRoutes = [
  route({
    method: 'get',
    path: '/years',
    summary: 'The financial years and quarters',
    permission: 'read-figures',
    result: yearsSchema,
    handle: ({ db }) => db.read(listYears),
  }),
  route({
    method: 'get',
    path: '/years/{year}',
    summary: "A year's or quarter's figures, its months' versions, and its drift since it was approved",
    permission: 'read-figures',
    params,
    query: z.object({ version: versionQuery }),
    result: yearSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => yearReportOf(tx, params.year, query.version, user)),
  }),
  route({
    method: 'get',
    path: '/years/{year}/close',
    summary: 'Where the close of a year, quarter or disclosure stands, and what its next step would sign',
    permission: 'read-figures',
    allSites: true,
    params: closeParams,
    result: yearCloseSchema,
    handle: ({ db, params, user, now }) => db.read((tx) => yearCloseOf(tx, params.year, user, now())),
  }),
  route({
    method: 'get',
    path: '/years/{year}/timeline',
    summary: 'Who did what in the close of a year, quarter or disclosure',
    permission: 'read-figures',
    params: closeParams,
    result: timelineSchema,
    handle: ({ db, params, user }) =>
      db.read(async (tx) => timelineOf(tx, await longerSubjectOf(tx, params.year), user)),
  }),
  step(
    'submit',
    'Submit a year, quarter or disclosure, as the last approved version of each month',
    COMMANDS.submit.input.omit({ period: true, acceptGaps: true }).strict(),
    submitResult.extend(stretch),
  ),
  step(
    'return',
    'Send a submitted year, quarter or disclosure back',
    COMMANDS.return.input.omit({ period: true }).strict(),
    stepResult.extend(stretch),
  ),
  step(
    'approve',
    'Approve the year, quarter or disclosure with this digest as its next version',
    COMMANDS.approve.input.omit({ period: true }).strict(),
    approveResult.extend(stretch),
  ),
  step(
    'revise',
    'Reopen a year, quarter or disclosure whose approved version was kept',
    COMMANDS.revise.input.omit({ period: true }).strict(),
    stepResult.extend(stretch),
  ),
  step(
    'keep',
    'Keep the approved version although its months have newer ones',
    COMMANDS.keep.input.omit({ period: true }).strict(),
    keepResult.extend(stretch),
  ),
];
