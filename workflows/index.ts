export { handOff, syncSources } from './connections.ts';
export { cancelImport, ingest } from './ingest.ts';
export { monthlyRun, scheduledRun } from './monthly-run.ts';
export { notices } from './notices.ts';
export { organisation } from './organisation.ts';
export { reportingPeriod } from './reporting-period.ts';
