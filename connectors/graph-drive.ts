// A drive's tree, kept by id. A delta names no paths, and says nothing of what is inside a folder that was moved.
import { z } from 'zod';
import { append, byText } from '../domain/shared/collections.ts';
import { nameKey } from '../domain/shared/names.ts';
import type { Listing } from '../domain/sources/sync.ts';

const facet = z.object({}).nullish();

export const driveItemSchema = z.object({
  id: z.string(),
  name: z.string().nullish(),
  size: z.number().nullish(),
  eTag: z.string().nullish(),
  cTag: z.string().nullish(),
  lastModifiedDateTime: z.string().nullish(),
  parentReference: z.object({ id: z.string().nullish() }).nullish(),
  root: facet,
  folder: facet,
  file: facet,
  deleted: facet,
});
type DriveItem = z.infer<typeof driveItemSchema>;

export interface DriveNode {
  kind: 'root' | 'folder' | 'file' | 'other';
  name: string;
  parent: string;
  size: number;
  stamp: string;
}

export type Tree = Map<string, DriveNode>;

/** An item may come more than once, and its last state counts. */
export function applyChange(tree: Tree, item: DriveItem): void {
  if (item.deleted) return void tree.delete(item.id);
  const before = tree.get(item.id);
  tree.set(item.id, {
    kind: item.root ? 'root' : item.folder ? 'folder' : item.file ? 'file' : 'other',
    name: item.name ?? before?.name ?? item.id,
    parent: item.parentReference?.id ?? before?.parent ?? '',
    size: item.size ?? 0,
    // SharePoint leaves cTag out of a delta. Its hash is an XOR, in which two like edits can cancel out.
    stamp: item.file ? (item.cTag ?? item.eTag ?? `${item.lastModifiedDateTime}:${item.size}`) : '',
  });
}

type Children = Map<string, [id: string, node: DriveNode][]>;

function childrenIn(tree: Tree): Children {
  const children: Children = new Map();
  for (const entry of tree) if (entry[1].kind !== 'root') append(children, entry[1].parent, entry);
  return children;
}

/** The folder at this path, or else the one that was there last time, if it has only been renamed or moved. */
export function findFolder(tree: Tree, path: string, last: string | undefined): string | undefined {
  const children = childrenIn(tree);
  let id = [...tree].find(([, { kind }]) => kind === 'root')?.[0];
  for (const part of path.split(/[\\/]/).filter(Boolean)) {
    const inside = id === undefined ? [] : (children.get(id) ?? []);
    id = inside.find(([, { kind, name }]) => kind === 'folder' && nameKey(name) === nameKey(part))?.[0];
  }
  return id ?? (last !== undefined && tree.has(last) ? last : undefined);
}

export function filesUnder(tree: Tree, top: string): Listing {
  const children = childrenIn(tree);
  const listing: Listing = { files: [], passedOver: [] };
  const folders = new Map([[top, '']]);
  for (const [folder, prefix] of folders) {
    for (const [key, { kind, name, size, stamp }] of children.get(folder) ?? []) {
      if (kind === 'folder') folders.set(key, `${prefix}${name}/`);
      else if (kind === 'file') listing.files.push({ key, name: prefix + name, size, stamp });
      else listing.passedOver.push(prefix + name);
    }
  }
  listing.files.sort(byText(({ name }) => name));
  return listing;
}
