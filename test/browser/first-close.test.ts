// Follows docs/first-close.md as it is written. With CLOSEBOOK_PICTURES set, it takes the guide's pictures again.
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Installation } from '../support/installation.ts';
import { fill, PASSWORD, press, sees, settled, sharedBrowser } from './support.ts';

const books = new Installation();
const app = sharedBrowser(books);
beforeAll(() => books.start());
afterAll(() => books.dispose());

/** Where each picture is taken, and what it must show. */
const SCREENS = {
  collecting: ['/periods/2026-09', 'Missing'],
  approved: ['/periods/2026-09?version=1', 'self-approved'],
  review: ['/review', 'INV-9'],
  changes: ['/periods/2026-09/changes', 'replaced by invoice INV-9'],
};

const squeezed = (text) => text.replace(/ +/g, ' ').trim();
const patternOf = (line) =>
  new RegExp(
    squeezed(line)
      .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
      .replaceAll('…', '.*'),
  );

test('the guide’s commands give what it says, and its pictures are of screens that exist', async () => {
  const page = await app.visit();
  await expect.poll(() => books.output).toContain('Create the first admin at');
  await page.goto(/first admin at (\S+)/.exec(books.output)[1]);
  await fill(page, { 'Your name': 'Finance', 'Email address': 'finance@example.com', Password: PASSWORD });
  await press(page, 'Create admin');
  await page.waitForURL('**/set-up');

  const guide = readFileSync('docs/first-close.md', 'utf8');
  const steps = guide.matchAll(/^\$ npx closebook (.*)\n((?:[^$`].*\n)*)|^!\[.*\]\(pictures\/(.*)\.png\)/gm);
  const copied = {};
  let commands = 0;
  for (const [, command, expected, picture] of steps) {
    if (picture) {
      const [path, words] = SCREENS[picture];
      await page.goto(path);
      await sees(page, words);
      await settled(page);
      if (process.env.CLOSEBOOK_PICTURES) {
        await page.waitForLoadState('networkidle');
        await page.screenshot({ path: `docs/pictures/${picture}.png` });
      }
      expect(existsSync(`docs/pictures/${picture}.png`)).toBe(true);
      continue;
    }
    const args = [...command.matchAll(/"(.*?)"|(\S+)/g)].map(([, quoted, word]) => quoted ?? copied[word] ?? word);
    const { status, stdout, stderr } = await books.cli(args);
    expect(status, `${command}\n${stderr}`).toBe(expected.includes('has gaps') ? 1 : 0);
    for (const line of expected.split('\n').filter(Boolean))
      expect(squeezed(stdout + stderr), command).toMatch(patternOf(line));
    copied.DIGEST = /--digest (\w+)/.exec(stdout)?.[1] ?? copied.DIGEST;
    copied.ID = /^(\w+) +new-layout/m.exec(stdout)?.[1] ?? copied.ID;
    commands += 1;
  }
  expect(commands).toBe(guide.match(/^\$ /gm).length);
});
