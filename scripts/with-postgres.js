// Runs the tests against a real PostgreSQL, which it starts and removes. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { startPostgres } from './postgres-server.js';

// Ctrl-C ends vitest, and this lives on to clear up.
process.on('SIGINT', () => {});
const server = await startPostgres();
const env = { ...process.env, CLOSEBOOK_TEST_POSTGRES: server.url };
const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)], {
  env,
  stdio: 'inherit',
});
server.remove();
process.exitCode = status ?? 1;
