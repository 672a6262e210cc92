import { Readable } from 'node:stream';
import { setImmediate as breathe } from 'node:timers/promises';
import { DecodeStream, decodeBuffer } from 'encoding-sniffer';
import type { StoredTemplate } from '../domain/bills/template.ts';
import type { BillVerdict } from '../domain/bills/verdict.ts';
import type { Acceptance, ContractVersion } from '../domain/contracts/contract.ts';
import type { Concern, Reading, ZoneUsed } from '../domain/records/reading.ts';
import type { ReadRecord } from '../domain/records/record.ts';

const PIECE = 1 << 18;

/** A document's content. It has no name, so that no reader can depend on one. */
export class Content {
  readonly bytes: Buffer;
  /** What the text is in, unless a byte-order mark says otherwise. */
  readonly encoding: string;

  constructor(bytes: Buffer, encoding = 'utf-8') {
    this.bytes = bytes;
    this.encoding = encoding;
  }

  get text(): string {
    return this.#decode(this.bytes);
  }

  #decode(bytes: Buffer): string {
    return decodeBuffer(bytes, { userEncoding: this.encoding });
  }

  /** The text piece by piece, so that a long file is never held twice and the worker keeps its heartbeat. */
  async *pieces(): AsyncGenerator<string> {
    const { bytes } = this;
    const slices = Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, i) =>
      bytes.subarray(i * PIECE, (i + 1) * PIECE),
    );
    for await (const piece of Readable.from(slices).pipe(new DecodeStream({ userEncoding: this.encoding }))) {
      yield piece;
      await breathe();
    }
  }

  /** Enough of the text to recognise a format by. */
  get opening(): string {
    return this.#decode(this.bytes.subarray(0, 65_536));
  }

  startsWith(signature: string): boolean {
    return this.bytes.toString('latin1', 0, signature.length) === signature;
  }
}

/** What the organisation has taught its readers. */
export interface ReadContext {
  templates: readonly StoredTemplate[];
  verdicts?: readonly BillVerdict[];
  contracts?: readonly ContractVersion[];
  acceptances?: readonly Acceptance[];
  /** The organisation's, for a meter that has none. */
  timeZone?: string;
  /** The time zone of the meter that a record is for. */
  zoneOf?(record: ZoneUsed): string | undefined;
  /** Whether the scope has a meter, or an account, by this name. */
  inScope?(name: string, as: 'meter' | 'account'): boolean;
  /** Takes the first records of a long table as they are read. The reading then holds only those that follow. */
  spool?(records: readonly ReadRecord[]): void;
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
    if (known && start < known.start) known.start = start;
    if (known && end > known.end) known.end = end;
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
