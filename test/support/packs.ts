// Ways to change a pack's files, as someone who wanted to mislead its reader would.
import { unzipSync, zipSync } from 'fflate';
import { expect } from 'vitest';
import { sha256 } from '../../domain/shared/hash.ts';
import { loadPack, zipPack } from '../../exports/pack.ts';
import { verifyPack } from '../../runtime/verify.ts';

export const packOf = async ({ context }, ...what) => zipPack(await loadPack(context.db, ...what), context.originals);

export const at = (name, period = '2026-09') => `months/${period}/${name}.json`;
export const read = (files, path) => JSON.parse(Buffer.from(files[path]).toString());
export const reportIn = (zip) => Buffer.from(unzipSync(zip)['report.html']).toString();

export function edit(files, path, change) {
  const value = read(files, path);
  change(value);
  files[path] = Buffer.from(JSON.stringify(value));
}

export function relist(files) {
  const listed = Object.entries(files).filter(([path]) => !['manifest.json', 'signature.json'].includes(path));
  edit(files, 'manifest.json', (manifest) => {
    manifest.files = Object.fromEntries(listed.map(([path, bytes]) => [path, sha256(Buffer.from(bytes))]));
  });
}

export function sign(files, signer) {
  files['signature.json'] = Buffer.from(JSON.stringify(signer.sign(Buffer.from(files['manifest.json']))));
}

/** What `verify` finds fault with after these steps. */
export async function faultsOf(zip, steps, seal = undefined, key = undefined) {
  const files = unzipSync(zip);
  for (const step of steps) await step(files);
  const { holds, faults } = await verifyPack(Buffer.from(zipSync(files, { level: 0 })), seal, key);
  expect(holds).toBe(faults.length === 0);
  return [...new Set(faults.map((fault) => fault.in))];
}
