import { type Command, InvalidArgumentError } from 'commander';
import type { DataFolder } from '../../runtime/data-folder.ts';
import type { Serving } from '../../runtime/serve.ts';
import { action, define } from '../define.ts';
import { say } from '../output.ts';

interface Listening {
  port: number;
  host: string;
}

function port(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('Expected a number from 0 to 65535.');
}

const listening = (command: Command, usual: number): Command =>
  command
    .option('--port <number>', 'the port; 0 picks a free one', port, usual)
    .option('--host <address>', 'the address to listen on', '127.0.0.1');

/** Serves until a signal says stop. One that comes during start-up takes effect once that is over. */
async function serveUntilStopped(
  folder: DataFolder,
  { host, port }: Listening,
  meanwhile: (serving: Serving) => Promise<void>,
): Promise<void> {
  const signalled = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const { serve } = await import('../../runtime/serve.ts');
  const serving = await serve({ folder, host, port, say });
  try {
    await Promise.race([signalled, meanwhile(serving).then(() => signalled)]);
  } finally {
    await serving.stop();
  }
  process.exit(0);
}

export function addServerCommands(program: Command): void {
  listening(
    define(program, 'serve', 'run Closebook on a data folder, until Ctrl-C', [
      'serve',
      'serve --data ./books --port 0',
    ]),
    8480,
  ).action(
    action<Listening>(({ folder, options, print }) =>
      serveUntilStopped(folder, options, async ({ url, signInLink }) => {
        print({ message: `ready ${url}`, url }, () => [
          `Closebook is ready ${url}`,
          `Data folder: ${folder.path}`,
          signInLink && `Create the first admin at ${signInLink}`,
        ]);
      }),
    ),
  );

  listening(
    define(program, 'demo', 'serve an example organisation, from a data folder of its own', ['demo']),
    8481,
  ).action(
    action<Listening & { data?: string }>(async ({ options, print }) => {
      const { demoFolder, showDemo } = await import('../demo.ts');
      const folder = demoFolder(options.data);
      await serveUntilStopped(folder, options, async (serving) => {
        const lines = await showDemo(folder, serving);
        print({ message: `ready ${serving.url}`, url: serving.url }, () => lines);
      });
    }),
  );

  define(program, 'rebuild', 'calculate the latest view of every month again from the stored facts', [
    'rebuild',
  ]).action(
    action(async ({ api, print }) =>
      print(await api.post<{ meters: number }>('/rebuild'), ({ meters }) => [
        `Meters calculated and reconciled again: ${meters}.`,
      ]),
    ),
  );
}
