// A real OpenID Connect provider on loopback. Whatever name is typed at its sign-in is an account.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const FORM = `<!doctype html><link rel="icon" href="data:,"><form method="post">
  <label>Account <input name="account"></label><button>Continue</button><button name="cancel" value="1">Cancel</button></form>`;

/** `accounts` maps a name to its claims. The provider answers once it is told the application's address. */
export async function startProvider(accounts) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // To a browser this is another site than 127.0.0.1, as a real provider is.
  const issuer = `http://localhost:${server.address().port}`;
  const client = { client_id: 'closebook', client_secret: 'a secret+with/signs' };

  function serve(url) {
    const provider = new Provider(issuer, {
      clients: [{ ...client, redirect_uris: [`${url}/api/v1/sign-on/return`] }],
      jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['for the test'] },
      claims: { email: ['email', 'email_verified'] },
      features: { devInteractions: { enabled: false } },
      ttl: Object.fromEntries(['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'].map((kind) => [kind, 600])),
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    });
    const answer = provider.callback();
    server.on('request', async (request, response) => {
      if (!request.url.startsWith('/interaction/')) return answer(request, response);
      if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(FORM);
      const typed = new URLSearchParams(await text(request));
      if (typed.has('cancel')) return provider.interactionFinished(request, response, { error: 'access_denied' });
      const accountId = typed.get('account');
      const grant = new provider.Grant({ accountId, clientId: client.client_id });
      grant.addOIDCScope('openid email');
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
  }
  const env = {
    CLOSEBOOK_OIDC_ISSUER: issuer,
    CLOSEBOOK_OIDC_CLIENT_ID: client.client_id,
    CLOSEBOOK_OIDC_CLIENT_SECRET: client.client_secret,
  };
  return { issuer, env, serve, stop: () => server.close().closeAllConnections() };
}
