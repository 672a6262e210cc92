import type { Command } from 'commander';
import type { StoredTemplate } from '../../domain/template.ts';
import { action, define } from '../define.ts';
import { readJson } from '../files.ts';
import { table } from '../output.ts';

export function addLayoutCommands(program: Command): void {
  const templates = program.command('templates').description('layouts of PDF bills');
  define(templates, 'import <file>', 'add a layout template, and read the documents that it concerns', [
    'templates import acme.json',
  ]).action(
    action<object, [string]>(async ({ api, print }, path) => {
      print(
        await api.post<{ id: string; version: number; reread: number }>('/templates', readJson(path)),
        ({ id, version, reread }) => [`Template ${id} is at version ${version}. Documents read again: ${reread}.`],
      );
    }),
  );
  define(templates, 'list', 'list the templates', ['templates list --json']).action(
    action(async ({ api, print }) => {
      print(await api.get<{ templates: StoredTemplate[] }>('/templates'), (all) =>
        table(
          ['Id', 'Version>', 'Supplier'],
          all.templates.map(({ id, version, supplier }) => [id, String(version), supplier]),
        ),
      );
    }),
  );
}
