// An OpenID Connect provider, by the authorization code flow with PKCE.
import * as openid from 'openid-client';
import type { Provider } from '../domain/shared/sign-on.ts';

export interface OpenIdSettings {
  issuer: string;
  client: string;
  secret: string;
}

/** Microsoft Entra ID has a claim of its own for it, and some providers write the value as text. */
const vouchedAddress = ({ email, email_verified, xms_edov }: Record<string, unknown>): string | undefined =>
  typeof email === 'string' && [email_verified, xms_edov].some((said) => String(said) === 'true') ? email : undefined;

export function openIdProvider({ issuer, client, secret }: OpenIdSettings): Provider {
  // Asked at each sign-in, so that the server starts, and admins get in, while the provider is down.
  async function discover(): Promise<openid.Configuration> {
    // The settings allow http only on this machine.
    const execute = [
      openid.enableNonRepudiationChecks,
      ...(issuer.startsWith('http:') ? [openid.allowInsecureRequests] : []),
    ];
    const authenticate: openid.ClientAuth = (server, ...rest) =>
      // Servers disagree on how the other method, Basic, escapes a secret.
      (server.token_endpoint_auth_methods_supported?.includes('client_secret_post')
        ? openid.ClientSecretPost
        : openid.ClientSecretBasic)(secret)(server, ...rest);
    return openid.discovery(new URL(issuer), client, undefined, authenticate, { execute, timeout: 10 });
  }

  return {
    async begin(returnUrl) {
      const [verifier, state, nonce] = [openid.randomPKCECodeVerifier(), openid.randomState(), openid.randomNonce()];
      const url = openid.buildAuthorizationUrl(await discover(), {
        redirect_uri: returnUrl,
        scope: 'openid email',
        code_challenge: await openid.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
        state,
        nonce,
      });
      return { url: url.href, proof: [verifier, state, nonce].join('.') };
    },

    async finish(arrivedAt, proof) {
      const [pkceCodeVerifier, expectedState = '', expectedNonce] = proof.split('.');
      const provider = await discover();
      const checks = { pkceCodeVerifier, expectedState, expectedNonce, idTokenExpected: true };
      const tokens = await openid.authorizationCodeGrant(provider, arrivedAt, checks);
      const claims = tokens.claims() as openid.IDToken;
      // The standard lets a provider keep the address out of the ID token.
      const asks = !vouchedAddress(claims) && provider.serverMetadata().userinfo_endpoint;
      const about = asks ? await openid.fetchUserInfo(provider, tokens.access_token, claims.sub) : claims;
      return { issuer: claims.iss, subject: claims.sub, email: vouchedAddress(about) };
    },
  };
}
