import {
  CancellationScope,
  condition,
  defineSignal,
  type SignalDefinition,
  setHandler,
  sleep,
} from '@temporalio/workflow';

export interface Received<Signal extends string> {
  signal: Signal;
  requestId: string;
}

/** Durable timers in milliseconds, each under the words that Temporal's UI shows for it. Null is not set. */
export type Timers = Record<string, number | null>;

/** Signal handlers would interleave at every await, so they only queue, and the workflow takes one at a time. */
export class Inbox<Signal extends string> {
  readonly #waiting: Received<Signal>[];
  #news = false;

  /** `news` carries nothing, and any number of them count as one. */
  constructor(signals: readonly Signal[], news: SignalDefinition, carried: Received<Signal>[] = []) {
    this.#waiting = carried;
    setHandler(news, () => {
      this.#news = true;
    });
    for (const signal of signals) {
      setHandler(defineSignal<[unknown]>(signal), (id) => {
        const requestId = String(id);
        // The sweep signals again what is only slow.
        if (!this.#waiting.some((each) => each.signal === signal && each.requestId === requestId))
          this.#waiting.push({ signal, requestId });
      });
    }
  }

  isEmpty(): boolean {
    return this.#waiting.length === 0 && !this.#news;
  }

  /** Whether news has come since this was last asked. */
  takeNews(): boolean {
    const news = this.#news;
    this.#news = false;
    return news;
  }

  take(): Received<Signal> | undefined {
    return this.#waiting.shift();
  }

  rest(): Received<Signal>[] {
    return this.#waiting;
  }

  /** Until a signal comes, or the first of the timers fires. */
  async wait(timers: Timers = {}): Promise<void> {
    if (!this.isEmpty()) return;
    const scope = new CancellationScope();
    await scope.run(() =>
      Promise.race([
        condition(() => !this.isEmpty()),
        ...Object.entries(timers).flatMap(([summary, ms]) => (ms === null ? [] : [sleep(ms, { summary })])),
      ]),
    );
    scope.cancel();
  }
}
