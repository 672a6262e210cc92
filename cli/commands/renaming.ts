import type { Command } from 'commander';
import type { Api } from '../api.ts';
import { action, define, REASON } from '../define.ts';

type Send = (api: Api, reason: string, ...names: [string, string]) => Promise<{ changes: string[] }>;

export function addRenamingCommands(scope: Command): void {
  const add = (usage: string, description: string, example: string, send: Send): void => {
    define(scope, usage, description, [`scope ${example}`])
      .requiredOption(...REASON)
      .action(
        action<{ reason: string }, [string, string]>(async ({ api, print, options }, ...names) => {
          print(await send(api, options.reason, ...names), ({ changes }) => changes);
        }),
      );
  };
  add(
    'rename <meter> <new>',
    'rename a meter; its history follows, and the old name still finds it',
    'rename WH Warehouse --reason "Mistyped"',
    (api, reason, meter, to) => api.post('/meters/rename', { meter, to, reason }),
  );
  add(
    'merge <meter> <into>',
    'make two meters that are one supply into one; this cannot be undone',
    'merge Warehuose Warehouse --reason "Added twice"',
    (api, reason, meter, into) => api.post('/meters/merge', { meter, into, reason }),
  );
  add('remove <meter>', 'remove a meter that was never used', 'remove Test --reason "A trial"', (api, reason, meter) =>
    api.post('/meters/remove', { meter, reason }),
  );
  add(
    'rename-site <site> <new>',
    'rename a site; its history and its people follow',
    'rename-site Depot "Adelaide depot" --reason "There are two now"',
    (api, reason, site, to) => api.post('/sites/rename', { site, to, reason }),
  );
  add(
    'merge-site <site> <into>',
    'make two sites into one; people who had either get both',
    'merge-site HQ "Head office" --reason "One building"',
    (api, reason, site, into) => api.post('/sites/merge', { site, into, reason }),
  );
  add(
    'remove-site <site>',
    'remove a site whose meters were never used',
    'remove-site Darwin --reason "The lease fell through"',
    (api, reason, site) => api.post('/sites/remove', { site, reason }),
  );
}
