import { type ZodObject, type ZodType, z } from 'zod';
import type { Permission } from '../../domain/access.ts';
import { statusSchema } from '../../domain/close.ts';
import { type Command, commandSchemas } from '../../domain/commands/index.ts';
import { versionQuery } from '../../reports/report.ts';
import { listYears, yearReportOf, yearSchema, yearsSchema } from '../../reports/years.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

const params = z.object({ year: z.string().max(30).describe('FY2026, FY2026-Q1, or 2025-07..2026-06.') });

export const yearStepResult = z.object({ stretch: z.string(), status: statusSchema, digest: z.string() });
export const yearApprovalResult = z.object({
  stretch: z.string(),
  version: z.number(),
  seal: z.string(),
  selfApproved: z.boolean(),
});

function step(name: 'submit' | 'return' | 'approve', permission: Permission, summary: string, result: ZodType): Route {
  const type = `${name}-year` as const;
  return route({
    method: 'post',
    path: `/years/{year}/${name}`,
    summary,
    permission,
    allSites: true,
    command: true,
    params,
    body: (commandSchemas[type] as ZodObject).omit({ year: true }).strict(),
    result,
    handle: (call) => ask(call, ORGANISATION, { type, input: { ...call.body, ...call.params } } as Command),
  });
}

export const yearRoutes: Route[] = [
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
  step('submit', 'review', 'Submit a year or quarter, as the last approved version of each month', yearStepResult),
  step('return', 'review', 'Send a submitted year or quarter back', yearStepResult),
  step('approve', 'own', 'Approve the year or quarter with this digest as its next version', yearApprovalResult),
];
