import type { Command } from 'commander';
import { addAuditCommands } from './audit.ts';
import { addCertificateCommands } from './certificates.ts';
import { addEstimateCommands } from './estimates.ts';
import { addFactorCommands } from './factors.ts';
import { addFactCommands } from './facts.ts';
import { addYearCommands } from './years.ts';

export function addAccountingCommands(program: Command): void {
  addFactorCommands(program.command('factors').description('emission factors'));
  addCertificateCommands(program.command('certificates').description('the register of energy certificates'));
  addEstimateCommands(program);
  addYearCommands(program.command('year').description('financial years and quarters'));
  addAuditCommands(program);
  addFactCommands(program.command('facts').description('tables for Power BI and the like'));
}
