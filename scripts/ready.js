// Makes a checkout ready to run, after a change of the lock file, of Node or of the source.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_STAMP, ROOT, sourceFingerprint } from './fingerprint.js';

process.chdir(ROOT);

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 16)) {
  console.error(`Closebook needs Node 20.16 or later, and 22 or 24 is best. This is ${process.versions.node}.`);
  process.exit(1);
}

// What npm compiles must fit this Node, even where npm is set to the headers of another.
const prefix = join(process.execPath, '..', '..');
if (existsSync(join(prefix, 'include', 'node', 'node.h'))) process.env.npm_config_nodedir = prefix;

function npm(what, command) {
  console.error(`${what}…`);
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const packagesIn = (lock) => (existsSync(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const wanted = Object.entries(packagesIn('package-lock.json')).filter(([path, { optional }]) => path && !optional);
if (wanted.some(([path, { version }]) => installed[path]?.version !== version)) npm('Installing', 'ci --include=dev');

// SQLite's module is compiled for one major version of Node.
if (spawnSync(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"]).status !== 0)
  npm(`Rebuilding SQLite for Node ${major}`, 'rebuild better-sqlite3');

if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, 'utf8') !== sourceFingerprint())
  npm('Building', 'run --silent build');
