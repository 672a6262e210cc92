// Shared by the workflows and those who signal them, so it imports nothing.
export const SIGNALS = { request: 'request', submission: 'submission', catchUp: 'catchUp' } as const;

export const ORGANISATION = 'organisation';
