import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tableNames } from '../../db/dialects.ts';

/**
 * Gives a search for texts in the log, the database and every file of the data folder, which includes Temporal's
 * history. The search returns the places where any of them shows.
 */
export async function searchOf(app) {
  if (app.env.TEMPORAL_ADDRESS) throw new Error('A search for leaks needs an installation with a Temporal of its own.');
  const files = readdirSync(app.data, { recursive: true }).filter((name) => statSync(join(app.data, name)).isFile());
  const places = [['log', app.output], ...files.map((name) => [name, readFileSync(join(app.data, name))])];
  await app.inDatabase(async (tx) => {
    for (const table of await tableNames(tx)) places.push([table, JSON.stringify(await tx(table))]);
  });
  return (texts) => places.filter(([, held]) => texts.some((text) => held.includes(text))).map(([name]) => name);
}
