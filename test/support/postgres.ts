import { randomBytes } from 'node:crypto';
import pg from 'pg';

/** Set by `npm run test:postgres`, which has started that server. */
export const POSTGRES = process.env.CLOSEBOOK_TEST_POSTGRES;

/** The connection string of a new, empty database, or undefined when the suite runs on SQLite. */
export async function newPostgresDatabase(server = POSTGRES) {
  if (!server) return undefined;
  const name = `test_${randomBytes(6).toString('hex')}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  return new URL(name, server).href;
}
