export * from './connections.ts';
export { ingest } from './ingest.ts';
export { organisation } from './organisation.ts';
export { periodClose } from './period-close.ts';
