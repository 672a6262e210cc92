import type { GraphApplication } from '../domain/sources/connections.ts';
import { ConnectorFailure } from './failure.ts';
import { AccessToken } from './oauth.ts';
import { type Call, Service, type Surroundings } from './service.ts';

export interface GraphClient {
  graph: Service;
  /** Carries the application's token, and goes to Graph's own address only. */
  get(url: URL, call?: Pick<Call, 'headers' | 'timeoutMs'>): Promise<Response>;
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
  };
}
