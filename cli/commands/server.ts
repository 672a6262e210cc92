import { type Command, InvalidArgumentError } from 'commander';
import { Refusal } from '../../domain/shared/refusal.ts';
import type { Serving } from '../../runtime/api.ts';
import type { Listening } from '../../runtime/listen.ts';
import { action, define, type Invocation, period } from '../define.ts';
import { say } from '../output.ts';

function port(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('Expected a number from 0 to 65535.');
}

const listening = (command: Command, usual: number): Command =>
  command
    .option('--port <number>', 'the port; 0 picks a free one', port, usual)
    .option('--host <address>', 'the address to listen on', '127.0.0.1');

/** Runs until a signal says stop. One that comes during start-up takes effect once that is over. */
async function untilStopped<T extends { stop(): Promise<void> }>(
  start: () => Promise<T>,
  meanwhile: (running: T) => Promise<void> | void,
): Promise<void> {
  const signalled = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const running = await start();
  try {
    await Promise.race([signalled, Promise.resolve(meanwhile(running)).then(() => signalled)]);
  } finally {
    await running.stop();
  }
  process.exit(0);
}

const announce =
  ({ print, folder }: Invocation<Listening>) =>
  ({ url, signInLink }: Serving): void =>
    print({ message: `ready ${url}`, url, signInLink }, () => [
      `Closebook is ready ${url}`,
      `Data folder: ${folder.path}`,
      signInLink && `Create the first admin at ${signInLink}`,
    ]);

const serve = async ({ folder, options }: Pick<Invocation<Listening>, 'folder' | 'options'>): Promise<Serving> =>
  (await import('../../runtime/serve.ts')).serve({ ...options, folder, say });

function addProcessCommands(program: Command): void {
  listening(
    define(program, 'serve', 'run Closebook on a data folder, until Ctrl-C', [
      'serve',
      'serve --data ./books --port 0',
    ]),
    8480,
  ).action(action<Listening>((invocation) => untilStopped(() => serve(invocation), announce(invocation))));

  listening(
    define(program, 'demo', 'serve an example organisation, from a data folder of its own', ['demo']).option(
      '--month <period>',
      'the month that it has just closed (default: last month)',
      period,
    ),
    8481,
  ).action(
    action<Listening & { data?: string; month?: string }>(async ({ options, print }) => {
      // Example data must never reach the database, store or mail server of a real installation.
      for (const name of Object.keys(process.env))
        if (/^(TEMPORAL_|CLOSEBOOK_(DATABASE|ORIGINALS|SMTP|WEBHOOK|PUBLIC|OIDC))/.test(name)) delete process.env[name];
      const { demoFolder, lastMonth, showDemo } = await import('../demo/demo.ts');
      const { month = lastMonth() } = options;
      if (month > lastMonth()) throw new Refusal('invalid', 'The demo needs a month that has ended.');
      const folder = demoFolder(options.data, month);
      await untilStopped(
        () => serve({ folder, options }),
        async (serving) => {
          const lines = await showDemo(folder, serving, month);
          print({ message: `ready ${serving.url}`, url: serving.url }, () => lines);
        },
      );
    }),
  );

  listening(
    define(program, 'api', 'run only the API and web app, for a team (see docs/deployment.md)', ['api --host 0.0.0.0']),
    8480,
  ).action(
    action<Listening>(async (invocation) => {
      const { serveApi } = await import('../../runtime/api.ts');
      await untilStopped(
        () => serveApi({ ...invocation.options, folder: invocation.folder, say }),
        announce(invocation),
      );
    }),
  );

  define(program, 'worker', 'run only a worker, for a team (see docs/deployment.md)', [
    'worker',
    'worker --metrics 127.0.0.1:9464',
  ])
    .option('--metrics <host:port>', "serve the worker's Prometheus metrics at /metrics")
    .action(
      action<{ metrics?: string }>(async ({ folder, options: { metrics }, print }) => {
        const { runWorker } = await import('../../runtime/worker.ts');
        try {
          await runWorker({ folder, metrics }, () => print({ message: 'ready' }, () => ['The worker is ready']));
        } finally {
          // Open connections would keep a failed worker alive, and its supervisor would not start another.
          setImmediate(() => process.exit());
        }
      }),
    );
}

export function addServerCommands(program: Command): void {
  addProcessCommands(program);

  define(
    program,
    'backup <folder>',
    'copy the database and the originals to a new folder; the server may keep running',
    ['backup /backups/2026-10-01'],
  ).action(
    action<object, [string]>(async ({ folder, print }, to) => {
      const saved = await (await import('../../runtime/backup.ts')).backUpTo(folder, to);
      print(saved, ({ rows, originals, lost }) => [
        `Saved ${rows} rows and ${originals} originals to ${to}.`,
        lost.map(
          (sha256) =>
            `! The original ${sha256} is damaged or missing, so it is not in the backup. Import that file again.`,
        ),
      ]);
      if (saved.lost.length > 0) process.exitCode = 1;
    }),
  );

  define(program, 'restore <folder>', 'fill a new data folder or an empty PostgreSQL database from a backup', [
    'restore /backups/2026-10-01 --data ./books',
  ]).action(
    action<object, [string]>(async ({ folder, print }, from) => {
      print(await (await import('../../runtime/backup.ts')).restoreFrom(folder, from), ({ rows, originals, at }) => [
        `Restored ${rows} rows and ${originals} originals, as they were at ${at}. Open work resumes when the server starts.`,
      ]);
    }),
  );

  define(program, 'rebuild', 'calculate the latest view of every month again from the stored facts', [
    'rebuild',
  ]).action(
    action(async ({ api, print }) =>
      print(await api.post('/rebuild'), ({ meters }) => [`Meters calculated and reconciled again: ${meters}.`]),
    ),
  );
}
