import type { Logger } from 'pino';
import type { Database } from '../db/database.ts';
import type { Originals } from '../db/originals.ts';
import type { Provider } from '../domain/shared/sign-on.ts';
import type { Signaller } from '../workflows/signaller.ts';

export interface Services {
  db: Database;
  originals: Originals;
  signaller: Signaller;
  log: Logger;
  now(): string;
  /** Of single sign-on, where that is set up. */
  provider: Provider | undefined;
  /** Gives the server's own terminal a new token, if its last one has been ended. */
  renewTerminal(): Promise<void>;
}
