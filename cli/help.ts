import type { Command } from 'commander';

/** The commands by job, in the order of a close. */
const JOBS: Record<string, string> = {
  'Set up': 'serve demo scope entities policy factors certificates user token blank',
  'Bring data in': 'import imports read documents bills templates contracts sources record',
  'Find and settle what is open': 'coverage missing review warnings estimate estimates split notices',
  'Close a month or a year': 'periods report submit approve return revise keep year schedule',
  'Explain a figure': 'explain trace note timeline',
  Report: 'overview board-report cost inventory denominators base-year target disclosure facts destinations handoff',
  Audit: 'pack verify pack-key audit sample query',
  'Run an installation': 'api worker backup restore check rebuild',
};
const OTHERS = 'More';

/** Call it once every command has been added. */
export function groupByJob(program: Command): void {
  const places = Object.entries(JOBS).flatMap(([job, names]) => names.split(' ').map((name) => ({ job, name })));
  const rankOf = (command: Command): number => {
    const rank = places.findIndex(({ name }) => name === command.name());
    return rank < 0 ? places.length : rank;
  };
  for (const command of program.commands) command.helpGroup(`${places[rankOf(command)]?.job ?? OTHERS}:`);
  (program.commands as Command[]).sort((a, b) => rankOf(a) - rankOf(b));
  program
    .commandsGroup(`${OTHERS}:`)
    .helpCommand('help [command]', "show a command's options and examples")
    .configureHelp({ subcommandTerm: (command) => command.name() });
}
