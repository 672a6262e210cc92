import { LIMITS } from '../domain/shared/limits.ts';
import type { GraphApplication } from '../domain/sources/connections.ts';
import { ConnectorFailure } from './failure.ts';
import { AccessToken } from './oauth.ts';
import { type Call, Service, type Surroundings } from './service.ts';
import { Changed, FileFailure } from './source.ts';

export const DOWNLOAD_MS = 900_000;

export interface GraphClient {
  graph: Service;
  /** Carries the application's token, and goes to Graph's own address only. */
  get(url: URL, call?: Pick<Call, 'headers' | 'timeoutMs'>): Promise<Response>;
  /** The bytes of a file or message that was asked for. */
  contentOf(answer: Response): AsyncGenerator<Uint8Array>;
}

export function graphClient(settings: GraphApplication, surroundings: Surroundings): GraphClient {
  const { tenant, client, secret, graphUrl, loginUrl } = settings;
  const graph = new Service('Microsoft Graph', surroundings);
  const token = new AccessToken(new Service("Microsoft's sign-in", surroundings), {
    tokenUrl: `${loginUrl}/${tenant}/oauth2/v2.0/token`,
    client,
    secret,
    scope: `${graphUrl}/.default`,
  });
  const send: GraphClient['get'] = async (url, call) =>
    graph.send(url, {
      ...call,
      headers: { ...call?.headers, authorization: `Bearer ${graph.guard(await token.get())}` },
    });
  return {
    graph,
    async get(url, call) {
      if (url.origin !== new URL(graphUrl).origin)
        throw new ConnectorFailure('Microsoft Graph gave a link to another address, which is not followed');
      const answer = await send(url, call);
      if (answer.status !== 401) return answer;
      await graph.expect(answer, 401);
      token.forget();
      return send(url, call);
    },
    async *contentOf(answer) {
      if (answer.status !== 200) {
        const { message } = await graph.refusal(answer);
        throw answer.status === 404 ? new Changed() : new FileFailure(message);
      }
      try {
        yield* graph.bytes(answer, LIMITS.fileBytes);
      } catch (error) {
        throw error instanceof ConnectorFailure ? new FileFailure(error.message) : error;
      }
    },
  };
}
