import { defineSignal } from '@temporalio/workflow';
import { SIGNALS } from './names.ts';

/** Carries only the id of a request that the API has authenticated and stored, so a forged one can do nothing. */
export const requestSignal = defineSignal<[requestId: string]>(SIGNALS.request);
export const submissionSignal = defineSignal<[requestId: string]>(SIGNALS.submission);

/** Says that the database holds news: figures have moved, or work is owed. */
export const catchUpSignal = defineSignal(SIGNALS.catchUp);
