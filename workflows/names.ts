// Shared by the workflows and those who signal them, so it imports nothing.
export const SIGNALS = { request: 'request', submission: 'submission', catchUp: 'catchUp' } as const;

export const ORGANISATION = 'organisation';

/** The route of a request that gets a run of this workflow to itself. */
export const ownWorkflow = (workflow: string): string => `own:${workflow}`;
export const INGEST = ownWorkflow('ingest');
