import type { ListedFile, Listing } from '../domain/sources/sync.ts';
import { ConnectorFailure } from './failure.ts';

/** A place that files are fetched from. It only ever reads. */
export interface Source {
  /**
   * Every file that is there now. A listing is whole or it throws, since a part would look like a removal.
   * `cursor` is what the last listing returned, and `isKnown` says which files will not be fetched.
   */
  list(cursor: string | undefined, isKnown: (file: ListedFile) => boolean): Promise<Listing & { cursor?: string }>;
  /** The bytes of a listed file. They count only if they end without an error. */
  read(file: ListedFile): AsyncIterable<Uint8Array>;
  close?(): void;
}

/** The file is no longer as it was listed. The next sync takes it. */
export class Changed extends Error {}

/** This file cannot be had, though others may be. */
export class FileFailure extends ConnectorFailure {}
