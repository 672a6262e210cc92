import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Where any of these texts shows: in the log, or in a file of the data folder, which includes Temporal's history. */
export function placesHolding(app, secrets) {
  const files = readdirSync(app.data, { recursive: true }).filter((name) => statSync(join(app.data, name)).isFile());
  const places = [['log', Buffer.from(app.output)], ...files.map((name) => [name, readFileSync(join(app.data, name))])];
  return places.filter(([, bytes]) => secrets.some((secret) => bytes.includes(secret))).map(([name]) => name);
}
