// Shared by the workflows and those who signal them, so it imports nothing.
export const TASK_QUEUE = 'closebook';

export const SIGNALS = { request: 'request', submission: 'submission', catchUp: 'catchUp' } as const;

export const ORGANISATION = 'organisation';
export const INGEST = 'ingest';

export const periodWorkflowId = (period: string): string => `period-${period}`;
export const ingestWorkflowId = (requestId: string): string => `ingest-${requestId}`;
