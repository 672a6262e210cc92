import type { Logger } from 'pino';
import type { Database } from '../db/database.ts';
import type { Originals } from '../db/originals.ts';
import type { Signaller } from '../workflows/signaller.ts';

export interface Context {
  db: Database;
  originals: Originals;
  log: Logger;
  now(): string;
  signaller: Pick<Signaller, 'catchUp'>;
}
