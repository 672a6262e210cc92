import type { Command } from 'commander';
import { action, define } from '../define.ts';
import { readJson, writeLocal } from '../files.ts';
import { table } from '../output.ts';

export function addTemplateCommands(templates: Command): void {
  define(templates, 'list', 'list the templates', ['templates list --json']).action(
    action(async ({ api, print }) => {
      print(await api.get('/templates'), (all) =>
        all.templates.length > 0
          ? table(
              ['Id', 'Version>', 'Supplier', 'Kind', 'Holds'],
              all.templates.map(({ id, version, supplier, kind, holds }) => [
                id,
                String(version),
                supplier,
                kind,
                holds,
              ]),
            )
          : ['No templates yet. Confirming a new layout in review makes one.'],
      );
    }),
  );
  define(templates, 'export <id>', 'save a template as a file, to change it or to use it elsewhere', [
    'templates export acme-3f9a1c --out acme.json',
  ])
    .requiredOption('--out <file>', 'where to write it')
    .action(
      action<{ out: string }, [string]>(async ({ api, print, options: { out } }, id) => {
        const template = await api.get(`/templates/${encodeURIComponent(id)}`);
        writeLocal(out, Buffer.from(`${JSON.stringify(template, null, 2)}\n`));
        print({ out }, () => [`Saved as ${out}.`]);
      }),
    );
  define(templates, 'import <file>', 'add a template or its next version, and read the documents that it concerns', [
    'templates import acme.json',
  ]).action(
    action<object, [string]>(async ({ api, print }, path) => {
      print(await api.post('/templates', readJson(path)), ({ id, version, reread }) => [
        `Template ${id} is at version ${version}. Documents read again: ${reread}.`,
      ]);
    }),
  );
}
