// The ledger without its server: the real database, readers and activities, in the workflows' own order of steps.
// It is for the many cases of the rules, where a Temporal server for each would only add time.

import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { createActivities } from '../../activities/index.ts';
import { Database } from '../../db/database.ts';
import { listMismatches } from '../../db/figures.ts';
import { Originals } from '../../db/originals.ts';
import { findRequest, storeRequest } from '../../db/requests.ts';
import { addUser } from '../../db/users.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { holdersOf } from '../../domain/shared/access.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { explanationOf, explanationQuery } from '../../queries/explanation.ts';
import { itemsQuery, listItems } from '../../queries/items.ts';
import { reportOf, reportQuery } from '../../queries/report.ts';
import { traceOf, traceQuery } from '../../queries/trace.ts';
import { carryOut } from '../../workflows/steps.ts';
import { newPostgresDatabase } from './postgres.ts';
import { csv } from './tables.ts';

const ALL = { limit: 20_000 };

export class Book {
  folder = mkdtempSync(join(tmpdir(), 'closebook-book-'));
  users = {};
  clock = () => new Date().toISOString();
  told = [];

  /** Meters are electricity at a site of their own unless they say otherwise. Factors are 0.5 per kWh and 2.7 per litre. */
  static async open(...meters) {
    const book = new Book();
    const [db, originals] = [new Database((await newPostgresDatabase()) ?? ':memory:'), new Originals(book.folder)];
    const tell = async (news) => book.told.push(news);
    const signaller = {
      catchUp: tell,
      figuresMoved: tell,
      deliver: tell,
      wakeNotices: async () => {},
      keepSchedule: async () => {},
    };
    book.context = { db, originals, signaller, log: pino({ level: 'error' }), now: () => book.clock() };
    await db.migrate();
    await originals.prepare();
    for (const role of ['reviewer', 'owner']) await book.addUser(role);
    await book.scope(...meters);
    await book.factors({ id: 'grid', kgCo2e: '0.5' }, { id: 'diesel', activity: 'diesel', unit: 'L', kgCo2e: '2.7' });
    return book;
  }

  async addUser(name, role = name, sites = null) {
    this.users[name] = await this.context.db.write((tx) =>
      addUser(tx, { email: `${name}@example.com`, name, role, sites, active: true }),
    );
  }

  async dispose() {
    await this.context.db.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  read(work) {
    return this.context.db.read(work);
  }

  /**
   * By default, as the least senior user who may. Fails if the figures do not reconcile afterwards, so every case also
   * checks the second derivation.
   */
  async ask(type, input, who = undefined) {
    const { context } = this;
    who ??= ['reviewer', 'owner', 'admin'].find((role) => holdersOf(COMMANDS[type].permission).includes(role));
    if (who === 'admin' && !this.users.admin) await this.addUser('admin');
    const command = { type, input: COMMANDS[type].input.parse(input) };
    const { id } = await context.db.write((tx) =>
      storeRequest(tx, { userId: this.users[who].id, key: randomUUID(), command, at: context.now() }),
    );
    await carryOut(createActivities(context), id);
    const [{ result, error }, [mismatch]] = await this.read(async (tx) => [
      await findRequest(tx, id),
      await listMismatches(tx),
    ]);
    if (mismatch) throw new Error(mismatch.message);
    if (error) throw new Refusal(error.code, error.message, error.details);
    return result;
  }

  scope(...meters) {
    const usual = { region: 'AU-SA', activity: 'electricity', from: '2026-01-01' };
    return this.ask('change-scope', { meters: meters.map((each) => ({ ...usual, site: each.meter, ...each })) });
  }

  factors(...factors) {
    const usual = {
      version: 1,
      activity: 'electricity',
      region: 'AU-SA',
      from: '2020-01-01',
      to: '2030-12-31',
      unit: 'kWh',
      source: 'Test figure',
      status: 'final',
    };
    return this.ask('add-factors', { factors: factors.map((each) => ({ ...usual, ...each })) });
  }

  allocateByDays() {
    return this.ask('set-policy', { name: 'allocation', value: 'days', reason: 'Agreed' });
  }

  async upload(content, name = 'records.csv') {
    const { sha256, size } = await this.context.originals.put(Buffer.from(content));
    return (await this.ask('import', { source: 'upload', files: [{ name, sha256, size }] })).documents[0];
  }

  async import(...rows) {
    const document = await this.upload(csv(rows));
    if (document.outcome === 'failed') throw new Error(document.problems[0].message);
    return document;
  }

  report(period, version = undefined) {
    return this.read((tx) => reportOf(tx, period, reportQuery.parse({ ...ALL, version }), this.users.owner));
  }

  /** A meter's state and quantity, such as "actual 11900". */
  async standing(period, meter) {
    const { state, quantity } = (await this.report(period)).meters.find((each) => each.meter === meter);
    return `${state} ${quantity}`;
  }

  async items() {
    return (await this.read((tx) => listItems(tx, itemsQuery.parse(ALL), this.users.owner))).items;
  }

  async kinds() {
    return (await this.items()).map(({ kind }) => kind).sort();
  }

  /** Answers the first open item, and returns its id. */
  async decide(choice, more = {}) {
    const [{ id }] = await this.items();
    await this.ask('decide', { items: [id], choice, reason: 'Checked', ...more });
    return id;
  }

  async trace(period, meter, version = undefined) {
    return (
      await this.read((tx) => traceOf(tx, period, traceQuery.parse({ ...ALL, meter, version }), this.users.owner))
    ).records;
  }

  async close(period) {
    if ((await this.report(period)).status === 'approved')
      await this.ask('revise', { period, reason: 'Late data' }, 'owner');
    const { digest } = await this.ask('submit', { period, acceptGaps: true, reason: 'Nothing more will come' });
    return (await this.ask('approve', { period, digest }, 'owner')).version;
  }

  async changes(period, from = 1, to = 'latest') {
    return (
      await this.read((tx) => explanationOf(tx, period, explanationQuery.parse({ ...ALL, from, to }), this.users.owner))
    ).changes;
  }
}
