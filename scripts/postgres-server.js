// A throwaway PostgreSQL on loopback, for tests.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN = '/usr/lib/postgresql';
// What it has written outlives a crash of the server, which is all that the tests ask of it.
const THROWAWAY = '-c fsync=off -c full_page_writes=off -c autovacuum=off -c jit=off';

function programsFolder() {
  const debian = existsSync(DEBIAN)
    ? readdirSync(DEBIAN)
        .sort((a, b) => b - a)
        .map((version) => join(DEBIAN, version, 'bin'))
    : [];
  const found = [...(process.env.PATH ?? '').split(delimiter), ...debian].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
  if (found) return found;
  throw new Error(
    'PostgreSQL was not found. Install Debian\'s or conda-forge\'s "postgresql", so that initdb is on PATH.',
  );
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export async function startPostgres() {
  const [programs, port, password] = [programsFolder(), await freePort(), randomBytes(12).toString('hex')];
  const folder = mkdtempSync(join(tmpdir(), 'closebook-postgres-'));
  const data = join(folder, 'data');
  // PostgreSQL refuses to run as root, as containers often do.
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  writeFileSync(join(folder, 'password'), password);
  if (user.uid) for (const path of [folder, join(folder, 'password')]) chownSync(path, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ['-D', data, ...args], { ...user, cwd: folder, stdio: 'pipe' });

  run(
    'initdb',
    '-U',
    'closebook',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
    '-A',
    'scram-sha-256',
    `--pwfile=${join(folder, 'password')}`,
  );
  const start = () =>
    run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', `-p ${port} -h 127.0.0.1 -k ${folder} ${THROWAWAY}`, 'start');
  const crash = () => run('pg_ctl', '-w', '-m', 'immediate', 'stop');
  start();
  return {
    url: `postgres://closebook:${password}@127.0.0.1:${port}/postgres`,
    start,
    crash,
    remove() {
      if (existsSync(join(data, 'postmaster.pid'))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
