import type { Logger } from 'pino';
import type { Database } from '../db/database.ts';
import type { Originals } from '../db/originals.ts';
import type { Period } from '../domain/days.ts';

export interface Context {
  db: Database;
  originals: Originals;
  log: Logger;
  now(): string;
  tellPeriod(period: Period): Promise<void>;
}
