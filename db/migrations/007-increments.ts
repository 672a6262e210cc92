// What lets a calculation load and write only the months that a change reaches.
import type { Knex } from 'knex';
import { isPostgres } from '../dialects.ts';
import { texts } from './columns.ts';

/** With the month first, a new month's rows and index entries lie together, and no older page is written again. */
async function orderByMonth(db: Knex): Promise<void> {
  await db.schema.alterTable('records', (table) => table.dropIndex(['source']));
  await db.raw('create index records_by_month on records (substr(end_day, 1, 7), source)');
  await db.schema.createTable('months_before', (table) => texts(table, 'period', 'meter', 'summary', 'detail'));
  await db.raw('insert into months_before select period, meter, summary, detail from meter_months');
  await db.schema.dropTable('meter_months');
  await db.schema.createTable('meter_months', (table) => {
    texts(table, 'period', 'meter', 'summary', 'detail');
    table.primary(['period', 'meter']);
  });
  await db.raw('insert into meter_months select * from months_before order by period, meter');
  await db.schema.dropTable('months_before');
}

export async function createIncrementTables(db: Knex): Promise<void> {
  await orderByMonth(db);
  await db('marks').where({ kind: 'unreconciled' }).delete();
  await db.schema.alterTable('marks', (table) => {
    table.integer('turn').notNullable().defaultTo(0);
    table.text('first_day').notNullable().defaultTo('');
    table.text('last_day').notNullable().defaultTo('9999-12-31');
  });
  await db.schema.alterTable('requests', (table) => table.integer('turn').notNullable().defaultTo(0));
  await db.schema.alterTable('deliveries', (table) => table.text('reach'));
  await db.schema.createTable('meter_patterns', (table) => {
    table.text('meter').primary();
    texts(table, 'body');
  });
  const columns = ['number', 'source', 'issue', 'start_day', 'end_day'];
  await db.raw(
    `create table invoice_lines (${columns.map((name) => `${name} text not null`).join(', ')}, primary key (${columns.join(', ')}))${isPostgres(db) ? '' : ' without rowid'}`,
  );
  await db.schema.createTable('invoice_ties', (table) => {
    texts(table, 'number', 'source', 'first_day', 'last_day');
    table.integer('contested').notNullable();
    table.primary(['number', 'source']);
    table.index(['source', 'last_day']);
  });
}
