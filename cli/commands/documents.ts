import type { Command } from 'commander';
import { groupsOf } from '../../domain/shared/collections.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { counted } from '../../domain/shared/wording.ts';
import type { ImportResult } from '../../queries/documents.ts';
import type { Api } from '../api.ts';
import { action, define, type Lines, REASON } from '../define.ts';
import { gather, writeLocal } from '../files.ts';
import { table } from '../output.ts';
import { showUndoable } from './review.ts';

function showDocuments(documents: ImportResult['documents']): Lines {
  const rows = documents.map(({ sha256, outcome, recordCount, name }) => [
    sha256.slice(0, 12),
    outcome,
    outcome === 'parsed' ? String(recordCount) : '',
    name,
  ]);
  const problems = documents
    .filter(({ outcome, setAside }) => outcome !== 'repeat' && !setAside)
    .flatMap(({ problems }) => problems.map(({ message }) => message));
  const stillSetAside = documents
    .filter(({ outcome, setAside }) => outcome === 'repeat' && setAside)
    .map(
      ({ name }) =>
        `${name} was withdrawn or skipped earlier, and still does not count. To count it, undo that decision.`,
    );
  const counts = groupsOf(documents, ({ outcome }) => outcome).map((same) => `${same.length} ${same[0].outcome}`);
  return [
    table(['Document', 'Outcome', 'Records>', 'Name'], rows),
    problems.length > 0 && ['', problems],
    stillSetAside.length > 0 && ['', stillSetAside],
    '',
    counts.join(', ') || 'No documents.',
  ];
}

/** People name a document by the start of its hash, as lists show it. */
export async function documentPath(api: Api, given: string): Promise<`/documents/${string}`> {
  if (/^[0-9a-f]{64}$/.test(given)) return `/documents/${given}`;
  const { documents } = await api.all('/documents', 'documents');
  const [found, other] = documents.filter(
    ({ sha256, name }) => (given.length >= 6 && sha256.startsWith(given)) || name === given,
  );
  if (found && !other) return `/documents/${found.sha256}`;
  throw new Refusal(
    'not-found',
    `${other ? 'More than one' : 'No'} document goes by ${given}. "closebook documents list" shows their hashes.`,
  );
}

export function addDocumentCommands(program: Command): void {
  define(program, 'import <paths...>', 'import files, folders and zips', ['import bills/ meter-data.zip']).action(
    action<object, [string[]]>(async ({ api, print }, paths) => {
      const result = await api.upload('/imports', gather(paths));
      const failed = result.documents.some(({ outcome }) => outcome === 'failed');
      print(result, ({ documents, openItems, mismatches }) => [
        showDocuments(documents),
        failed &&
          'Nothing from a failed file counts. Mend it and import it again, then set the old one aside with: closebook documents withdraw',
        openItems > 0 && `Open items: ${openItems}. See them with: closebook review list`,
        mismatches.map((message) => `! Does not reconcile: ${message}`),
      ]);
      if (failed) process.exitCode = 1;
    }),
  );

  const imports = program.command('imports').description('list and cancel the imports that are still being read');
  define(imports, 'list', 'list them', ['imports list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/imports'), (open) =>
        open.imports.length === 0
          ? ['No import is being read.']
          : table(
              ['Import', 'From', 'Read>', 'Left>', ''],
              open.imports.map(({ id, by, read, unread, failure }) => [
                id,
                by.name,
                String(read),
                String(unread ?? 'all'),
                failure ?? '',
              ]),
            ),
      );
    }),
  );

  define(imports, 'cancel [id]', 'stop one; what it has read stays. The id is needed if there are several', [
    'imports cancel',
  ]).action(
    action<object, [string | undefined]>(async ({ api, print }, given) => {
      const [id, other] = given ? [given] : (await api.get('/imports')).imports.map((each) => each.id);
      if (!id) throw new Refusal('not-found', 'No import is being read.');
      if (other)
        throw new Refusal('invalid', 'Several imports are being read. Name one from "closebook imports list".');
      print(await api.post(`/imports/${encodeURIComponent(id)}/cancel`), ({ text }) => [text]);
    }),
  );

  const documents = program.command('documents').description('list, fetch and withdraw documents');
  define(documents, 'list', 'list every document with its present outcome', ['documents list --outcome failed'])
    .option('--outcome <outcome>', 'parsed, skipped, needs-review or failed')
    .option('--search <text>', 'part of a name')
    .action(
      action<{ outcome?: string; search?: string }>(async ({ api, print, options: { outcome, search } }) => {
        print(await api.all('/documents', 'documents', { outcome, search }), (all) => showDocuments(all.documents));
      }),
    );

  define(documents, 'show <document>', 'show how a document was read, and each time it arrived', [
    'documents show 4a34e4603165',
  ]).action(
    action<object, [string]>(async ({ api, print }, given) => {
      print(await api.get(await documentPath(api, given)), (document) => [
        `${document.name}: ${document.outcome}, ${document.kind}, read by ${document.reader}, ${counted(document.recordCount, 'record')}`,
        `SHA-256 ${document.sha256}`,
        document.problems.map(({ message }) => message),
        '',
        table(
          ['Arrived (UTC)', 'From', 'Outcome', 'As', 'In the mail'],
          document.deliveries.map(({ at, sender, outcome, name, mail }) => [
            at.slice(0, 16).replace('T', ' '),
            sender.name,
            outcome,
            name,
            mail?.slice(0, 12) ?? '',
          ]),
        ),
      ]);
    }),
  );

  define(documents, 'get <document>', 'save the original', ['documents get 4a34e4603165 --out bill.pdf'])
    .requiredOption('--out <file>', 'where to write it')
    .action(
      action<{ out: string }, [string]>(async ({ api, print, options: { out } }, given) => {
        writeLocal(out, await api.download(`${await documentPath(api, given)}/original`));
        print({ out }, () => [`Saved as ${out}.`]);
      }),
    );

  define(
    documents,
    'withdraw <document>',
    'set a document aside: its records stop counting, and if it failed it is no longer a gap',
    ['documents withdraw 4a34e4603165 --reason "Replaced by a mended file"'],
  )
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, given) => {
        print(await api.post(`${await documentPath(api, given)}/withdraw`, { reason }), showUndoable);
      }),
    );
}
