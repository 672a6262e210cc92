import { type ZodType, z } from 'zod';
import { COMMANDS, type Command } from '../../domain/commands.ts';
import { monthsTogetherOf, monthsTogetherSchema } from '../../queries/months-together.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { approveResult, stepResult, submitResult } from './close-steps.ts';

const params = COMMANDS['revise-months'].input.pick({ months: true });

const step = <
  const Name extends 'submit' | 'return' | 'approve' | 'revise',
  Body extends ZodType<object>,
  Result extends ZodType,
>(
  name: Name,
  summary: string,
  body: Body,
  result: Result,
) =>
  route({
    method: 'post',
    path: `/months/{months}/${name}` as const,
    summary: `${summary}: all of them or none`,
    command: `${name}-months`,
    params,
    body,
    result,
    handle(call) {
      const input: object = { ...(call.body as object), ...call.params };
      return ask(call, { type: `${name}-months`, input } as Command);
    },
  });

export const monthsRoutes = [
  route({
    method: 'get',
    path: '/months/{months}',
    summary: 'The latest figures of a range of months, and the digest under which they are closed together',
    permission: 'read-figures',
    allSites: true,
    params,
    result: monthsTogetherSchema,
    handle: ({ db, params, now }) => db.read((tx) => monthsTogetherOf(tx, params.months, now())),
  }),
  step(
    'submit',
    'Submit a range of months',
    COMMANDS['submit-months'].input.omit({ months: true }).strict(),
    z.object({ digest: z.string(), months: z.array(submitResult) }),
  ),
  step(
    'return',
    'Send a range of submitted months back',
    COMMANDS['return-months'].input.omit({ months: true }).strict(),
    z.object({ months: z.array(stepResult) }),
  ),
  step(
    'approve',
    'Approve a range of months, each as its own next version',
    COMMANDS['approve-months'].input.omit({ months: true }).strict(),
    z.object({ months: z.array(approveResult) }),
  ),
  step(
    'revise',
    'Reopen a range of approved months',
    COMMANDS['revise-months'].input.omit({ months: true }).strict(),
    z.object({ months: z.array(stepResult) }),
  ),
];
