// Documents from outside are parsed in a process of their own, so that none can stall or crash a server.
import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Correction, StoredTemplate } from '../../../domain/bills/template.ts';
import { megabytes } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import type { Job } from './document.ts';

export interface Request extends Omit<Job, 'templates' | 'onScan'> {
  /** Left out when they are the same as for the last job. */
  templates?: readonly StoredTemplate[];
  propose?: { changes: Correction['template'] };
}
export type Reply = { result: unknown } | { faults: string[] } | { scanning: number };

/** Stated in docs/bills.md. */
const READER_LIMITS = { seconds: 60, secondsPerScannedPage: 60, bytes: 1_500_000_000 };
const IDLE_SECONDS = 120;

// Run from source, as the tests are, it starts the built file.
const CHILD = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../../dist/readers/bills/pdf/child.js' : './child.js', import.meta.url),
);

export class ReaderProcess {
  readonly #limits: typeof READER_LIMITS;
  #child: ChildProcess | undefined;
  #sent: readonly StoredTemplate[] | undefined;
  #idle: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** How many jobs it has yet to finish. */
  waiting = 0;

  constructor(limits = READER_LIMITS) {
    this.#limits = limits;
  }

  /** Jobs take turns, so that a limit is spent only on the document that it stops. */
  run<T>(request: Request): Promise<T> {
    this.waiting += 1;
    const result = this.#queue
      .then(() => this.#send<T>(request))
      .finally(() => {
        this.waiting -= 1;
      });
    this.#queue = result.catch(() => {});
    return result;
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  #start(): ChildProcess {
    const child = fork(CHILD, [String(this.#limits.bytes)], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      execArgv: [],
    });
    // The timer of a job keeps this process alive while it waits. An idle reader does not.
    for (const handle of [child, child.channel, child.stderr?.resume() as Socket]) handle?.unref();
    const forget = (): void => {
      if (this.#child === child) this.#child = undefined;
    };
    this.#sent = undefined;
    return child.on('exit', forget).on('error', forget);
  }

  #send<T>({ templates, ...request }: Request): Promise<T> {
    clearTimeout(this.#idle);
    this.#child ??= this.#start();
    const child = this.#child;
    return new Promise<T>((resolve, reject) => {
      let [said, timer]: [string, NodeJS.Timeout?] = [''];
      const settle = (outcome: () => void): void => {
        clearTimeout(timer);
        child.off('message', onReply).off('close', onEnd).off('error', onEnd).stderr?.off('data', onSaid);
        this.#idle = setTimeout(() => this.stop(), IDLE_SECONDS * 1000).unref();
        outcome();
      };
      const fail = (message: string | string[]): void => settle(() => reject(new Unreadable(message)));
      const allow = (seconds: number): void => {
        clearTimeout(timer);
        timer = setTimeout(() => {
          this.stop();
          fail(`Reading it took longer than the limit of ${seconds} seconds. Split it, or print it to a new PDF.`);
        }, seconds * 1000);
      };
      const onSaid = (text: Buffer): void => {
        said = (said + text).slice(-10_000);
      };
      const onEnd = (): void =>
        fail(
          said.includes('out of memory')
            ? `Reading it took more memory than the limit of ${megabytes(this.#limits.bytes)}. Split it, or print it to a new PDF.`
            : 'The reader stopped unexpectedly on this file.',
        );
      const onReply = (reply: Reply): void => {
        if ('scanning' in reply) allow(this.#limits.seconds + reply.scanning * this.#limits.secondsPerScannedPage);
        else if ('faults' in reply) fail(reply.faults);
        else settle(() => resolve(reply.result as T));
      };
      allow(this.#limits.seconds);
      child.on('message', onReply).on('close', onEnd).on('error', onEnd).stderr?.on('data', onSaid);
      child.send({ ...request, templates: templates === this.#sent ? undefined : templates });
      this.#sent = templates;
    });
  }
}
