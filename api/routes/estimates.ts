import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { reasonSchema } from '../../domain/shared/fields.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { periodName } from '../../domain/shared/wording.ts';
import { checksQuery, checksSchema, listChecks } from '../../queries/checks.ts';
import { importResultSchema } from '../../queries/documents.ts';
import {
  estimateOutcomes,
  estimateQuery,
  outcomesQuery,
  outcomesSchema,
  proposalSchema,
  proposeEstimates,
} from '../../queries/estimates.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { enter } from './entries.ts';
import { periodParams } from './periods.ts';

const splitResult = z.object({ meter: z.string(), start: z.string(), end: z.string() });

export const estimateRoutes = [
  route({
    method: 'get',
    path: '/periods/{period}/checks',
    summary: "The warnings for a month's latest view, each as passed, flagged or not checked",
    permission: 'read-figures',
    params: periodParams,
    query: checksQuery,
    result: checksSchema,
    handle: ({ db, params, query, user, now }) => db.read((tx) => listChecks(tx, params.period, query, now(), user)),
  }),
  route({
    method: 'get',
    path: '/periods/{period}/estimates',
    summary: "The estimates that would fill a month's gaps. It stores nothing",
    permission: 'read-figures',
    params: periodParams,
    query: estimateQuery,
    result: proposalSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => proposeEstimates(tx, params.period, query, user)),
  }),
  route({
    method: 'post',
    path: '/periods/{period}/estimates',
    summary: "Fill a month's gaps with estimates",
    command: 'import',
    permission: 'review',
    params: periodParams,
    body: estimateQuery.extend({ reason: reasonSchema }).strict(),
    result: importResultSchema,
    async handle(call) {
      const { period } = call.params;
      const { records, left } = await call.db.read((tx) => proposeEstimates(tx, period, call.body, call.user));
      if (records.length > 0)
        return enter(call, `Estimates for ${periodName(period)}.json`, { reason: call.body.reason, records });
      const why = left.slice(0, 3).map(({ meter, obstacle }) => `${meter}: ${obstacle}`);
      throw new Refusal('invalid', [`There is no gap to estimate in ${periodName(period)}.`, ...why].join(' '), {
        left,
      });
    },
  }),
  route({
    method: 'get',
    path: '/estimates',
    summary: 'How far past estimates were from the actual figures that replaced them',
    permission: 'read-figures',
    query: outcomesQuery,
    result: outcomesSchema,
    handle: ({ db, query, user }) => db.read((tx) => estimateOutcomes(tx, query, user)),
  }),
  route({
    method: 'post',
    path: '/records/{record}/split',
    summary: 'Type how a record that spans months is shared between them',
    command: 'split-record',
    params: z.object({ record: z.coerce.number().int().min(1).max(2_000_000_000) }),
    body: COMMANDS['split-record'].input.omit({ record: true }).strict(),
    result: splitResult,
    handle: (call) => ask(call, { type: 'split-record', input: { ...call.body, ...call.params } }),
  }),
];
