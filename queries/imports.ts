import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { documentsOfRequest } from '../db/documents.ts';
import { commandOf, endedWithUnread, findRequest, type RequestState, unfinishedRequests } from '../db/requests.ts';
import { getUser } from '../db/users.ts';
import { countExtractions } from '../db/work.ts';
import { canSignOff, personOf, personSchema, type User } from '../domain/shared/access.ts';

export const openImportsSchema = z.object({
  imports: z.array(
    z.object({
      id: z.string(),
      by: personSchema,
      at: z.string(),
      read: z.number(),
      unread: z.number().nullable().describe('Null until it has begun.'),
      failure: z.string().nullable().describe('Why its documents are still unread, if it failed.'),
    }),
  ),
});
export type OpenImports = z.infer<typeof openImportsSchema>;

/** A person's own, and anyone's for a reviewer of all sites. An upgrade's reading of the originals is nobody's. */
export async function mayCancel(tx: Tx, user: User, { id, type, userId }: RequestState): Promise<boolean> {
  if (type !== 'import' || !(userId === user.id || canSignOff(user))) return false;
  const command = await commandOf(tx, id);
  return command.type === 'import' && command.input.files.length > 0;
}

/** The imports that have documents left to read, and that this user may cancel. */
export async function openImportsOf(tx: Tx, user: User): Promise<OpenImports> {
  const imports: OpenImports['imports'] = [];
  for (const id of [...(await endedWithUnread(tx)), ...(await unfinishedRequests(tx)).map((each) => each.id)]) {
    const request = await findRequest(tx, id);
    if (!request || !(await mayCancel(tx, user, request))) continue;
    const unread = request.status === 'pending' ? null : await countExtractions(tx, id);
    if (unread === 0) continue;
    imports.push({
      id,
      by: personOf(await getUser(tx, request.userId)),
      at: request.createdAt,
      read: await documentsOfRequest(tx, id),
      unread,
      failure: request.error?.message ?? null,
    });
  }
  return { imports };
}
