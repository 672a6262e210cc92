import type { Command } from 'commander';

export function addNoteCommands(_program: Command): void {}
