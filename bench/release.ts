// The last release, built beside the present code so that both are timed in one run.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { say } from './measure.ts';

const COMMIT = 'f9f3951';
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Its command, or null where this copy has no git history. It is built once. */
export function releaseCommand(): string | null {
  const folder = join(ROOT, 'node_modules', '.cache', `closebook-${COMMIT}`);
  const command = join(folder, 'dist', 'cli', 'main.js');
  if (existsSync(command)) return command;
  if (!existsSync(join(ROOT, '.git'))) return null;
  say('Building the last release');
  mkdirSync(folder, { recursive: true });
  execSync('tar -x', { cwd: folder, input: execSync(`git archive ${COMMIT}`, { cwd: ROOT, maxBuffer: 2 ** 28 }) });
  execSync('npm ci', { cwd: folder, stdio: 'ignore' });
  return command;
}
