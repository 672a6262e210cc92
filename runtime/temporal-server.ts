// The Temporal CLI's development server, on loopback, with its state in the data folder.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from '@temporalio/client';
import type { Logger } from 'pino';
import { Refusal } from '../domain/shared/refusal.ts';
import { end, hasEnded } from './supervised.ts';

const START_MS = 40_000;

const SETTINGS = [
  // Its HTTP API cannot be switched off, so it is told to answer for no real host.
  'frontend.httpAllowedHosts=["none.invalid"]',
  // It has one shard, which by default looks for new tasks 20 times a second. Every step would wait for that twice.
  'history.transferProcessorMaxPollRPS=2000',
  'history.transferProcessorMaxPollHostRPS=2000',
];

async function freePort(wanted = 0): Promise<number> {
  const probe = createServer().listen(wanted, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function commandLineOf(pid: number): string {
  try {
    return existsSync('/proc/self')
      ? readFileSync(`/proc/${pid}/cmdline`, 'utf8')
      : execFileSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  } catch {
    return '';
  }
}

export class TemporalServer {
  readonly #program: string;
  readonly #folder: string;
  readonly #log: Logger;
  readonly #uiPort: number | undefined;
  #port = 0;

  constructor(program: string, folder: string, log: Logger, uiPort?: number) {
    this.#program = program;
    this.#folder = folder;
    this.#log = log;
    this.#uiPort = uiPort;
  }

  get address(): string {
    return `127.0.0.1:${this.#port}`;
  }

  #file(name: 'state.db' | 'pid' | 'log'): string {
    return join(this.#folder, name);
  }

  /** A server that was killed leaves its Temporal running. Process ids are reused, so the command line must match too. */
  async #endLeftover(): Promise<void> {
    const pid = existsSync(this.#file('pid')) ? Number(readFileSync(this.#file('pid'), 'utf8')) : 0;
    const isOurs = (): boolean => pid > 0 && commandLineOf(pid).includes(this.#file('state.db'));
    if (isOurs()) process.kill(pid, 'SIGKILL');
    while (isOurs()) await sleep(20);
  }

  #spawn(): ChildProcess {
    mkdirSync(this.#folder, { recursive: true });
    const output = openSync(this.#file('log'), 'w');
    const options = [
      ...(this.#uiPort ? ['--ui-port', String(this.#uiPort)] : ['--headless']),
      ...SETTINGS.flatMap((setting) => ['--dynamic-config-value', setting]),
      '--ip',
      '127.0.0.1',
      '--port',
      String(this.#port),
      '--db-filename',
      this.#file('state.db'),
      '--log-level',
      'error',
    ];
    // The database is the record, so Temporal's own file need not wait for the disk at every step.
    const pragmas = ['--sqlite-pragma', 'journal_mode=wal', '--sqlite-pragma', 'synchronous=1'];
    const child = spawn(this.#program, ['server', 'start-dev', ...options, ...pragmas], {
      stdio: ['ignore', output, output],
    });
    child.on('error', (error) => this.#log.error({ err: error }, 'Temporal could not be run'));
    closeSync(output);
    writeFileSync(this.#file('pid'), String(child.pid));
    return child;
  }

  async #answers(): Promise<boolean> {
    const connection = Connection.lazy({ address: this.address, interceptors: [] });
    const described = connection.withDeadline(Date.now() + 2000, () =>
      connection.workflowService.describeNamespace({ namespace: 'default' }),
    );
    return described
      .then(
        () => true,
        () => false,
      )
      .finally(() => connection.close());
  }

  async #attempt(): Promise<ChildProcess | undefined> {
    const child = this.#spawn();
    for (const deadline = Date.now() + START_MS; !hasEnded(child) && Date.now() < deadline; await sleep(50)) {
      if (await this.#answers()) return child;
    }
    await end(child);
    return undefined;
  }

  /** A restart keeps the port, which clients hold on to. */
  async start(): Promise<ChildProcess> {
    await this.#endLeftover();
    // A port that is taken would look like saved state that does not open.
    if (this.#uiPort)
      await freePort(this.#uiPort).catch(() => {
        throw new Refusal(
          'unavailable',
          `CLOSEBOOK_TEMPORAL_UI_PORT is ${this.#uiPort}, which is in use or not allowed.`,
        );
      });
    const restart = this.#port !== 0;
    for (const attempt of [1, 2, 3]) {
      if (!restart) this.#port = await freePort();
      if (attempt === 3) {
        this.#log.warn('Temporal does not start on its saved state, so open work is rebuilt from the database');
        rmSync(this.#folder, { recursive: true, force: true });
      }
      const child = await this.#attempt();
      if (child) return child;
    }
    throw new Refusal(
      'unavailable',
      `Temporal (${this.#program}) did not start. It said:\n${readFileSync(this.#file('log'), 'utf8').slice(-1000)}`,
    );
  }
}
