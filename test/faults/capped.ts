import { fork } from 'node:child_process';

const HANG_SECONDS = 600;

/** Runs jobs for the parsers of capped-child.js, one at a time. A crash or a hang is an outcome like any other. */
export class CappedParsers {
  #child;

  constructor(heapMegabytes, hangSeconds = HANG_SECONDS) {
    Object.assign(this, { heapMegabytes, hangSeconds });
  }

  run(job) {
    this.#child ??= fork(new URL('./capped-child.js', import.meta.url), {
      serialization: 'advanced',
      execArgv: [`--max-old-space-size=${this.heapMegabytes}`],
    });
    const child = this.#child;
    return new Promise((resolve) => {
      const settle = (result) => {
        clearTimeout(timer);
        child.off('message', settle).off('exit', crashed);
        resolve(result);
      };
      const end = (outcome) => {
        this.stop();
        settle({ outcome, messages: [] });
      };
      const crashed = () => end('crashed');
      const timer = setTimeout(end, this.hangSeconds * 1000, 'hung');
      child
        .on('message', settle)
        .on('exit', crashed)
        .send({ parser: 'document', ...job });
    });
  }

  stop() {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
