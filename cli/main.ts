#!/usr/bin/env node
// Start-up stays quick: commands import the server and the readers only when they run.
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { Refusal } from '../domain/shared/refusal.ts';
import { addAuditCommands } from './commands/audit.ts';
import { addBillCommands } from './commands/bills.ts';
import { addBoardCommands } from './commands/board.ts';
import { addCertificateCommands } from './commands/certificates.ts';
import { addCloseCommands } from './commands/close.ts';
import { addContractCommands } from './commands/contracts.ts';
import { addDocumentCommands } from './commands/documents.ts';
import { addEstimateCommands } from './commands/estimates.ts';
import { addFactorCommands } from './commands/factors.ts';
import { addFactCommands } from './commands/facts.ts';
import { addDestinationCommands, addHandoffCommands } from './commands/handoffs.ts';
import { addInventoryCommands } from './commands/inventory.ts';
import { addNoteCommands } from './commands/notes.ts';
import { addReadCommand } from './commands/read.ts';
import { addReportCommands } from './commands/reports.ts';
import { addReviewCommands } from './commands/review.ts';
import { addScheduleCommands } from './commands/schedule.ts';
import { addServerCommands } from './commands/server.ts';
import { addSettingsCommands } from './commands/settings.ts';
import { addSourceCommands } from './commands/sources.ts';
import { addUserCommands } from './commands/users.ts';
import { addYearCommands } from './commands/years.ts';
import { examples } from './define.ts';
import { groupByJob } from './help.ts';
import { printFailure } from './output.ts';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const program = new Command('closebook')
  .description('The monthly close for energy and emissions data.')
  .option('--data <folder>', 'the data folder (default: CLOSEBOOK_DATA, else ~/.closebook)')
  .option('--json', 'print one JSON document')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help for usage and examples.')
  .exitOverride()
  .addHelpText('after', examples(['serve', 'scope import meters.csv', 'import bills/', 'report 2026-09']))
  .addHelpText('after', '\nNew here? Follow docs/first-close.md. `closebook --version` names this release.');

const group = (name: string, description: string): Command => program.command(name).description(description);

addServerCommands(program);
addDocumentCommands(program);
addReadCommand(program);
addReportCommands(program);
addReviewCommands(program);
addCloseCommands(program);
addSettingsCommands(program);
addNoteCommands(program);
addFactorCommands(group('factors', 'emission factors'));
addCertificateCommands(group('certificates', 'the register of energy certificates'));
addEstimateCommands(program);
addYearCommands(group('year', 'financial years and quarters'));
addInventoryCommands(program);
addBoardCommands(program);
addAuditCommands(program);
addFactCommands(group('facts', 'tables for Power BI and the like'));
addBillCommands(program);
addContractCommands(program);
addSourceCommands(group('sources', 'mailboxes, folders and SharePoint libraries that files are fetched from'));
addDestinationCommands(group('destinations', 'reporting platforms that figures are sent to'));
addHandoffCommands(group('handoff', 'send approved versions to a destination'));
addScheduleCommands(program);
addUserCommands(program);
groupByJob(program);

// `closebook report | head` closes the pipe, which is no failure.
process.stdout.on('error', () => process.exit());

const json = process.argv.includes('--json');
try {
  // `--version` belongs to `report` and `trace` once a command is named.
  if (['--version', '-V'].includes(process.argv[2] ?? '')) console.log(version);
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
