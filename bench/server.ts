// The product as its users run it: `closebook serve` on a new data folder, and the command line beside it.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Api } from '../cli/api.ts';
import { DataFolder } from '../runtime/data-folder.ts';

const BIN = fileURLToPath(new URL('../cli/main.js', import.meta.url));

interface Options {
  /** That of another release. */
  command?: string;
  env?: Record<string, string>;
  moreWorkers?: number;
}

export class Server {
  readonly #folder: DataFolder;
  readonly #command: string[];
  readonly #running: [ChildProcess, ended: Promise<unknown>][] = [];

  private constructor(folder: string, command: string) {
    this.#folder = new DataFolder(folder);
    this.#command = [command, '--data', folder];
  }

  async #start(args: string[], env: Options['env']): Promise<void> {
    const child = spawn(process.execPath, [...this.#command, ...args], {
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, ...env },
    });
    const ended = once(child, 'exit');
    this.#running.unshift([child, ended]);
    await new Promise((ready, fail) => {
      child.stdout.on('data', (chunk) => /ready( http|\n)/.test(chunk) && ready(undefined));
      ended.then(() => fail(new Error('The server did not start. Try "npm start" to see why.')));
    });
  }

  /** Runs the work on a server of its own, which is stopped and deleted afterwards. */
  static async with<T>(scratch: string, work: (server: Server) => Promise<T>, options: Options = {}): Promise<T> {
    const { command = BIN, env, moreWorkers = 0 } = options;
    const server = new Server(mkdtempSync(join(scratch, 'data-')), command);
    try {
      await server.#start(['serve', '--port', '0'], env);
      for (let worker = 0; worker < moreWorkers; worker += 1) await server.#start(['worker'], env);
      return await work(server);
    } finally {
      for (const [child, ended] of server.#running) {
        child.kill('SIGINT');
        await ended;
      }
      rmSync(server.#folder.path, { recursive: true, force: true });
    }
  }

  get api(): Api {
    return Api.of(this.#folder);
  }

  apiAs(token: string): Api {
    return new Api(this.#folder.readServerFile().url, token);
  }

  async command<T>(...args: string[]): Promise<T> {
    const all = [...this.#command, '--json', ...args];
    return JSON.parse((await promisify(execFile)(process.execPath, all, { maxBuffer: 2 ** 28 })).stdout);
  }
}
