import { byText } from '../domain/shared/collections.ts';
import { nameKey } from '../domain/shared/names.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { listed } from '../domain/shared/wording.ts';
import { CONNECTION_SCHEMAS, type Connection, type ConnectionRole } from '../domain/sources/connections.ts';
import type { Tx } from './database.ts';

export async function listConnections<Role extends ConnectionRole>(tx: Tx, role: Role): Promise<Connection<Role>[]> {
  const rows = await tx('connections').where({ role }).orderBy('id').select('key', 'body');
  const latest = new Map<string, string | null>(rows.map(({ key, body }) => [key, body]));
  return [...latest.values()]
    .flatMap((body): Connection<Role>[] => (body ? [CONNECTION_SCHEMAS[role].parse(JSON.parse(body))] : []))
    .sort(byText(({ name }) => nameKey(name)));
}

export const findConnection = async <Role extends ConnectionRole>(
  tx: Tx,
  role: Role,
  name: string,
): Promise<Connection<Role> | undefined> =>
  (await listConnections(tx, role)).find((each) => nameKey(each.name) === nameKey(name));

export async function getConnection<Role extends ConnectionRole>(
  tx: Tx,
  role: Role,
  name: string,
): Promise<Connection<Role>> {
  const found = await findConnection(tx, role, name);
  if (found) return found;
  const names = (await listConnections(tx, role)).map((each) => each.name);
  const known = names.length > 0 ? `Set up: ${listed(names, 10)}.` : 'None is set up.';
  throw new Refusal('not-found', `There is no ${role} called ${name}. ${known}`);
}

export async function reviseConnection<Role extends ConnectionRole>(
  tx: Tx,
  requestId: string,
  role: Role,
  name: string,
  connection: Connection<Role> | null,
): Promise<void> {
  const body = connection && JSON.stringify(connection);
  await tx('connections').insert({ role, key: nameKey(name), request_id: requestId, body });
}
