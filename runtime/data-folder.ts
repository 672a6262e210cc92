import { randomUUID } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** How commands find the running server. */
export interface ServerFile {
  url?: string;
  token?: string;
}

/** Everything that one installation keeps. */
export class DataFolder {
  readonly path: string;

  constructor(given?: string) {
    this.path = resolve(given || process.env.CLOSEBOOK_DATA || join(homedir(), '.closebook'));
  }

  get database(): string {
    return join(this.path, 'closebook.db');
  }

  get originals(): string {
    return join(this.path, 'originals');
  }

  /** Can be deleted while the server is stopped. */
  get temporal(): string {
    return join(this.path, 'temporal');
  }

  get lock(): string {
    return join(this.path, 'serve.lock');
  }

  get #serverFile(): string {
    return join(this.path, 'server.json');
  }

  readServerFile(): ServerFile {
    try {
      return JSON.parse(readFileSync(this.#serverFile, 'utf8'));
    } catch {
      return {};
    }
  }

  writeServerFile(content: ServerFile): void {
    const draft = `${this.#serverFile}.${randomUUID()}`;
    writeFileSync(draft, JSON.stringify(content), { mode: 0o600 });
    renameSync(draft, this.#serverFile);
  }
}
