import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

const GRACE_MS = 3000;

export const hasEnded = (child: ChildProcess): boolean =>
  child.exitCode !== null || child.signalCode !== null || child.pid === undefined;

export async function end(child: ChildProcess): Promise<void> {
  if (hasEnded(child)) return;
  // All work survives a crash, so a child that is slow to stop is not waited for.
  const force = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  child.kill('SIGTERM');
  await once(child, 'exit');
  clearTimeout(force);
}

/** Starts a child process again whenever it ends, until `stopping`. Returns what ends it for good. */
export async function supervise(
  name: string,
  start: () => Promise<ChildProcess>,
  stopping: AbortSignal,
  log: Logger,
): Promise<() => Promise<void>> {
  let child = await start();
  const watching = (async (): Promise<void> => {
    while (!stopping.aborted) {
      if (!hasEnded(child)) await once(child, 'exit', { signal: stopping }).catch(() => {});
      // Ctrl-C reaches the children first. The pause lets it reach this process too.
      await sleep(300);
      if (stopping.aborted) return;
      log.warn(`The ${name} ended and is being started again`);
      child = await start().catch(async (error) => {
        log.error({ err: error }, `The ${name} could not be started`);
        await sleep(2000);
        return child;
      });
    }
  })();
  return async () => {
    await end(child);
    await watching;
    await end(child);
  };
}
