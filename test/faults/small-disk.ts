// A real file system of a few megabytes: a tmpfs in a mount namespace of its own, which goes when its holder does.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';

const SIZE = 96 * 2 ** 20;
const MOUNT = ['-rm', 'sh', '-c', `mount -t tmpfs -o size=${SIZE} none "$0" && echo mounted && cat`];

/** Linux with user namespaces can. */
export const canMount = () => spawnSync('unshare', [...MOUNT, tmpdir()], { input: '' }).status === 0;

export async function mountSmallDisk(path) {
  mkdirSync(path);
  const holder = spawn('unshare', [...MOUNT, path]);
  await once(holder.stdout, 'data');
  const outside = `/proc/${holder.pid}/root${path}`;
  const free = () => {
    const { blocks, bavail, bsize } = statfsSync(outside);
    if (blocks * bsize !== SIZE) throw new Error(`${outside} is not the small disk`);
    return bavail * bsize;
  };
  return {
    /** The disk's path for this process. Only what is run through `launcher` sees it at `path`. */
    outside,
    launcher: ['nsenter', '--target', String(holder.pid), '--user', '--mount', '--preserve-credentials'],
    fill(leaving) {
      try {
        writeFileSync(`${outside}/filler`, Buffer.alloc(Math.max(free() - leaving, 0)), { flag: 'a' });
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    clear: () => rmSync(`${outside}/filler`),
    unmount: () => holder.stdin.end(),
  };
}
