import type { Command } from 'commander';

export function addConnectionCommands(_program: Command): void {}
