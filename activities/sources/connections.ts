import { listVersions } from '../../db/closes.ts';
import { findConnection, getConnection, listConnections, reviseConnection } from '../../db/connections.ts';
import type { Tx } from '../../db/database.ts';
import { addHandoff } from '../../db/handoffs.ts';
import { forgetSource, queueSync, unfinishedSyncs } from '../../db/syncs.ts';
import { requirePermission } from '../../domain/shared/access.ts';
import { nameKey } from '../../domain/shared/names.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { periodName } from '../../domain/shared/wording.ts';
import type { Connection, ConnectionRole } from '../../domain/sources/connections.ts';
import type { Asker, Handler } from '../handler.ts';
import { answerRemovals } from './removal-answers.ts';
import { failSync } from './sync.ts';

async function setConnection<Role extends ConnectionRole>(
  tx: Tx,
  role: Role,
  { name: given, settings, replace }: Connection<Role> & { replace: boolean },
  { requestId, user }: Asker,
): Promise<Connection<Role>> {
  requirePermission(user, 'administer');
  const existing = await findConnection(tx, role, given);
  if (existing && !replace)
    throw new Refusal(
      'already-exists',
      `There is already a ${role} called ${existing.name}. Replace it, or use another name.`,
    );
  const connection = { name: existing?.name ?? given, settings };
  await reviseConnection(tx, requestId, role, given, connection);
  return connection;
}

async function removeConnection(tx: Tx, role: ConnectionRole, given: string, asker: Asker): Promise<{ name: string }> {
  const { name } = await getConnection(tx, role, given);
  await reviseConnection(tx, asker.requestId, role, name, null);
  return { name };
}

const setSource: Handler<'set-source'> = (tx, input, asker) => setConnection(tx, 'source', input, asker);

/** Its documents stay, and keep counting. */
const removeSource: Handler<'remove-source'> = async (tx, { name }, asker) => {
  await forgetSource(tx, nameKey(name));
  for (const sync of await unfinishedSyncs(tx, nameKey(name)))
    await failSync(tx, sync, 'It has been removed', asker.at);
  return removeConnection(tx, 'source', name, asker);
};

const syncSources: Handler<'sync-sources'> = async (tx, { source, acceptRemovals }, { requestId, user, at }) => {
  if (acceptRemovals) requirePermission(user, 'review');
  if (acceptRemovals && !source) throw new Refusal('invalid', 'Name the source whose removals are accepted.');
  const sources = source ? [await getConnection(tx, 'source', source)] : await listConnections(tx, 'source');
  for (const { name } of sources) await queueSync(tx, requestId, name, at);
  return null;
};

const setDestination: Handler<'set-destination'> = (tx, input, asker) => setConnection(tx, 'destination', input, asker);

const removeDestination: Handler<'remove-destination'> = (tx, { name }, asker) =>
  removeConnection(tx, 'destination', name, asker);

/** An older version is refused, since it would undo the revision that corrected it. */
const handOff: Handler<'hand-off'> = async (tx, { period, destination, version: asked, checkOnly = false }, asker) => {
  const { name, settings } = await getConnection(tx, 'destination', destination);
  const last = (await listVersions(tx, period)).at(-1)?.version;
  if (!last)
    throw new Refusal('wrong-status', `${periodName(period)} has not been approved, so there is nothing to hand off.`);
  if (asked !== undefined && asked !== last.version)
    throw new Refusal(
      'wrong-status',
      `Only the last approved version of ${periodName(period)} can be handed off: version ${last.version}.`,
    );
  const { requestId, by, at } = asker;
  await addHandoff(tx, { requestId, period, version: last.version, destination: name, settings, checkOnly, by, at });
  return null;
};

export const connectionHandlers = {
  'hand-off': handOff,
  'set-source': setSource,
  'remove-source': removeSource,
  'sync-sources': syncSources,
  'answer-removals': answerRemovals,
  'set-destination': setDestination,
  'remove-destination': removeDestination,
};
