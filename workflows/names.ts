// Shared by the workflows and those who start them, so it imports nothing.

/** The workflows that each serve one request, with the summary that Temporal's UI shows. */
export const REQUEST_WORKFLOWS = {
  ingest: 'Import files',
  cancelImport: 'Cancel an import',
  syncSources: 'Fetch new files from the sources',
  handOff: 'Send an approved month to a destination',
  monthlyRun: 'Sync, estimate, and open a month',
} as const;

export const workflowIdOf = (taskQueue: string, ...name: string[]): string => `${taskQueue}/${name.join('-')}`;
