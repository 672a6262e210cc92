// A real server on a data folder of its own: Temporal, the worker, the database and the API, as `serve` starts them.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { Api } from '../../cli/api.ts';
import { Database } from '../../db/database.ts';
import { isPostgresUrl } from '../../db/dialects.ts';
import { updateUser } from '../../db/users.ts';
import { newPostgresDatabase } from './postgres.ts';
import { csv } from './tables.ts';

export const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs the built command line. */
export function closebook(args, env = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [BIN, ...args],
      { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => {
        resolve({
          status: error?.code ?? 0,
          stdout,
          stderr,
          json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined,
        });
      },
    );
  });
}

export class Installation {
  folder = mkdtempSync(join(tmpdir(), 'closebook-test-'));
  data = join(this.folder, 'data');
  env = {
    CLOSEBOOK_DATA: this.data,
    CLOSEBOOK_URL: '',
    CLOSEBOOK_TOKEN: '',
    CLOSEBOOK_DATABASE_URL: '',
    CLOSEBOOK_ORIGINALS: '',
    CLOSEBOOK_SMTP_URL: '',
    CLOSEBOOK_WEBHOOK_URL: '',
    CLOSEBOOK_OIDC_ISSUER: '',
    TEMPORAL_ADDRESS: '',
    TEMPORAL_PROFILE: '',
    TEMPORAL_CONFIG_FILE: '',
  };
  tokens = {};
  output = '';
  url = '';
  server;
  #files = 0;

  database;
  /** A command that the server is run through. */
  launcher = [];

  /** On the Temporal that the run's test files share, where there is one. Its task queue keeps it apart. */
  static onSharedTemporal() {
    const installation = new Installation();
    installation.env.TEMPORAL_ADDRESS = process.env.CLOSEBOOK_TEST_TEMPORAL ?? '';
    return installation;
  }

  /** `command` is `serve`, or `api` for a team's layout. */
  async start(env = {}, command = 'serve', ...more) {
    await this.chooseDatabase();
    this.output = '';
    const [program, ...args] = [...this.launcher, process.execPath, BIN, command, '--port', '0', ...more];
    this.server = spawn(program, args, {
      env: { ...process.env, ...this.env, ...env },
      detached: true,
    });
    await new Promise((ready, fail) => {
      const listen = (chunk) => {
        this.output += chunk;
        this.url = /ready (http:\S+)\n/.exec(this.output)?.[1] ?? '';
        if (this.url) ready();
      };
      this.server.stdout.on('data', listen);
      this.server.stderr.on('data', listen);
      this.server.on('exit', () => fail(new Error(`serve ended: ${this.output}`)));
    });
    this.tokens.admin = JSON.parse(readFileSync(join(this.data, 'server.json'), 'utf8')).token;
    return this;
  }

  async chooseDatabase() {
    this.database ??= (await newPostgresDatabase()) ?? join(this.data, 'closebook.db');
    if (isPostgresUrl(this.database)) this.env.CLOSEBOOK_DATABASE_URL = this.database;
  }

  /** Signals the whole process group, as a terminal does. */
  async stop(signal = 'SIGINT') {
    if (!this.server || this.server.exitCode !== null || this.server.signalCode !== null) return;
    process.kill(-this.server.pid, signal);
    await once(this.server, 'exit');
  }

  async dispose() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The API as the holder of a token. A refusal rejects with its `code`. */
  as(name) {
    return new Api(this.url, this.tokens[name]);
  }

  get api() {
    return this.as('admin');
  }

  async addUser(name, role = name, sites = undefined) {
    const { user, token } = await this.api.post('/users', { email: `${name}@example.com`, role });
    this.tokens[name] = token;
    // The API takes only sites that are in the scope, and a test may add them later.
    if (sites) await this.inDatabase((tx) => updateUser(tx, { ...user, sites }));
  }

  cli(args, name = 'admin') {
    return closebook(args, { ...this.env, CLOSEBOOK_TOKEN: name === 'admin' ? '' : this.tokens[name] });
  }

  /** Works on the database directly, as only a fault or an administrator would. */
  async inDatabase(work) {
    const db = new Database(this.database);
    return db.write(work).finally(() => db.close());
  }

  write(name, content) {
    const path = join(this.folder, 'files', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** `files` maps names to contents. */
  upload(files, route = '/imports', api = this.api) {
    return api.upload(
      route,
      Object.entries(files).map(([name, content]) => ({ name, path: this.write(`${this.#files++}`, content) })),
    );
  }

  /** Imports rows as a records table. */
  import(...rows) {
    return this.upload({ [`records-${this.#files}.csv`]: csv(rows) });
  }

  /** By default a meter is the electricity of its own site, in South Australia, for this one month. */
  addMeters(period, ...meters) {
    const last = new Date(Date.UTC(Number(period.slice(0, 4)), Number(period.slice(5)), 0)).toISOString().slice(0, 10);
    const usual = { region: 'AU-SA', activity: 'electricity', from: `${period}-01`, to: last };
    return this.api.post('/meters', { meters: meters.map((each) => ({ ...usual, site: each.meter, ...each })) });
  }

  report(period, query = {}) {
    return this.api.get(`/periods/${period}`, query);
  }

  /** A meter's state and quantity, such as "actual 11900". */
  async standing(period, meter, version = undefined) {
    const { state, quantity } = (await this.report(period, { version })).meters.find((each) => each.meter === meter);
    return `${state} ${quantity}`;
  }

  async items(period) {
    return (await this.api.get('/items', { period })).items;
  }

  decide(item, choice, more = {}) {
    return this.as('reviewer').post('/decisions', { items: [item.id], choice, reason: 'Checked', ...more });
  }

  async close(period, submission = {}) {
    const { digest } = await this.as('reviewer').post(`/periods/${period}/submit`, submission);
    return (await this.as('owner').post(`/periods/${period}/approve`, { digest })).version;
  }

  async changes(period, from, to = 'latest') {
    return (await this.api.get(`/periods/${period}/explanation`, { from, to })).changes;
  }
}

/**
 * One server for a test file, with a reviewer and an owner. Tests keep apart by using months of their own. A file that
 * looks into Temporal's process or files passes `new Installation()`, which has a Temporal of its own.
 */
export function sharedInstallation(env = {}, installation = Installation.onSharedTemporal()) {
  beforeAll(async () => {
    await installation.start(env);
    await installation.addUser('reviewer');
    await installation.addUser('owner');
  });
  afterAll(() => installation.dispose());
  return installation;
}
