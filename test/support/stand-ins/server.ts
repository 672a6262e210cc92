import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** The work is done, and the connection is cut before the reply. */
export const LOST = Symbol('lost');

/** An outside service on loopback. `answer(call)` gives `[status, body, headers]`, or LOST. */
export class StandIn {
  calls = [];
  url = '';
  /** Each may answer one call in the service's place, and is then used up. `next()` lets the service act. */
  faults = [];

  async start() {
    this.server = createServer(async (request, response) => {
      const { method, headers } = request;
      const { pathname, searchParams } = new URL(request.url, this.url);
      const call = { method, headers, path: pathname, query: searchParams, body: await text(request), at: Date.now() };
      this.calls.push(call);
      const index = this.faults.findIndex(([pattern]) => pattern.test(`${method} ${request.url}`));
      const fault = index < 0 ? undefined : this.faults.splice(index, 1)[0][1];
      const answer = await (fault ? fault(() => this.answer(call), response) : this.answer(call));
      if (answer === LOST) return void request.socket.destroy();
      const [status, body, more] = answer;
      const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
      response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...more });
      response.end(isJson ? JSON.stringify(body) : body);
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  next(pattern, fault, times = 1) {
    for (let n = 0; n < times; n += 1) this.faults.push([pattern, fault]);
  }

  /** Takes the calls so far, as "METHOD path". */
  drain() {
    return this.calls.splice(0).map(({ method, path }) => `${method} ${path}`);
  }
}

export const losesReply = (act) => {
  act();
  return LOST;
};
