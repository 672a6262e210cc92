import { hash } from 'node:crypto';
import { createRequire } from 'node:module';

const canonicalize: (value: unknown) => string = createRequire(import.meta.url)('canonicalize');

export const sha256 = (content: string | Buffer): string => hash('sha256', content);

/** The SHA-256 of a value as canonical JSON (RFC 8785). */
export const hashOf = (value: unknown): string => sha256(canonicalize(value));
