// A file finds its contract by its headings.
import { type ContractVersion, otherColumnsOf } from '../../../domain/contracts/contract.ts';
import { Content } from '../../reader.ts';
import { gridsOf, isWorkbook } from '../own/book.ts';
import { columnKey } from '../own/table.ts';
import type { Opened } from './apply.ts';
import { type Layout, layoutOf } from './layout.ts';

export interface Match {
  stored: ContractVersion;
  layout: Layout;
  opened: Opened;
  /** Higher for a contract that accounts for more of the header. */
  fit: number;
}

/** The file as a contract's encoding reads it. UTF-16 is known by its byte-order mark wherever it has one. */
export async function reopened(opened: Opened, encoding = 'utf-8'): Promise<Opened> {
  if (encoding === opened.content.encoding || isWorkbook(opened.content)) return opened;
  const content = new Content(opened.content.bytes, encoding);
  return { content, grids: await gridsOf(content) };
}

/** The best first: those that lack no column, then those that know most of the others. */
export async function matchesOf(contracts: readonly ContractVersion[], file: Opened): Promise<Match[]> {
  const views = new Map<string | undefined, Opened>();
  const matches: Match[] = [];
  for (const stored of contracts) {
    const { load } = stored.contract;
    const encoding = load.encoding?.startsWith('utf-16') ? undefined : load.encoding;
    const opened = views.get(encoding) ?? (await reopened(file, encoding));
    views.set(encoding, opened);
    const layout = layoutOf(stored.contract, opened.grids);
    if (!layout) continue;
    const known = new Set(Object.keys(otherColumnsOf(stored.contract)).map(columnKey));
    const read = layout.columns.filter(({ index }) => index >= 0).length;
    const others = layout.others.filter((heading) => known.has(columnKey(heading))).length;
    matches.push({ stored, layout, opened, fit: read + others - (known.size - others) / 100 });
  }
  return matches.sort((a, b) => a.layout.missing.length - b.layout.missing.length || b.fit - a.fit);
}
