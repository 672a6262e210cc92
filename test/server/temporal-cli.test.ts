import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findTemporalCli } from '../../runtime/temporal-cli.ts';

// The download site is an outside service, and no test goes there.
vi.mock('@temporalio/testing', () => ({
  TestWorkflowEnvironment: { createLocal: () => Promise.reject(new Error('no network')) },
}));

let folder = '';
const find = () => findTemporalCli(() => {});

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
  rmSync(folder, { recursive: true });
});

test('a setting comes before PATH, and PATH before the cache', async () => {
  const cached = program('cache/temporal');
  expect(await find()).toBe(cached);
  const onPath = program('bin/temporal');
  expect(await find()).toBe(onPath);
  vi.stubEnv('CLOSEBOOK_TEMPORAL_CLI', program('own/cli'));
  expect(await find()).toBe(join(folder, 'own/cli'));
  vi.stubEnv('CLOSEBOOK_TEMPORAL_CLI', join(folder, 'nowhere'));
  await expect(find()).rejects.toThrow(/CLOSEBOOK_TEMPORAL_CLI is .*nowhere/);
});

test('failing those, conda installs it into the cache, from conda-forge alone', async () => {
  program(
    'bin/conda',
    'PATH=/bin:/usr/bin; mkdir -p "$5/bin"; echo "$@" > "$5/bin/temporal"; chmod +x "$5/bin/temporal"',
  );
  expect(await find()).toBe(join(folder, 'cache/temporal'));
  expect(readFileSync(join(folder, 'cache/temporal'), 'utf8')).toContain(
    '--override-channels --channel conda-forge temporalio-cli',
  );
});

test('if all fail, the message says why and what to do', async () => {
  program('bin/micromamba', 'exit 1');
  await expect(find()).rejects.toThrow(
    /From conda-forge: .*From Temporal's download site: no network.*set CLOSEBOOK_TEMPORAL_CLI/s,
  );
});
