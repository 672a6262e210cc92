import { type ZodType, z } from 'zod';
import { statusSchema } from '../../domain/close/close.ts';
import { COMMANDS, type Command } from '../../domain/commands.ts';
import { versionQuery } from '../../queries/report.ts';
import { listYears, yearReportOf, yearSchema, yearsSchema } from '../../queries/years.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

const params = z.object({ year: z.string().max(30).describe('FY2026, FY2026-Q1, or 2025-07..2026-06.') });

export const yearStepResult = z.object({ stretch: z.string(), status: statusSchema, digest: z.string() });
export const yearApprovalResult = z.object({
  stretch: z.string(),
  version: z.number(),
  seal: z.string(),
  selfApproved: z.boolean(),
});

const step = <const Name extends 'submit' | 'return' | 'approve', Body extends ZodType<object>, Result extends ZodType>(
  name: Name,
  summary: string,
  body: Body,
  result: Result,
) =>
  route({
    method: 'post',
    path: `/years/{year}/${name}` as const,
    summary,
    command: `${name}-year`,
    params,
    body,
    result,
    handle: (call) =>
      ask(call, { type: `${name}-year`, input: { ...(call.body as object), ...call.params } } as Command),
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
  step(
    'submit',
    'Submit a year or quarter, as the last approved version of each month',
    COMMANDS['submit-year'].input.omit({ year: true }).strict(),
    yearStepResult,
  ),
  step(
    'return',
    'Send a submitted year or quarter back',
    COMMANDS['return-year'].input.omit({ year: true }).strict(),
    yearStepResult,
  ),
  step(
    'approve',
    'Approve the year or quarter with this digest as its next version',
    COMMANDS['approve-year'].input.omit({ year: true }).strict(),
    yearApprovalResult,
  ),
];
