import { z } from 'zod';
import type { Service } from './service.ts';

const tokenSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number() });
const RENEW_EARLY_MS = 60_000;

/** An application that signs in as itself, by OAuth's client credentials grant. */
export interface Application {
  tokenUrl: string;
  client: string;
  /** The name of the variable that holds the client secret. */
  secret: string;
  scope: string;
}

/** An application's access token, kept in memory until shortly before it ends. */
export class AccessToken {
  readonly #login: Service;
  readonly #application: Application;
  #held: { value: string; until: number } | undefined;

  constructor(login: Service, application: Application) {
    this.#login = login;
    this.#application = application;
  }

  async get(): Promise<string> {
    if (this.#held && Date.now() < this.#held.until) return this.#held.value;
    const { tokenUrl, client, secret, scope } = this.#application;
    const body = new URLSearchParams({
      grant_type: 'client_credentials',
      client_id: client,
      client_secret: await this.#login.secret(secret),
      scope,
    });
    const answer = await this.#login.send(tokenUrl, { method: 'POST', body });
    const { access_token, expires_in } = await this.#login.json(answer, tokenSchema);
    this.#held = { value: access_token, until: Date.now() + expires_in * 1000 - RENEW_EARLY_MS };
    return access_token;
  }

  forget(): void {
    this.#held = undefined;
  }
}
