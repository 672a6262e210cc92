import type { Command } from 'commander';
import { action, define, PERIOD, viewName } from '../define.ts';
import { addOverviewCommands } from './overview.ts';

interface Views {
  from: string;
  to: string;
}

const between = (command: Command): Command =>
  command
    .argument(...PERIOD)
    .requiredOption('--from <version>', 'a version number, or "latest"', viewName)
    .option('--to <version>', 'a version number, or "latest"', viewName, 'latest');

const viewOf = (name: string): string | number => (name === 'latest' ? name : Number(name));

export function addNoteCommands(program: Command): void {
  addOverviewCommands(program);
  const note = program.command('note').description('notes on the changes in an explanation');
  between(define(note, 'list', 'list the changes with their ids and notes', ['note list 2026-09 --from 1'])).action(
    action<Views, [string]>(async ({ api, print, options: { from, to } }, period) => {
      print(await api.all(`/periods/${period}/explanation`, 'changes', { from, to }), ({ changes }) => [
        changes.length === 0 && 'No figure has moved.',
        changes.map(({ id, sentence, notes }) => [
          `${id}  ${sentence}`,
          notes.map(({ by, at, text }) => `  ${by.name} on ${at.slice(0, 10)}: ${text}`),
        ]),
      ]);
    }),
  );
  between(
    define(note, 'add', 'add a note to a change', [
      'note add 2026-09 3fa85f64c1d2 --from 1 --text "The site closed for a week"',
    ]),
  )
    .argument('<change>', 'its id, as note list shows it')
    .requiredOption('--text <text>')
    .action(
      action<Views & { text: string }, [string, string]>(async ({ api, print, options }, period, change) => {
        const body = { change, text: options.text, from: viewOf(options.from), to: viewOf(options.to) };
        print(await api.post(`/periods/${period}/notes`, body), () => ['The note is added.']);
      }),
    );
}
