// The Temporal CLI, whose built-in server runs the workflows.
import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { causeOf } from '../connectors/failure.ts';
import { Refusal } from '../domain/shared/refusal.ts';

/** Pinned, because the server never migrates its saved state. */
export const TEMPORAL_CLI_VERSION = '1.7.0';

const RELEASES = 'https://github.com/temporalio/cli/releases/download';
const INSTALL_MS = 600_000;
const WINDOWS = process.platform === 'win32';
const executable = (name: string): string => (WINDOWS ? `${name}.exe` : name);

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const pinned = (): string =>
  join(
    process.env.CLOSEBOOK_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'closebook'),
    executable(`temporal-${TEMPORAL_CLI_VERSION}`),
  );

/** Installs into an empty folder and returns the program's path. */
type Installer = (folder: string) => Promise<string>;

const fromCondaForge: Installer = async (folder) => {
  const prefix = join(folder, 'env');
  const only = ['--override-channels', '--channel', 'conda-forge', `temporalio-cli=${TEMPORAL_CLI_VERSION}`];
  await promisify(execFile)('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...only], {
    timeout: INSTALL_MS,
  }).catch((error) => Promise.reject(error.code === 'ENOENT' ? new Error('micromamba is not installed') : error));
  return join(prefix, WINDOWS ? 'Library' : '', 'bin', executable('temporal'));
};

const fromRelease =
  (releases: string): Installer =>
  async (folder) => {
    const system = `${WINDOWS ? 'windows' : process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;
    const url = `${releases}/v${TEMPORAL_CLI_VERSION}/temporal_cli_${TEMPORAL_CLI_VERSION}_${system}.tar.gz`;
    const { ok, status, body } = await fetch(url, { signal: AbortSignal.timeout(INSTALL_MS) }).catch((error) =>
      Promise.reject(new Error(`${url} did not answer: ${causeOf(error)}`)),
    );
    if (!ok || !body) throw new Error(`${url} answered with status ${status}`);
    const { extract } = await import('tar');
    const file = join(folder, 'release.tar.gz');
    await writeFile(file, body);
    await extract({ file, cwd: folder, strict: true }, [executable('temporal')]);
    return join(folder, executable('temporal'));
  };

async function install(installer: Installer): Promise<void> {
  await mkdir(dirname(pinned()), { recursive: true });
  const folder = await mkdtemp(`${pinned()}-install-`);
  try {
    // The rename is atomic, so servers that start side by side never run half a program.
    await copyFile(await installer(folder), join(folder, 'program'));
    await rename(join(folder, 'program'), pinned());
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The program that the operator names, or else the pinned one, which is installed once. */
export async function findTemporalCli(say: (message: string) => void, releases = RELEASES): Promise<string> {
  const own = process.env.CLOSEBOOK_TEMPORAL_CLI;
  if (own && !isExecutable(own))
    throw new Refusal('unavailable', `CLOSEBOOK_TEMPORAL_CLI is ${own}, which is not a program that can be run.`);
  if (own || isExecutable(pinned())) return own || pinned();

  say(`Installing Temporal CLI ${TEMPORAL_CLI_VERSION}. This happens once.`);
  const failures: string[] = [];
  for (const [place, installer] of [
    ['conda-forge', fromCondaForge],
    ["Temporal's releases", fromRelease(releases)],
  ] as const) {
    try {
      await install(installer);
      return pinned();
    } catch (error) {
      failures.push(`From ${place}: ${(error as Error).message.trim().slice(0, 300)}`);
    }
  }
  const advice = 'Install it yourself (https://docs.temporal.io/cli), and set CLOSEBOOK_TEMPORAL_CLI to its path.';
  throw new Refusal('unavailable', ['The Temporal CLI could not be installed.', ...failures, advice].join('\n'));
}
