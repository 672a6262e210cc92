import type { CommandType } from '../../domain/commands/index.ts';
import { claimCertificates, withdrawCertificates } from './certificates.ts';
import { approve, keep, returnPeriod, revise, submit } from './close.ts';
import { connectionHandlers } from './connections.ts';
import { contractHandlers } from './contracts.ts';
import { correctRecord, withdrawDocument, withdrawRecord } from './corrections.ts';
import { importFiles } from './documents.ts';
import type { Handler } from './handler.ts';
import { layoutHandlers } from './layouts.ts';
import { assignFactor, splitRecord, stateFactor } from './methods.ts';
import { noteHandlers } from './notes.ts';
import { decide, undo } from './review.ts';
import { scheduleHandlers } from './schedule.ts';
import { addOwnFactors, changeScope, rebuild, setPolicy } from './settings.ts';
import { approveYear, returnYear, submitYear } from './years.ts';

export const HANDLERS: { [T in CommandType]: Handler<T> } = {
  import: importFiles,
  'change-scope': changeScope,
  'add-factors': addOwnFactors,
  'set-policy': setPolicy,
  rebuild,
  decide,
  undo,
  'withdraw-record': withdrawRecord,
  'correct-record': correctRecord,
  'withdraw-document': withdrawDocument,
  submit,
  return: returnPeriod,
  approve,
  revise,
  keep,
  ...noteHandlers,
  'state-factor': stateFactor,
  'assign-factor': assignFactor,
  'split-record': splitRecord,
  'claim-certificates': claimCertificates,
  'withdraw-claim': withdrawCertificates,
  'submit-year': submitYear,
  'return-year': returnYear,
  'approve-year': approveYear,
  ...layoutHandlers,
  ...contractHandlers,
  ...connectionHandlers,
  ...scheduleHandlers,
};
