import { groupsOf } from '../domain/collections.ts';
import type { StoredTemplate } from '../domain/template.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

/** The latest version of each. */
export const currentTemplates = async (tx: Tx): Promise<StoredTemplate[]> =>
  groupsOf(await inOrder<StoredTemplate>(tx, 'templates'), ({ id }) => id).map(
    (versions) => versions.at(-1) as StoredTemplate,
  );

export async function addTemplate(tx: Tx, requestId: string, template: StoredTemplate): Promise<void> {
  await insertOne(tx, 'templates', { body: JSON.stringify(template), request_id: requestId });
}
