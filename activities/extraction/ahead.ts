// PDFs are read in processes of their own, so the next few are started while the first is awaited.
import type { Extraction } from '../../db/work.ts';
import type { Context } from '../context.ts';
import { type Extracted, extract, type Setting } from './document.ts';

/** One at work and one waiting, for each reader process. */
const AT_ONCE = 4;

export class ReadingAhead {
  readonly #context: Context;
  readonly #setting: Setting;
  readonly #started = new Map<Extraction, Promise<Extracted>>();
  #last: Promise<unknown> | undefined;

  constructor(context: Context, setting: Setting) {
    this.#context = context;
    this.#setting = setting;
  }

  /** A chunk does not end while it is, or that work would be lost. */
  get isUnderWay(): boolean {
    return this.#started.size > 0;
  }

  /** Reads the document, and starts on the PDFs that follow it. */
  async take(extraction: Extraction, following: readonly Extraction[]): Promise<Extracted> {
    const extracted = this.#start(extraction);
    for (const next of this.#isPdf(extraction) ? following.slice(0, AT_ONCE - 1) : []) {
      if (!this.#isPdf(next)) break;
      this.#start(next);
    }
    return extracted.finally(() => this.#started.delete(extraction));
  }

  /** One that is suspected of stopping a worker is read alone. */
  #isPdf({ sha256, delivery, tries }: Extraction): boolean {
    return !tries && /\.pdf$/i.test(delivery?.name ?? this.#setting.known.get(sha256)?.name ?? '');
  }

  #start(extraction: Extraction): Promise<Extracted> {
    const started = this.#started.get(extraction);
    if (started) return started;
    const extracted = extract(this.#context, extraction, { ...this.#setting, earlier: this.#last });
    this.#started.set(extraction, extracted);
    // Its failure is thrown when its turn comes.
    this.#last = extracted.catch(() => {});
    return extracted;
  }
}
