export * from './connections.ts';
export { ingest } from './ingest.ts';
export { monthlyClose, scheduledRun } from './monthly-close.ts';
export { notices } from './notices.ts';
export { organisation } from './organisation.ts';
export { periodClose } from './period-close.ts';
