import type { Tx } from '../../db/database.ts';
import type { Person, User } from '../../domain/access.ts';
import type { CommandOf, CommandType } from '../../domain/commands.ts';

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
