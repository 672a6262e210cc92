import type { Provider } from '../domain/shared/sign-on.ts';
import { neededSetting, secureUrlSetting } from './settings.ts';

const ISSUER = 'CLOSEBOOK_OIDC_ISSUER';

/** The provider of single sign-on, if the operator has named one. */
export async function openProvider(): Promise<Provider | undefined> {
  const issuer = secureUrlSetting(ISSUER);
  if (!issuer) return undefined;
  return (await import('../connectors/openid.ts')).openIdProvider({
    issuer,
    client: neededSetting('CLOSEBOOK_OIDC_CLIENT_ID', ISSUER),
    secret: neededSetting('CLOSEBOOK_OIDC_CLIENT_SECRET', ISSUER),
  });
}
