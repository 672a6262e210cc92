import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BUILD_STAMP = join(ROOT, 'dist', '.built-from');

const NOT_BUILT = new Set(['node_modules', 'dist', 'test', 'docs', 'examples']);

/** A hash of everything that the build reads. */
export function sourceFingerprint() {
  const folders = readdirSync(ROOT, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && !entry.name.startsWith('.') && !NOT_BUILT.has(entry.name),
  );
  const sources = folders.flatMap(({ name }) =>
    readdirSync(join(ROOT, name), { recursive: true }).map((file) => join(name, file)),
  );
  const hash = createHash('sha256');
  for (const file of [
    'package-lock.json',
    'tsconfig.json',
    ...sources.filter((name) => /\.(tsx?|js|json|css|html|svg)$/.test(name)).sort(),
  ]) {
    hash.update(file).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}
