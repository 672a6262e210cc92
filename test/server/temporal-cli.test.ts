import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { findTemporalCli, TEMPORAL_CLI_VERSION as VERSION } from '../../runtime/temporal-cli.ts';

// Stands in for Temporal's releases, which are an outside service.
const archives = new Map();
const releases = createServer(({ url }, response) =>
  response.writeHead(archives.has(url) ? 200 : 404).end(archives.get(url)),
);
beforeAll(() => once(releases.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => releases.close());

const PINNED = `cache/temporal-${VERSION}`;
let folder = '';
const find = () => findTemporalCli(() => {}, `http://127.0.0.1:${releases.address().port}`);

function program(path, script = '') {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return join(folder, path);
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'closebook-cli-'));
  vi.stubEnv('PATH', join(folder, 'bin'));
  vi.stubEnv('CLOSEBOOK_CACHE', join(folder, 'cache'));
  vi.stubEnv('CLOSEBOOK_TEMPORAL_CLI', '');
});

afterEach(() => {
  vi.unstubAllEnvs();
  archives.clear();
  rmSync(folder, { recursive: true });
});

test('it is the pinned copy whatever is on PATH, unless the setting names another', async () => {
  program('bin/temporal');
  const pinned = program(PINNED);
  expect(await find()).toBe(pinned);
  vi.stubEnv('CLOSEBOOK_TEMPORAL_CLI', program('own/cli'));
  expect(await find()).toBe(join(folder, 'own/cli'));
  vi.stubEnv('CLOSEBOOK_TEMPORAL_CLI', join(folder, 'nowhere'));
  await expect(find()).rejects.toThrow(/CLOSEBOOK_TEMPORAL_CLI is .*nowhere/);
});

test('micromamba installs the pinned version, from conda-forge alone', async () => {
  program(
    'bin/micromamba',
    'PATH=/bin:/usr/bin; mkdir -p "$5/bin"; echo "$@" > "$5/bin/temporal"; chmod +x "$5/bin/temporal"',
  );
  expect(await find()).toBe(join(folder, PINNED));
  expect(readFileSync(join(folder, PINNED), 'utf8')).toContain(
    `--override-channels --channel conda-forge temporalio-cli=${VERSION}`,
  );
});

test('with only Node, it is unpacked from the release, and never from half of one', async () => {
  program('release/temporal', 'echo released');
  const archive = create({ cwd: join(folder, 'release'), gzip: true, sync: true }, ['temporal']).read();
  const path = `/v${VERSION}/temporal_cli_${VERSION}_${process.platform}_${process.arch.replace('x64', 'amd64')}.tar.gz`;
  archives.set(path, archive.subarray(0, -30));
  await expect(find()).rejects.toThrow(/could not be installed/);
  archives.set(path, archive);
  expect(execFileSync(await find(), { encoding: 'utf8' })).toBe('released\n');
});

test('if neither works, the message says why and what to do', async () => {
  await expect(find()).rejects.toThrow(/micromamba is not installed.*status 404.*set CLOSEBOOK_TEMPORAL_CLI/s);
});
