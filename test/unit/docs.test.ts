import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFUSAL_CODES } from '../../domain/shared/refusal.ts';

test('the page of refusals explains every code once', () => {
  const rows = readFileSync('docs/refusals.md', 'utf8').matchAll(/^\| `([a-z-]+)`/gm);
  expect([...rows].map(([, code]) => code).sort()).toEqual([...REFUSAL_CODES].sort());
});
