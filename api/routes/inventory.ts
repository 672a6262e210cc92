import { z } from 'zod';
import { bridgeSchema } from '../../domain/inventory/disclosures/bridge.ts';
import { baseYearQuery, baseYearReportOf, baseYearSchema } from '../../queries/base-year.ts';
import {
  bridgeBetween,
  bridgeQuery,
  disclosureListSchema,
  disclosureReportOf,
  disclosureReportSchema,
  listDisclosures,
} from '../../queries/disclosure-reports.ts';
import { inventoryOf, inventoryQuery, inventorySchema } from '../../queries/inventory.ts';
import { reportQuery } from '../../queries/report.ts';
import { targetPathOf, targetSchema } from '../../queries/target.ts';
import { route } from '../route.ts';

const year = z.string().max(30).describe('FY2026, or its first and last month as 2025-07..2026-06.');
const WHOLE_GROUP = { method: 'get', permission: 'read-figures', allSites: true } as const;

export const inventoryRoutes = [
  route({
    method: 'get',
    path: '/inventory/{months}',
    summary: 'Emissions and energy under a consolidation approach, in groups, beside the year before',
    permission: 'read-figures',
    params: z.object({ months: z.string().max(30).describe('2026-09, FY2026, FY2026-Q1, or 2025-07..2026-06.') }),
    query: inventoryQuery,
    result: inventorySchema,
    handle: ({ db, params, query, user, now }) => db.read((tx) => inventoryOf(tx, params.months, query, user, now())),
  }),
  route({
    ...WHOLE_GROUP,
    path: '/base-year/{year}',
    summary: "The base year as filed, and recalculated for this year's structure",
    params: z.object({ year }),
    query: baseYearQuery,
    result: baseYearSchema,
    handle: ({ db, params, query, now }) => db.read((tx) => baseYearReportOf(tx, params.year, query, now())),
  }),
  route({
    ...WHOLE_GROUP,
    path: '/target',
    summary: 'The path from the base year to the target, and where each year stands',
    result: targetSchema,
    handle: async ({ db, now }) => ({ target: await db.read((tx) => targetPathOf(tx, now())) }),
  }),
  route({
    ...WHOLE_GROUP,
    path: '/disclosures/{year}',
    summary: 'The disclosures that can be prepared for a year',
    params: z.object({ year }),
    result: disclosureListSchema,
    handle: ({ db, params }) => db.read((tx) => listDisclosures(tx, params.year)),
  }),
  route({
    ...WHOLE_GROUP,
    path: '/disclosures/{year}/{profile}',
    summary: "A year's disclosure under a profile",
    params: z.object({ year, profile: z.string().max(40) }),
    query: reportQuery.pick({ version: true }),
    result: disclosureReportSchema,
    handle: ({ db, params, query, now }) =>
      db.read((tx) => disclosureReportOf(tx, params.year, params.profile, query.version, now())),
  }),
  route({
    ...WHOLE_GROUP,
    path: '/bridge',
    summary: 'Why two disclosures differ, by cause',
    query: bridgeQuery,
    result: bridgeSchema,
    handle: ({ db, query, now }) => db.read((tx) => bridgeBetween(tx, query, now())),
  }),
];
