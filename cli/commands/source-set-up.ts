import { resolve } from 'node:path';
import type { Command } from 'commander';
import { action, define, wholeNumber } from '../define.ts';

export const REPLACE = ['--replace', 'replace the settings of one that exists'] as const;
export const SECRET = [
  '--secret <variable>',
  "the worker's environment variable that holds the secret, CLOSEBOOK_SECRET_…",
] as const;
const ONLY = ['--only <endings>', 'take only these types of file, such as pdf,csv'] as const;

export const numberIn = (given: string | undefined): number | undefined => (given ? Number(given) : undefined);
const listIn = (given: string | undefined): string[] | undefined => given?.split(/[\s,;]+/).filter(Boolean);

type Given = Record<string, string | undefined>;

/** `settingsOf` takes the command's own options, and its arguments after the name. */
function adds(command: Command, settingsOf: (options: Given, ...rest: string[]) => object): void {
  command.option(...REPLACE).action(
    action<object, [string, ...string[]]>(async ({ api, print }, name, ...rest) => {
      const { replace, ...options } = command.opts();
      print(await api.post('/sources', { name, settings: settingsOf(options, ...rest), replace }), (source) => [
        `The source ${source.name} is set up. Fetch its files with: closebook sources sync`,
      ]);
    }),
  );
}

const throughGraph = (command: Command): Command =>
  command
    .requiredOption('--tenant <id>', "the directory's id or domain")
    .requiredOption('--client <id>', "the application's (client) id")
    .requiredOption(...SECRET)
    .option('--graph-url <url>', 'for a national cloud')
    .option('--login-url <url>', 'for a national cloud');

const ofMail = (command: Command): Command =>
  command
    .option('--folder <path>', 'a folder of the mailbox (default: Inbox)')
    .option('--senders <list>', 'take mail only from these addresses and domains')
    .option('--since <day>', 'leave alone what arrived before this day, YYYY-MM-DD');

export function addSetUpCommands(sources: Command): void {
  adds(
    define(sources, 'add-folder <name> <path>', "add a folder on the worker's machine", [
      'sources add-folder bills /srv/bills --only pdf,csv',
    ])
      .option('--quiet-seconds <n>', 'how long a fresh file must stay unchanged (default: 30)', wholeNumber)
      .option(...ONLY),
    ({ quietSeconds, only }, path) => ({
      kind: 'folder',
      // The worker may run on another system than this command does.
      path: /^(\/|[A-Za-z]:[\\/]|\\\\)/.test(path) ? path : resolve(path),
      quietSeconds: numberIn(quietSeconds),
      extensions: listIn(only),
    }),
  );

  adds(
    throughGraph(
      define(sources, 'add-sharepoint <name>', 'add a SharePoint library or a OneDrive', [
        'sources add-sharepoint finance --tenant example.com --client APP_ID --secret CLOSEBOOK_SECRET_SHAREPOINT --drive drives/DRIVE_ID --folder Energy/Bills',
      ]),
    )
      .alias('add-onedrive')
      .requiredOption('--drive <drive>', 'drives/ID, sites/ID/drive, users/ID/drive or groups/ID/drive')
      .option('--folder <path>', 'a folder of the drive (default: all of it)')
      .option(...ONLY),
    ({ only, ...given }) => ({ kind: 'graph', ...given, extensions: listIn(only) }),
  );

  adds(
    ofMail(
      define(sources, 'add-imap <name>', 'add a mailbox, by IMAP', [
        'sources add-imap inbox --host imap.example.com --user bills@example.com --secret CLOSEBOOK_SECRET_MAILBOX --senders energy.example',
      ])
        .requiredOption('--host <name>', 'the mail server')
        .option('--port <number>', 'its port (default: 993)', wholeNumber)
        .requiredOption('--user <name>', 'whom to sign in as')
        .requiredOption(...SECRET),
    ),
    ({ port, senders, ...given }) => ({ kind: 'imap', ...given, port: numberIn(port), senders: listIn(senders) }),
  );

  adds(
    ofMail(
      throughGraph(
        define(sources, 'add-outlook <name>', 'add a Microsoft 365 mailbox', [
          'sources add-outlook inbox --mailbox bills@example.com --tenant example.com --client APP_ID --secret CLOSEBOOK_SECRET_MAILBOX',
        ]).requiredOption('--mailbox <address>', "the mailbox's address"),
      ),
    ),
    ({ senders, ...given }) => ({ kind: 'graph-mail', ...given, senders: listIn(senders) }),
  );

  define(sources, 'remove <name>', 'stop fetching from a source; its documents keep counting', [
    'sources remove bills',
  ]).action(
    action<object, [string]>(async ({ api, print }, name) => {
      print(await api.delete(`/sources/${encodeURIComponent(name)}`), (source) => [
        `The source ${source.name} is removed. Its documents keep counting.`,
      ]);
    }),
  );
}
