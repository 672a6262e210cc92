// A folder of a Microsoft 365 mailbox, through Microsoft Graph.
import { type ZodType, z } from 'zod';
import { counted } from '../domain/shared/wording.ts';
import type { GraphMailSettings } from '../domain/sources/connections.ts';
import { listingOfMail } from '../domain/sources/mailbox.ts';
import { MOST_SOURCE_FILES } from '../domain/sources/sync.ts';
import { ConnectorFailure } from './failure.ts';
import { DOWNLOAD_MS, graphClient } from './graph-client.ts';
import type { Surroundings } from './service.ts';
import type { Source } from './source.ts';

const folderSchema = z.object({ id: z.string(), displayName: z.string() });
const messageSchema = z.object({
  id: z.string(),
  subject: z.string().nullish(),
  receivedDateTime: z.string(),
  from: z.object({ emailAddress: z.object({ address: z.string().nullish() }) }).nullish(),
});

/** Without it, a message gets another id whenever it is moved. */
const headers = { prefer: 'IdType="ImmutableId"' };
const MOST_PAGES = 20_000;

export function graphMailSource(settings: GraphMailSettings, surroundings: Surroundings): Source {
  const { graph, get, contentOf } = graphClient(settings, surroundings);
  const mailbox = `${settings.graphUrl}/v1.0/users/${encodeURIComponent(settings.mailbox)}`;

  async function all<T>(path: string, schema: ZodType<T>): Promise<T[]> {
    const pageSchema = z.object({ value: z.array(schema), '@odata.nextLink': z.url().optional() });
    const found: T[] = [];
    for (let [link, pages] = [`${mailbox}/${path}`, 0]; pages < MOST_PAGES; pages += 1) {
      const { value, '@odata.nextLink': next } = await graph.json(await get(new URL(link), { headers }), pageSchema);
      if (found.push(...value) > MOST_SOURCE_FILES)
        throw new ConnectorFailure(`It holds more than the limit of ${counted(MOST_SOURCE_FILES, 'message')}`);
      if (!next) return found;
      link = next;
    }
    throw new ConnectorFailure('Microsoft Graph did not finish its list');
  }

  /** `inbox` names the inbox in every language. */
  async function folderPath(): Promise<string> {
    let path = '';
    for (const name of settings.folder.toLowerCase().split('/').filter(Boolean)) {
      const id =
        !path && name === 'inbox'
          ? name
          : (await all(`${path ? `${path}/childFolders` : 'mailFolders'}?$top=250`, folderSchema)).find(
              ({ displayName }) => displayName.toLowerCase() === name,
            )?.id;
      path = id ? `mailFolders/${encodeURIComponent(id)}` : '';
      if (!path) break;
    }
    if (!path) throw new ConnectorFailure(`The mailbox has no folder ${settings.folder}`);
    return path;
  }

  return {
    async list() {
      const since = settings.since ? `&$filter=receivedDateTime ge ${settings.since}T00:00:00Z` : '';
      const query = `$select=subject,from,receivedDateTime&$top=250${since}`;
      const mails = (await all(`${await folderPath()}/messages?${query}`, messageSchema)).map((message) => ({
        key: message.id,
        from: message.from?.emailAddress.address ?? '',
        subject: message.subject ?? '',
        at: message.receivedDateTime,
      }));
      // Pages shift when mail arrives meanwhile, so a message may be listed twice.
      return listingOfMail([...new Map(mails.map((mail) => [mail.key, mail])).values()], settings.senders);
    },

    async *read({ key }) {
      const url = new URL(`${mailbox}/messages/${encodeURIComponent(key)}/$value`);
      yield* contentOf(await get(url, { headers, timeoutMs: DOWNLOAD_MS }));
    },
  };
}
