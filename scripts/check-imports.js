// Imports point toward domain/. Usage: node scripts/check-imports.js [ROOT]
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** The folders that each may use. Those under `types` it may know only as types. */
const RULES = {
  domain: { uses: [], packages: ['zod', '@date-fns/tz/tzOffset', 'node:crypto', 'node:module'] },
  factors: { uses: ['domain'] },
  readers: { uses: ['domain'] },
  connectors: { uses: ['domain'], types: ['db'] },
  db: { uses: ['domain', 'factors'] },
  queries: { uses: ['domain', 'db'] },
  exports: { uses: ['domain', 'db', 'queries'] },
  activities: { uses: ['domain', 'factors', 'connectors', 'readers', 'db', 'queries', 'exports', 'workflows'] },
  workflows: { uses: ['domain'], types: ['activities'] },
  api: { uses: ['domain', 'readers', 'db', 'queries', 'exports', 'workflows'] },
  runtime: {
    uses: ['domain', 'factors', 'connectors', 'readers', 'queries', 'exports', 'db', 'activities', 'workflows', 'api'],
  },
  cli: { uses: ['domain', 'readers', 'runtime'], types: ['queries', 'exports', 'api'] },
  web: { uses: ['domain'], types: ['readers', 'queries', 'exports', 'api'] },
};

// Biome's formatting makes every import one of these forms.
const IMPORT = /^(?:import|export)( type)?\s(?:[^;']*?\sfrom\s)?'([^']+)'|\bimport\('([^']+)'\)/gm;

const root = process.argv[2] ?? '.';
const faults = [];
let checked = 0;
for (const [folder, { uses, types = [], packages }] of Object.entries(RULES)) {
  const names = existsSync(join(root, folder)) ? readdirSync(join(root, folder), { recursive: true }) : [];
  for (const file of names.filter((name) => /\.tsx?$/.test(name)).map((name) => join(root, folder, name))) {
    for (const [, asType, named, loaded] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
      const specifier = named ?? loaded;
      const target = specifier.startsWith('.') && relative(root, join(dirname(file), specifier)).split(sep)[0];
      const allowed = target
        ? [folder, ...uses, ...(asType ? types : [])].includes(target)
        : (packages?.includes(specifier) ?? true);
      if (!allowed) faults.push(`${file} may not import ${specifier}`);
      checked += 1;
    }
  }
}
console.log([...faults, `${checked} imports checked, ${faults.length} point the wrong way`].join('\n'));
process.exitCode = faults.length > 0 || checked === 0 ? 1 : 0;
