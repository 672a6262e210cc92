import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { REFUSAL_CODES } from '../../domain/shared/refusal.ts';

test('the page of refusals explains every code once', () => {
  const rows = readFileSync('docs/refusals.md', 'utf8').matchAll(/^\| `([a-z-]+)`/gm);
  expect([...rows].map(([, code]) => code).sort()).toEqual([...REFUSAL_CODES].sort());
});

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const linksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, heading]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    heading,
  }));
const headingsOf = (page) =>
  readFileSync(page, 'utf8')
    .match(/^#+ .*/gm)
    .map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test('every link leads somewhere, and the README leads to every page', () => {
  const isBroken = ({ target, heading }) => !existsSync(target) || (heading && !headingsOf(target).includes(heading));
  expect(PAGES.flatMap(linksOf).filter(isBroken)).toEqual([]);
  const listed = linksOf('README.md').map(({ target }) => target);
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual(['README.md']);
});
