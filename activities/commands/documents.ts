import { documentsReadBy, unreadDocuments } from '../../db/documents.ts';
import { addTemplate, currentTemplates } from '../../db/settings.ts';
import { positionAt, queueExtractions, queueRereading } from '../../db/work.ts';
import { hashOf } from '../../domain/hash.ts';
import type { Handler } from './handler.ts';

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

export const addTemplateVersion: Handler<'add-template'> = async (tx, { template }, { requestId }) => {
  const { id } = template;
  const last = (await currentTemplates(tx)).find((each) => each.id === id);
  if (last && hashOf(last) === hashOf({ ...template, version: last.version }))
    return { id, version: last.version, reread: 0 };

  const version = (last?.version ?? 0) + 1;
  await addTemplate(tx, requestId, { ...template, version });
  const waiting = (await unreadDocuments(tx))
    .filter(({ outcome }) => outcome === 'needs-review')
    .map(({ sha256 }) => sha256);
  const concerned = new Set([...(await documentsReadBy(tx, `template:${id}@`)), ...waiting]);
  await queueRereading(tx, requestId, [...concerned]);
  return { id, version, reread: concerned.size };
};
