// What workflows hear and say. A decision carries only the id of a request that the API has authenticated and stored,
// so no business data enters a history, and a forged signal can do nothing.
import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { CloseStatus } from '../activities/close/periods.ts';

/** A person's decisions about a period. `COMMANDS` says which of them a command travels as. */
export const DECISIONS = ['submit', 'approve', 'return', 'revise', 'keep', 'decideItem'] as const;

/** A command that belongs to no one period. */
export const REQUEST = 'request';

/** Newer data, or a decision made elsewhere, has changed what the period would report. */
export const figuresMovedSignal = defineSignal('figuresMoved');

/** The database holds work that is owed. */
export const catchUpSignal = defineSignal('catchUp');

export const statusQuery = defineQuery<CloseStatus>('status');
