import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { allRevisions } from '../db/revisions.ts';
import { changeLog, type LogEntry, logEntrySchema } from '../domain/audit/change-log.ts';
import { unique } from '../domain/shared/collections.ts';
import { nameKey } from '../domain/shared/names.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';

export const changeLogQuery = z.object({
  area: z.string().max(50).optional(),
  search: z.string().max(200).optional().describe('In the subject, the person, the values or the reason.'),
  ...pageQuery,
});
export const changeLogSchema = z.object({
  areas: z.array(z.string()),
  entries: z.array(logEntrySchema).describe('Newest first.'),
  page: pageSchema,
});

export const wholeChangeLog = async (tx: Tx): Promise<LogEntry[]> => changeLog(await allRevisions(tx));

export async function changeLogOf(
  tx: Tx,
  query: z.infer<typeof changeLogQuery>,
): Promise<z.infer<typeof changeLogSchema>> {
  const all = (await wholeChangeLog(tx)).reverse();
  const wanted = nameKey(query.search ?? '');
  const found = all.filter(
    ({ area, subject, by, before, after, reason }) =>
      area === (query.area ?? area) &&
      nameKey([subject, by?.name, by?.email, before, after, reason].join(' ')).includes(wanted),
  );
  const [entries, page] = paged(found, query);
  return { areas: unique(all.map(({ area }) => area)).sort(), entries, page };
}
