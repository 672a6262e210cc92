import type { Command } from 'commander';
import { groupsOf } from '../../domain/shared/collections.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { counted, listed } from '../../domain/shared/wording.ts';
import { placeOf } from '../../domain/sources/connections.ts';
import type { Sources, SyncRow } from '../../queries/sources.ts';
import { action, define, type Lines, REASON } from '../define.ts';
import { table, UNKNOWN } from '../output.ts';
import { addSetUpCommands } from './source-set-up.ts';

export const minuteOf = (at: string): string => at.slice(0, 16).replace('T', ' ');

const showSync = ({ source, failure, files, taken, renamed, removed, waiting, leftOut }: SyncRow): Lines => [
  failure && `! ${source} failed. ${failure}.`,
  (!failure || taken + renamed + removed > 0) &&
    `${source}: ${taken} new or changed, ${renamed} renamed, ${removed} removed; ${counted(files, 'file')} in all.`,
  waiting.length > 0 && `  Empty or still being written, so left for the next sync: ${listed(waiting, 10)}`,
  leftOut.length > 0 && `  Left out: ${listed(leftOut, 10)}`,
];

function showSources({ sources }: Sources): Lines {
  if (sources.length === 0) return ['No source is set up. An admin adds one with: closebook sources add-folder'];
  const rows = sources.map(({ name, kind, settings, files, syncing, lastSync }) => [
    name,
    kind,
    syncing ? 'syncing' : !lastSync ? 'never synced' : lastSync.failure ? 'failed' : 'synced',
    lastSync ? minuteOf(lastSync.at) : UNKNOWN,
    String(files),
    settings ? placeOf(settings) : '',
  ]);
  return [
    table(['Source', 'Kind', 'State', 'Last sync (UTC)', 'Files>', 'Place'], rows),
    sources.map(({ lastSync }) => lastSync?.failure && `! ${lastSync.source} failed. ${lastSync.failure}.`),
  ];
}

function addSyncCommands(sources: Command): void {
  define(sources, 'list', 'list the sources and how each last sync went', ['sources list']).action(
    action(async ({ api, print }) => print(await api.get('/sources'), showSources)),
  );

  define(sources, 'sync [name]', 'fetch and read what is new', ['sources sync', 'sources sync bills --accept-removals'])
    .option('--accept-removals', 'confirm that the source has really lost all or most of its files')
    .action(
      action<{ acceptRemovals?: boolean }, [string | undefined]>(async ({ api, print, options }, source) => {
        const result = await api.post('/syncs', { source, acceptRemovals: options.acceptRemovals });
        print(result, ({ syncs, documents, openRemovals }) => [
          syncs.length === 0 && 'No source is set up.',
          syncs.map(showSync),
          documents.length > 0 &&
            `Documents: ${groupsOf(documents, ({ outcome }) => outcome)
              .map((same) => `${same.length} ${same[0].outcome}`)
              .join(', ')}.`,
          documents.map(({ problems }) => problems.map(({ message }) => message)),
          openRemovals > 0 &&
            `Removed files to withdraw or keep: ${openRemovals}. See them with: closebook sources removed`,
        ]);
        if (result.syncs.some(({ failure }) => failure) || result.documents.some(({ outcome }) => outcome === 'failed'))
          process.exitCode = 1;
      }),
    );
}

function addRemovalCommands(sources: Command): void {
  define(sources, 'removed', 'list the files that have left their source', [
    'sources removed',
    'sources removed --kept',
  ])
    .option('--kept', 'list those that were kept, with who said so and why')
    .action(
      action<{ kept?: boolean }>(async ({ api, print, options }) => {
        if (options.kept)
          return print(await api.all('/removals/kept', 'kept'), ({ kept }) =>
            table(
              ['Source', 'File', 'Kept by', 'On', 'Why'],
              kept.map(({ source, name, by, at, reason }) => [source, name, by.name, at.slice(0, 10), reason]),
            ),
          );
        print(await api.all('/removals', 'removals'), ({ removals }) =>
          removals.length === 0
            ? ['No removed file waits for an answer.']
            : [
                table(
                  ['Id>', 'Records>', 'Warning'],
                  removals.map(({ id, recordCount, message }) => [String(id), String(recordCount), message]),
                ),
                '',
                'Answer with: closebook sources withdraw|keep ID --reason TEXT',
              ],
        );
      }),
    );

  const choices = { withdraw: "stop counting removed files' records", keep: "go on counting removed files' records" };
  for (const [choice, description] of Object.entries(choices)) {
    define(sources, `${choice} [ids...]`, description, [
      `sources ${choice} 7 --reason "${choice === 'keep' ? 'Moved to the archive' : 'Filed by mistake'}"`,
    ])
      .option('--all', 'every removed file that waits')
      .requiredOption(...REASON)
      .action(
        action<{ all?: boolean; reason: string }, [string[]]>(async ({ api, print, options: { all, reason } }, ids) => {
          if (Boolean(all) === ids.length > 0 || ids.some((id) => !/^\d+$/.test(id)))
            throw new Refusal('invalid', 'Give either ids from "closebook sources removed", or --all.');
          const open = all ? (await api.all('/removals', 'removals')).removals : undefined;
          if (open?.length === 0) throw new Refusal('not-found', 'No removed file waits for an answer.');
          const body = { removals: open?.map(({ id }) => id) ?? ids.map(Number), choice, reason };
          print(await api.post('/removals/answers', body), (result) => [
            `${counted(result.answered.length, 'document')} ${choice === 'keep' ? 'kept' : 'withdrawn'}.`,
            result.items.length > 0 &&
              `Undo with: closebook review undo ${result.items.length === 1 ? result.items[0] : 'ID'} --reason TEXT`,
            result.items.length > 1 && `Their ids, in order: ${listed(result.items, 10)}`,
          ]);
        }),
      );
  }
}

export function addSourceCommands(sources: Command): void {
  addSyncCommands(sources);
  addRemovalCommands(sources);
  addSetUpCommands(sources);
}
