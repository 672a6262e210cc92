// What a person can ask of the ledger. The API stores a command as a request, and a workflow has it applied.
import type { z } from 'zod';
import { accountingCommands } from './accounting.ts';
import { connectionCommands } from './connections.ts';
import { contractCommands } from './contracts.ts';
import { coreCommands } from './core.ts';
import { layoutCommands } from './layouts.ts';
import { noteCommands } from './notes.ts';
import { scheduleCommands } from './schedule.ts';

export const commandSchemas = {
  ...coreCommands,
  ...noteCommands,
  ...accountingCommands,
  ...layoutCommands,
  ...contractCommands,
  ...connectionCommands,
  ...scheduleCommands,
};

export type CommandType = keyof typeof commandSchemas;
export type CommandOf<T extends CommandType> = z.infer<(typeof commandSchemas)[T]>;
export type Command = { [T in CommandType]: { type: T; input: CommandOf<T> } }[CommandType];
