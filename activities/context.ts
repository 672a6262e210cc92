import type { Logger } from 'pino';
import type { Channel } from '../connectors/channel.ts';
import type { Database } from '../db/database.ts';
import type { Originals } from '../db/originals.ts';
import type { Signaller } from '../workflows/signaller.ts';

/** How notices leave the app. */
export interface Post {
  channels: Record<string, Channel>;
  gatherSeconds: number;
  publicUrl?: string;
}

export interface Context {
  db: Database;
  originals: Originals;
  log: Logger;
  now(): string;
  signaller: Signaller;
  post: Post;
  /** Runs `calculateBatches` on another core. Absent for a database that only one connection can open. */
  calculateOnThread?(batches: string[][]): Promise<void>;
}
