// Quarters and years had a close of their own. Their events join the months', and their versions stay as they are.
import type { Knex } from 'knex';
import { numbered } from './columns.ts';

async function moveYearEvents(db: Knex): Promise<void> {
  const seen = new Map<string, { digest: string; version: number }>();
  for (const { months, body } of await db('year_events').orderBy('id')) {
    const event = JSON.parse(body);
    const last = seen.get(months) ?? { digest: '', version: 0 };
    if (event.type === 'submitted') last.digest = event.digest;
    if (event.type === 'approved') last.version += 1;
    seen.set(months, last);
    const more = { submitted: { gaps: { meters: [], documents: [] } }, approved: last }[event.type as string];
    await db('close_events').insert({ period: months, body: JSON.stringify({ ...event, ...more }) });
  }
  await db.schema.dropTable('year_events');
}

async function renameOpenRequests(db: Knex): Promise<void> {
  const open = await db('requests').whereNot({ status: 'done' }).where('type', 'like', '%-year');
  for (const { id, type, input } of open) {
    const { year, ...rest } = JSON.parse(input);
    await db('requests')
      .where({ id })
      .update({ type: type.replace('-year', ''), input: JSON.stringify({ ...rest, period: year }) });
  }
}

export async function joinCloses(db: Knex): Promise<void> {
  await moveYearEvents(db);
  await renameOpenRequests(db);
  await db.schema.createTable('faults', (table) => {
    numbered(table, 'step', 'period', 'cause', 'at');
    table.integer('standing').notNullable().index();
  });
}
