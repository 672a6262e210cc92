import type { RequestListener } from 'node:http';
import type { Logger } from 'pino';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Tx } from '../db/database.ts';
import { ledgerCounts } from '../db/monitoring.ts';

const registry = new Registry();
collectDefaultMetrics({ register: registry });

const durations = new Histogram({
  name: 'closebook_http_request_seconds',
  help: 'Time to answer, by route',
  labelNames: ['method', 'route', 'status'],
  buckets: [0.01, 0.05, 0.25, 1, 5, 30],
  registers: [registry],
});

/** Times and logs each request by its route. The path and query are left out, as they can hold a one-time link. */
export const observed =
  (app: RequestListener, log: Logger): RequestListener =>
  (request, response) => {
    const end = durations.startTimer();
    response.once('close', () => {
      const route = String((request as { route?: { path: unknown } }).route?.path ?? 'other');
      const labels = { method: request.method ?? '', route, status: response.statusCode };
      log.debug({ ...labels, seconds: end(labels) }, 'Answered');
    });
    app(request, response);
  };

/** This process's figures and the ledger's, in Prometheus's text format. */
export async function metricsOf(tx: Tx, now: string): Promise<string> {
  const ledger = new Registry();
  for (const { name, help, value } of await ledgerCounts(tx, now))
    new Gauge({ name: `closebook_${name}`, help, registers: [ledger] }).set(value);
  return Registry.merge([registry, ledger]).metrics();
}
