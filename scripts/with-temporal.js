// Runs a command beside one throwaway Temporal, which the servers that it starts can share.
// Usage, after a build: node scripts/with-temporal.js COMMAND [ARGUMENT...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLog } from '../dist/runtime/log.js';
import { end } from '../dist/runtime/supervised.js';
import { findTemporalCli } from '../dist/runtime/temporal-cli.js';
import { TemporalServer } from '../dist/runtime/temporal-server.js';

// Ctrl-C ends the command, and this lives on to clear up.
process.on('SIGINT', () => {});
const folder = mkdtempSync(join(tmpdir(), 'closebook-temporal-'));
const server = new TemporalServer(await findTemporalCli(console.error), folder, createLog('temporal'));
const child = await server.start();

const [program, ...args] = process.argv.slice(2);
const env = {
  // From Node 22, each process after the first skips compiling what it loads.
  NODE_COMPILE_CACHE: join(folder, 'compiled'),
  ...process.env,
  CLOSEBOOK_TEST_TEMPORAL: server.address,
};
const { status, error } = spawnSync(program, args, { env, stdio: 'inherit', shell: process.platform === 'win32' });
if (error) console.error(error.message);
await end(child);
rmSync(folder, { recursive: true, force: true });
process.exitCode = status ?? 1;
