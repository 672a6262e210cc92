import type { Close, Readiness, Submission, Submitted } from '../../domain/close/close.ts';
import type { Change } from '../../domain/explanation/change.ts';

/** What differs between the close of a month and that of a longer period. The steps themselves are in close.ts. */
export interface Closing {
  close: Close;
  /** Of the latest figures. */
  digest: string;
  readiness(step: 'submit' | 'approve'): Promise<Readiness>;
  /** What a submission keeps. `note` takes the place of a drafted restatement note. */
  submitted(note: string | undefined): Promise<Submitted>;
  changesSince(submission: Submission): Promise<Change[]>;
  /** Stores the next version. */
  seal(readiness: Readiness): Promise<{ version: number; seal: string; selfApproved: boolean }>;
}
