import type { Contract } from '../../../domain/contracts/contract.ts';
import type { Question } from '../../../domain/contracts/questions.ts';

/** What a file's run under a contract has turned up. All but warnings hold the file. */
export class Verdicts {
  /** Drift that cannot change a value. */
  readonly warnings: string[] = [];
  /** Drift that can. `amended` is the contract that would fit the file. */
  readonly drift: string[] = [];
  /** A person may accept these for this one file. */
  readonly findings: string[] = [];
  /** Nothing counts until the contract or the file is changed. */
  readonly obstacles: string[] = [];
  readonly questions: Question[] = [];
  readonly newUnits = new Set<string>();
  sheetsUnread = false;
  amended: Contract;

  constructor(contract: Contract) {
    this.amended = contract;
  }

  ask(question: Question): void {
    if (!this.questions.some(({ id }) => id === question.id)) this.questions.push(question);
  }

  find(finding: string): void {
    if (!this.findings.includes(finding)) this.findings.push(finding);
  }

  amend(cause: string, change: (contract: Contract) => Partial<Contract>): void {
    if (!this.drift.includes(cause)) this.drift.push(cause);
    this.amended = { ...this.amended, ...change(this.amended) };
  }
}
