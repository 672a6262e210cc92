// The linter's rules on imports, tried on a small tree that breaks each of them.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const using = (from, kind = '') =>
  `import ${kind}{ a as b } from '${from}';\n\nexport const a = ${kind ? '(c: typeof b) => c' : '() => b'};\n`;

const TREE = {
  'db/one.ts': [using('./two.ts'), 'lint/suspicious/noImportCycles'],
  'db/two.ts': [using('./one.ts'), 'lint/suspicious/noImportCycles'],
  'domain/close/outward.ts': [using('../../db/one.ts', 'type '), 'lint/style/noRestrictedImports'],
  'domain/impure.ts': [using('node:fs'), 'lint/style/noRestrictedImports'],
  'web/pages/stored.ts': [using('../../db/one.ts'), 'lint/style/noRestrictedImports'],
  'web/pages/loaded.ts': [using('../../queries/fine.ts'), 'plugin'],
  'test/unit/stored.test.ts': [using('../support/book.ts'), 'lint/style/noRestrictedImports'],
  'web/pages/fine.ts': [using('../../queries/fine.ts', 'type ')],
  'queries/fine.ts': [using('../db/one.ts')],
};

test('the linter finds cycles, and imports that point away from domain/', () => {
  const root = mkdtempSync(join(tmpdir(), 'closebook-imports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ['biome.json', '.gitignore', 'scripts/imports'])
    cpSync(name, join(root, name), { recursive: true });
  for (const [name, [text]] of Object.entries(TREE)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const { stdout } = spawnSync(process.execPath, [BIOME, 'lint', '--reporter=github'], { cwd: root, encoding: 'utf8' });
  const found = [...stdout.matchAll(/title=(.*?),file=(.*?),/g)].map(
    ([, rule, file]) => `${file.replace(`${root}/`, '')} ${rule}`,
  );
  const expected = Object.entries(TREE).flatMap(([name, [, rule]]) => (rule ? `${name} ${rule}` : []));
  expect(found.sort()).toEqual(expected.sort());
});
