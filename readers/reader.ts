import { decodeBuffer } from 'encoding-sniffer';
import type { Concern, Reading } from '../domain/reading.ts';
import type { StoredTemplate } from '../domain/template.ts';

/** A document's content. It has no name, so that no reader can depend on one. */
export class Content {
  readonly bytes: Buffer;
  #text: string | undefined;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  get text(): string {
    this.#text ??= toText(this.bytes);
    return this.#text;
  }

  /** Enough of the text to recognise a format by. */
  get opening(): string {
    return toText(this.bytes.subarray(0, 65_536));
  }

  startsWith(signature: string): boolean {
    return this.bytes.toString('latin1', 0, signature.length) === signature;
  }
}

const toText = (bytes: Buffer): string => decodeBuffer(bytes, { defaultEncoding: 'utf-8' });

/** What the organisation has taught its readers. */
export interface ReadContext {
  templates: readonly StoredTemplate[];
  timeZone?: string;
}

export interface Reader {
  /** Stored with every reading. Raise the version when the same bytes would be read differently. */
  readonly id: string;
  recognises(content: Content): boolean;
  /** Throws `Unreadable` for a document that cannot be read safely. */
  read(content: Content, context: ReadContext): Promise<Omit<Reading, 'reader'> & { reader?: string }>;
}

/** An expected failure. Each message gives the place and the cause. */
export class Unreadable extends Error {
  readonly messages: string[];
  readonly concerns: Concern[] | undefined;

  constructor(messages: string | string[], concerns?: Concern[]) {
    super([messages].flat().join('\n'));
    this.messages = [messages].flat();
    this.concerns = concerns;
  }
}

const MOST_FAULTS = 20;

/** Gathers a file's faults, so that one attempt shows them all, and what the file is about in spite of them. */
export class Faults {
  readonly #messages: string[] = [];
  #count = 0;
  #concerns: Map<string, Concern> | undefined = new Map();

  add(message: string): void {
    this.#count += 1;
    if (this.#count <= MOST_FAULTS) this.#messages.push(message);
  }

  concerns({ meter, start, end }: Concern): void {
    const known = this.#concerns?.get(meter);
    if (!known) this.#concerns?.set(meter, { meter, start, end });
    else [known.start, known.end] = [start < known.start ? start : known.start, end > known.end ? end : known.end];
  }

  /** Part of the file could be about any meter or day. */
  concernsAnything(): void {
    this.#concerns = undefined;
  }

  throwIfAny(): void {
    if (this.#count === 0) return;
    const more = this.#count > MOST_FAULTS ? [`There are ${this.#count - MOST_FAULTS} more faults.`] : [];
    throw new Unreadable([...this.#messages, ...more], this.#concerns?.size ? [...this.#concerns.values()] : undefined);
  }
}

export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
