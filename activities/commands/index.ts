import type { CommandType } from '../../domain/commands.ts';
import { approve, keep, returnPeriod, revise, submit } from './close.ts';
import { correctRecord, withdrawDocument, withdrawRecord } from './corrections.ts';
import { addTemplateVersion, importFiles } from './documents.ts';
import type { Handler } from './handler.ts';
import { decide, undo } from './review.ts';
import { addOwnFactors, changeScope, rebuild, setPolicy } from './settings.ts';

export const HANDLERS: { [T in CommandType]: Handler<T> } = {
  import: importFiles,
  'add-template': addTemplateVersion,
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
};
