import { z } from 'zod';
import { presentFailures } from '../../db/faults.ts';
import { unique } from '../../domain/shared/collections.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { ask, awaitRequest, requestSchema } from '../commands.ts';
import { metricsOf } from '../metrics.ts';
import { route } from '../route.ts';

export const systemRoutes = [
  route({
    method: 'get',
    path: '/health',
    summary: 'Whether the server is up',
    permission: 'anyone',
    result: z.object({ status: z.literal('ok') }),
    handle: async () => ({ status: 'ok' }),
  }),
  route({
    method: 'get',
    path: '/health/ready',
    summary: 'Whether it can work: the database and Temporal answer, and a worker has been seen',
    permission: 'anyone',
    result: z.object({
      status: z.enum(['ready', 'degraded']).describe('Degraded while a step that failed has not worked since.'),
      failing: z.array(z.string()).optional().describe('Those steps. `closebook check` gives the causes.'),
    }),
    async handle({ db, signaller }) {
      const lacking = (what: string) => (): never => {
        throw new Refusal('unavailable', `Not ready: ${what}.`);
      };
      const faults = await db.read(presentFailures).catch(lacking('the database does not answer'));
      if ((await signaller.workers().catch(lacking('Temporal does not answer'))) === 0)
        lacking('no worker is running')();
      // It is still 200: all other work goes on, so a load balancer must not take the server away.
      return faults.length > 0
        ? { status: 'degraded', failing: unique(faults.map(({ step }) => step)) }
        : { status: 'ready' };
    },
  }),
  route({
    method: 'get',
    path: '/metrics',
    summary: 'Metrics for Prometheus',
    permission: 'read-settings',
    allSites: true,
    result: 'text/plain',
    async handle({ db, response, now }) {
      response.type('text/plain; version=0.0.4').send(await db.read((tx) => metricsOf(tx, now())));
    },
  }),
  route({
    method: 'get',
    path: '/requests/{id}',
    summary: 'Wait for a request of your own that was answered with 202',
    permission: 'read-figures',
    params: z.object({ id: z.uuid() }),
    result: requestSchema,
    handle: (call) => awaitRequest(call, call.params.id),
  }),
  route({
    method: 'post',
    path: '/rebuild',
    summary: 'Calculate the latest view of every period again from the facts',
    command: 'rebuild',
    result: z.object({ meters: z.number() }),
    handle: (call) => ask(call, { type: 'rebuild', input: {} }),
  }),
];
