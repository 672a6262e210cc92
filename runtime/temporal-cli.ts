// Finds the Temporal CLI, whose built-in server runs the workflows, or installs it.
import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Refusal } from '../domain/shared/refusal.ts';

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

const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, executable(name)))
    .find(isExecutable);

const cached = (): string =>
  join(
    process.env.CLOSEBOOK_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'closebook'),
    executable('temporal'),
  );

/** Each installs into an empty folder and returns the program's path. */
type Installer = (folder: string) => Promise<string>;

const fromCondaForge =
  (conda: string): Installer =>
  async (folder) => {
    const prefix = join(folder, 'env');
    await promisify(execFile)(
      conda,
      [
        'create',
        '--yes',
        '--quiet',
        '--prefix',
        prefix,
        '--override-channels',
        '--channel',
        'conda-forge',
        'temporalio-cli',
      ],
      { timeout: 600_000 },
    );
    return (
      [join(prefix, 'bin'), join(prefix, 'Library', 'bin')]
        .map((bin) => join(bin, executable('temporal')))
        .find(isExecutable) ?? ''
    );
  };

/** The SDK downloads only as part of starting a server, so one is started and stopped again. */
const fromSdk: Installer = async (downloadDir) => {
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  const server = await TestWorkflowEnvironment.createLocal({
    server: { executable: { type: 'cached-download', downloadDir } },
  });
  await server.teardown();
  return join(downloadDir, (await readdir(downloadDir)).find((name) => name.startsWith('temporal')) ?? '');
};

async function install(installer: Installer): Promise<void> {
  await mkdir(dirname(cached()), { recursive: true });
  const folder = await mkdtemp(`${cached()}-install-`);
  try {
    // The rename is atomic, so servers that start side by side never run half a program.
    await copyFile(await installer(folder), join(folder, 'program'));
    await rename(join(folder, 'program'), cached());
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function findTemporalCli(say: (message: string) => void): Promise<string> {
  const setting = process.env.CLOSEBOOK_TEMPORAL_CLI;
  if (setting && !isExecutable(setting))
    throw new Refusal('unavailable', `CLOSEBOOK_TEMPORAL_CLI is ${setting}, which is not a program that can be run.`);
  const found = setting || onPath('temporal') || (isExecutable(cached()) && cached());
  if (found) return found;

  const conda = onPath('micromamba') ?? onPath('conda');
  const installers: [string, Installer][] = [["Temporal's download site", fromSdk]];
  if (conda) installers.unshift(['conda-forge', fromCondaForge(conda)]);
  const failures: string[] = [];
  for (const [source, installer] of installers) {
    say(`Installing the Temporal CLI from ${source}. This happens once.`);
    try {
      await install(installer);
      return cached();
    } catch (error) {
      failures.push(`From ${source}: ${(error as Error).message.trim().slice(0, 300)}`);
    }
  }
  const advice =
    'Install it (https://docs.temporal.io/cli), then put `temporal` on PATH or set CLOSEBOOK_TEMPORAL_CLI to its path.';
  throw new Refusal(
    'unavailable',
    ['The Temporal CLI was not found and could not be installed.', ...failures, advice].join('\n'),
  );
}
