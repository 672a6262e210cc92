import type { Knex } from 'knex';

type Table = Knex.CreateTableBuilder;

export function texts(table: Table, ...names: string[]): void {
  for (const name of names) table.text(name).notNullable();
}

export function numbered(table: Table, ...names: string[]): void {
  table.increments('id');
  texts(table, ...names);
}
