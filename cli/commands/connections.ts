import type { Command } from 'commander';
import { addDestinationCommands, addHandoffCommands } from './handoffs.ts';
import { addSourceCommands } from './sources.ts';

export function addConnectionCommands(program: Command): void {
  addSourceCommands(
    program.command('sources').description('folders and SharePoint libraries that files are fetched from'),
  );
  addDestinationCommands(program.command('destinations').description('reporting platforms that figures are sent to'));
  addHandoffCommands(program.command('handoff').description('send approved versions to a destination'));
}
