/** What a process has started, to be stopped again in reverse. */
export class Started {
  readonly #ends: (() => unknown)[] = [];
  readonly #stopping = new AbortController();

  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  add(end: () => unknown): void {
    this.#ends.push(end);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    for (const end of this.#ends.splice(0).reverse()) await end();
  }

  /** If starting fails halfway, what had started is stopped. */
  static async with<T>(start: (started: Started) => Promise<T>): Promise<T & { stop(): Promise<void> }> {
    const started = new Started();
    try {
      return { ...(await start(started)), stop: () => started.stop() };
    } catch (error) {
      await started.stop();
      throw error;
    }
  }
}
