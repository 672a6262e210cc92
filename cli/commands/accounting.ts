import type { Command } from 'commander';

export function addAccountingCommands(_program: Command): void {}
