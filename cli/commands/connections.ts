import type { Command } from 'commander';
import { addSourceCommands } from './sources.ts';

export function addConnectionCommands(program: Command): void {
  addSourceCommands(
    program.command('sources').description('folders and SharePoint libraries that files are fetched from'),
  );
}
