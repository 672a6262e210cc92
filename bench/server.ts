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

export class Server {
  readonly #folder: string;
  readonly #process: ChildProcess;

  private constructor(folder: string) {
    this.#folder = folder;
    this.#process = spawn(process.execPath, [BIN, '--data', folder, 'serve', '--port', '0'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
  }

  /** Runs the work on a server of its own, which is stopped and deleted afterwards. */
  static async with<T>(scratch: string, work: (server: Server) => Promise<T>): Promise<T> {
    const server = new Server(mkdtempSync(join(scratch, 'data-')));
    const ended = once(server.#process, 'exit');
    try {
      await new Promise((ready, fail) => {
        server.#process.stdout?.on('data', (chunk) => /ready http/.test(chunk) && ready(undefined));
        ended.then(() => fail(new Error('The server did not start. Try "npm start" to see why.')));
      });
      return await work(server);
    } finally {
      server.#process.kill('SIGINT');
      await ended;
      rmSync(server.#folder, { recursive: true, force: true });
    }
  }

  get api(): Api {
    return Api.of(new DataFolder(this.#folder));
  }

  async command<T>(...args: string[]): Promise<T> {
    const all = [BIN, '--data', this.#folder, '--json', ...args];
    return JSON.parse((await promisify(execFile)(process.execPath, all, { maxBuffer: 2 ** 28 })).stdout);
  }
}
