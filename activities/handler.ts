import type { Tx } from '../db/database.ts';
import type { DocumentState } from '../db/documents.ts';
import type { CommandOf, CommandType } from '../domain/commands.ts';
import type { Person, User } from '../domain/shared/access.ts';

export interface Asker {
  requestId: string;
  user: User;
  by: Person;
  at: string;
  /** The digest that the period's workflow has just reconciled. */
  reconciled?: string;
}

/** Stores a command's facts and marks what they make stale. A `Refusal` undoes all of it. */
export type Handler<T extends CommandType> = (tx: Tx, input: CommandOf<T>, asker: Asker) => Promise<unknown>;

/** Turns a held document's proposal into a template or a contract. Both steps return the documents to read again. */
export interface LayoutKind {
  confirm(
    tx: Tx,
    waiting: DocumentState[],
    answer: { value?: string; correction?: unknown },
    asker: Asker,
  ): Promise<{ id: string; version: number; reread: string[] }>;
  retract(tx: Tx, taught: { id: string; version: number }, asker: Asker): Promise<string[]>;
}
