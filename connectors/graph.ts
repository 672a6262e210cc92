// SharePoint and OneDrive, through Microsoft Graph.
import { z } from 'zod';
import { counted } from '../domain/shared/wording.ts';
import { type GraphSettings, isLoopback } from '../domain/sources/connections.ts';
import { MOST_SOURCE_FILES } from '../domain/sources/sync.ts';
import { ConnectorFailure } from './failure.ts';
import { DOWNLOAD_MS, graphClient } from './graph-client.ts';
import { applyChange, type DriveNode, driveItemSchema, filesUnder, findFolder, type Tree } from './graph-drive.ts';
import type { Surroundings } from './service.ts';
import { FileFailure, type Source } from './source.ts';

const pageSchema = z.object({
  value: z.array(driveItemSchema),
  '@odata.nextLink': z.string().optional(),
  '@odata.deltaLink': z.string().optional(),
});

interface Cursor {
  /** The drive and folder that it is for. */
  of: string;
  link: string;
  folder: string;
  nodes: [string, DriveNode][];
}

const MOST_PAGES = 20_000;
const MOST_RESYNCS = 2;
const MOST_REDIRECTS = 5;

export function graphSource(settings: GraphSettings, surroundings: Surroundings): Source {
  const { graph, get, contentOf } = graphClient(settings, surroundings);
  const drive = `${settings.graphUrl}/v1.0/${settings.drive}`;
  const start = `${drive}/root/delta`;

  /** Brings the tree up to date, and returns the link for next time. */
  async function followDelta(tree: Tree, from: string): Promise<string> {
    for (let [link, pages, resyncs] = [from, 0, 0]; pages < MOST_PAGES; pages += 1) {
      const answer = await get(new URL(link, start));
      if (answer.status === 410 && resyncs++ < MOST_RESYNCS) {
        // The token has expired. A fresh enumeration says nothing of what was deleted meanwhile, so nothing is kept.
        await graph.expect(answer, 410);
        tree.clear();
        link = answer.headers.get('location') ?? start;
        continue;
      }
      const { value, '@odata.nextLink': next, '@odata.deltaLink': last } = await graph.json(answer, pageSchema);
      for (const item of value) applyChange(tree, item);
      if (tree.size > MOST_SOURCE_FILES)
        throw new ConnectorFailure(`The drive holds more than the limit of ${counted(MOST_SOURCE_FILES, 'item')}`);
      if (last) return last;
      if (!next) break;
      link = next;
    }
    throw new ConnectorFailure('Microsoft Graph did not finish its list of files');
  }

  /** A download address is a credential in itself, so it is given no token and is never stored. */
  async function download(key: string): Promise<Response> {
    let url = new URL(`${drive}/items/${encodeURIComponent(key)}/content`);
    let answer = await get(url);
    for (let hops = 0; hops < MOST_REDIRECTS; hops += 1) {
      const location = answer.status >= 300 && answer.status < 400 && answer.headers.get('location');
      if (!location) break;
      await graph.expect(answer, answer.status);
      url = new URL(graph.guard(location), url);
      if (url.protocol !== 'https:' && !(isLoopback(url) && isLoopback(new URL(drive))))
        throw new FileFailure('its download address does not use https');
      answer = await graph.send(url, { timeoutMs: DOWNLOAD_MS });
    }
    return answer;
  }

  return {
    async list(saved) {
      const of = `${drive} ${settings.folder}`;
      const stored: Cursor | undefined = saved && JSON.parse(saved);
      const last = stored?.of === of ? stored : undefined;
      const tree: Tree = new Map(last?.nodes);
      const link = await followDelta(tree, last?.link ?? start);
      const folder = findFolder(tree, settings.folder, last?.folder);
      if (folder === undefined)
        throw new ConnectorFailure(`The drive has no folder ${settings.folder || 'at its top'}`);
      const cursor: Cursor = { of, link, folder, nodes: [...tree] };
      return { ...filesUnder(tree, folder), cursor: JSON.stringify(cursor) };
    },

    async *read({ key }) {
      yield* contentOf(await download(key));
    },
  };
}
