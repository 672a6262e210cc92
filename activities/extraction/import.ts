import { documentsOfRequest } from '../../db/documents.ts';
import { dropUnread, endedWithUnread, findRequest, markCancelled, markRefused } from '../../db/requests.ts';
import { countExtractions, positionAt, queueExtractions } from '../../db/work.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { counted } from '../../domain/shared/wording.ts';
import { mayCancel } from '../../queries/imports.ts';
import type { Context } from '../context.ts';
import type { Handler } from '../handler.ts';

export const importFiles: Handler<'import'> = async (tx, { files, source }, { requestId }) => {
  await queueExtractions(
    tx,
    requestId,
    files.map(({ name, sha256, size }, index) => ({
      position: positionAt(index),
      sha256,
      delivery: { name, size, source },
    })),
  );
  return null;
};

/** The ledger only grows, so what has been read stays. The rest is left as if it had never been sent. */
export const cancelImport: Handler<'cancel-import'> = async (tx, { id }, { user, by, at }) => {
  const request = await findRequest(tx, id);
  if (!request || !(await mayCancel(tx, user, request)))
    throw new Refusal('not-found', `You can cancel no import ${id}.`);
  const pending = request.status === 'pending';
  if (!pending && (await countExtractions(tx, id)) === 0)
    throw new Refusal('wrong-status', 'That import has nothing left to read. Its documents can be withdrawn.');
  await dropUnread(tx, id);
  const read = await documentsOfRequest(tx, id);
  const kept = read > 0 ? `What it had read stays: ${counted(read, 'document')}.` : 'It had read nothing.';
  const text = `${by.name} cancelled the import. ${kept} Send the files again to go on.`;
  const { body } = new Refusal('cancelled', text, { read });
  await (pending ? markRefused(tx, id, body, at) : markCancelled(tx, id, body));
  return { read, text };
};

/** The requests that failed before all their documents were read. */
export const findUnreadDocuments = ({ db }: Context): Promise<string[]> => db.read(endedWithUnread);
