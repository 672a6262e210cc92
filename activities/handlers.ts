import type { CommandType } from '../domain/commands.ts';
import { closeQuery, raiseQuery, replyToQuery } from './audit/queries.ts';
import { importPayables, keepSample, markSample } from './audit/testing.ts';
import { approve, keep, returnPeriod, revise, submit } from './close/close.ts';
import { approveMonths, returnMonths, reviseMonths, submitMonths } from './close/months-together.ts';
import { noteHandlers } from './close/notes.ts';
import { scheduleHandlers } from './close/schedule.ts';
import { cancelImport, importFiles } from './extraction/import.ts';
import type { Handler } from './handler.ts';
import { billHandlers } from './review/bills.ts';
import { contractHandlers } from './review/contracts.ts';
import { correctRecord, withdrawDocument, withdrawRecord } from './review/corrections.ts';
import { decide, undo } from './review/review.ts';
import { claimCertificates, withdrawCertificates } from './setup/certificates.ts';
import { setDenominator } from './setup/denominators.ts';
import { changeEntities, removeEntity } from './setup/entities.ts';
import { addOwnFactors, assignFactor, stateFactor, withdrawFactor } from './setup/factors.ts';
import { splitRecord } from './setup/methods.ts';
import { mergeMeters, mergeSites, removeMeter, removeSite, renameMeter, renameSite } from './setup/renaming.ts';
import { changeScope, rebuild, setPolicy } from './setup/settings.ts';
import { withTableNotes } from './setup/table-notes.ts';
import { connectionHandlers } from './sources/connections.ts';

export const HANDLERS: { [T in CommandType]: Handler<T> } = {
  import: importFiles,
  'change-scope': withTableNotes<'change-scope'>(changeScope),
  'change-entities': withTableNotes<'change-entities'>(changeEntities),
  'cancel-import': cancelImport,
  'remove-entity': removeEntity,
  'set-denominator': setDenominator,
  'rename-meter': renameMeter,
  'merge-meters': mergeMeters,
  'remove-meter': removeMeter,
  'rename-site': renameSite,
  'merge-sites': mergeSites,
  'remove-site': removeSite,
  'add-factors': withTableNotes<'add-factors'>(addOwnFactors),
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
  'submit-months': submitMonths,
  'return-months': returnMonths,
  'approve-months': approveMonths,
  'revise-months': reviseMonths,
  ...noteHandlers,
  'state-factor': stateFactor,
  'withdraw-factor': withdrawFactor,
  'assign-factor': assignFactor,
  'split-record': splitRecord,
  'claim-certificates': claimCertificates,
  'withdraw-claim': withdrawCertificates,
  'draw-sample': keepSample,
  'mark-sample': markSample,
  'import-payables': importPayables,
  'raise-query': raiseQuery,
  'reply-to-query': replyToQuery,
  'close-query': closeQuery,
  ...billHandlers,
  ...contractHandlers,
  ...connectionHandlers,
  ...scheduleHandlers,
};
