import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Started } from './started.ts';

export interface Listening {
  host: string;
  port: number;
}

/** Returns the address at which this machine reaches it. */
export async function listen(listener: RequestListener, { host, port }: Listening, started: Started): Promise<string> {
  // An upload may take longer than Node allows a request by default.
  const server = createServer({ requestTimeout: 3_600_000 }, listener);
  await once(server.listen(port, host), 'listening').catch((error) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.message;
    throw new Refusal('unavailable', `Cannot listen on port ${port} of ${host}: ${cause}.`);
  });
  started.add(() => server.close().closeAllConnections());
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}
