import { documentsReadBy, unreadDocuments } from '../../db/documents.ts';
import { addTemplate, currentTemplates } from '../../db/templates.ts';
import { queueRereading } from '../../db/work.ts';
import { hashOf } from '../../domain/hash.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Handler, Teacher } from './handler.ts';

const addTemplateVersion: Handler<'add-template'> = async (tx, { template }, { requestId }) => {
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

export const layoutHandlers = { 'add-template': addTemplateVersion };

export const templateTeacher: Teacher = {
  confirm: () => Promise.reject(new Refusal('invalid', 'There is no proposal to confirm.')),
  retract: async () => [],
};
