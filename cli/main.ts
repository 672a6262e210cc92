#!/usr/bin/env node
// Start-up stays quick: commands import the server and the readers only when they run.
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { Refusal } from '../domain/refusal.ts';
import { addAccountingCommands } from './commands/accounting.ts';
import { addCloseCommands } from './commands/close.ts';
import { addConnectionCommands } from './commands/connections.ts';
import { addContractCommands } from './commands/contracts.ts';
import { addDocumentCommands } from './commands/documents.ts';
import { addLayoutCommands } from './commands/layouts.ts';
import { addNoteCommands } from './commands/notes.ts';
import { addReadCommand } from './commands/read.ts';
import { addReportCommands } from './commands/reports.ts';
import { addReviewCommands } from './commands/review.ts';
import { addScheduleCommands } from './commands/schedule.ts';
import { addServerCommands } from './commands/server.ts';
import { addSettingsCommands } from './commands/settings.ts';
import { addUserCommands } from './commands/users.ts';
import { examples } from './define.ts';
import { printFailure } from './output.ts';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const program = new Command('closebook')
  .description('The monthly close for energy and emissions data.')
  .option('--data <folder>', 'the data folder (default: CLOSEBOOK_DATA, else ~/.closebook)')
  .option('--json', 'print one JSON document')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help for usage and examples.')
  .exitOverride()
  .addHelpText('after', examples(['serve', 'scope import meters.csv', 'import bills/', 'report 2026-09']));

for (const add of [
  addServerCommands,
  addDocumentCommands,
  addReadCommand,
  addReportCommands,
  addReviewCommands,
  addCloseCommands,
  addSettingsCommands,
  addNoteCommands,
  addAccountingCommands,
  addLayoutCommands,
  addContractCommands,
  addConnectionCommands,
  addScheduleCommands,
  addUserCommands,
]) {
  add(program);
}

// `closebook report | head` closes the pipe, which is no failure.
process.stdout.on('error', () => process.exit());

const json = process.argv.includes('--json');
try {
  // `--version` belongs to `report` and `trace` once a command is named.
  if (process.argv[2] === '--version') console.log(version);
  else await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    if (json && error.exitCode !== 0)
      printFailure({ code: 'usage', message: error.message.replace(/^error: /, '') }, json);
  } else {
    process.exitCode = 1;
    if (!(error instanceof Refusal)) console.error(error);
    printFailure(error instanceof Refusal ? error.body : { code: 'internal', message: String(error) }, json);
  }
}
