// What a source's listing means against the manifest of what was fetched from it before.
import { z } from 'zod';
import { LIMITS, megabytes } from '../shared/limits.ts';
import { counted, listed } from '../shared/wording.ts';

export interface ListedFile {
  /** What the source knows it by: a path, or an id that outlives a rename. */
  key: string;
  /** Its path below the source's folder. */
  name: string;
  size: number;
  /** Changes whenever the content does, and perhaps at other times. */
  stamp: string;
}

export interface ManifestEntry extends ListedFile {
  sha256: string;
}

export interface Listing {
  files: (ListedFile & { changing?: boolean })[];
  /** Names of what is there but is never opened, such as links. */
  passedOver: string[];
  /** People file and delete mail as a matter of course, so what a mailbox no longer lists has not been removed. */
  arrivalsOnly?: true;
}

export const MOST_SOURCE_FILES = 200_000;

/** From this many, the loss of most of a source's files is taken for a fault. */
const MASS_REMOVAL = 5;

/** Hidden files, and the names that browsers, Office and transfer tools use until they have finished. */
export const isScratch = (name: string): boolean =>
  /(^|\/)(\.|~\$|\$recycle\.bin(\/|$)|(system volume information|lost\+found|@eadir|#recycle)(\/|$))|(^|\/)(thumbs\.db|desktop\.ini)$|(\.(tmp|temp|part|partial|filepart|crdownload|download|swp)|~)$/i.test(
    name,
  );

export const isWanted = (name: string, extensions: readonly string[]): boolean =>
  extensions.length === 0 || extensions.some((ending) => name.toLowerCase().endsWith(`.${ending}`));

export interface SyncPlan {
  fetch: ListedFile[];
  /** Unchanged but for their names. */
  renamed: ManifestEntry[];
  /** Still being written, or empty as yet. */
  waiting: ListedFile[];
  tooLarge: ListedFile[];
  gone: ManifestEntry[];
  leftOut: string[];
  present: number;
}

export function planSync(
  listing: Listing,
  manifest: readonly ManifestEntry[],
  extensions: readonly string[],
): SyncPlan {
  const known = new Map(manifest.map((entry) => [entry.key, entry]));
  const files = listing.files.filter(({ name }) => !isScratch(name));
  const plan: SyncPlan = {
    fetch: [],
    renamed: [],
    waiting: [],
    tooLarge: [],
    gone: [],
    leftOut: [...listing.passedOver],
    present: files.length,
  };
  for (const { changing, ...file } of files) {
    const entry = known.get(file.key);
    known.delete(file.key);
    if (!isWanted(file.name, extensions)) plan.leftOut.push(file.name);
    else if (entry?.stamp === file.stamp) {
      if (entry.name !== file.name) plan.renamed.push({ ...entry, name: file.name });
    } else if (changing || file.size === 0) plan.waiting.push(file);
    else if (file.size > LIMITS.fileBytes) plan.tooLarge.push(file);
    else plan.fetch.push(file);
  }
  return { ...plan, gone: listing.arrivalsOnly ? [] : [...known.values()] };
}

export interface Departures {
  /** Entries to take out of the manifest. */
  forget: ManifestEntry[];
  /** Those of them whose content is nowhere else in the source. */
  removed: ManifestEntry[];
  withheld: number;
  failure?: string;
}

/** `manifest` is as it stands after fetching, so a renamed file is already in it under its new name. */
export function judgeDepartures(
  { gone, present }: Pick<SyncPlan, 'gone' | 'present'>,
  manifest: readonly ManifestEntry[],
  { before, unfetched, accepted }: { before: number; unfetched: readonly ListedFile[]; accepted: boolean },
): Departures {
  const goneKeys = new Set(gone.map(({ key }) => key));
  const remaining = new Set(manifest.filter(({ key }) => !goneKeys.has(key)).map(({ sha256 }) => sha256));
  // A file that could not be fetched yet may be a missing one under a new name.
  const sizes = new Set(unfetched.map(({ size }) => size));
  const moved = gone.filter(({ sha256 }) => remaining.has(sha256));
  const removed = gone.filter(({ sha256, size }) => !remaining.has(sha256) && !sizes.has(size));
  const empty = present === 0 && removed.length > 0;
  if (accepted || !(empty || (removed.length >= MASS_REMOVAL && removed.length * 2 > before)))
    return { forget: [...moved, ...removed], removed, withheld: 0 };
  const found = empty
    ? `It is empty, but held ${counted(before, 'file')} before`
    : `${removed.length} of its ${before} files are gone at once`;
  return {
    forget: moved,
    removed: [],
    withheld: removed.length,
    failure: `${found}, so none was treated as removed; if that is intended, sync again and accept the removals`,
  };
}

export const tooLargeFailure = (files: readonly ListedFile[]): string =>
  `Larger than the limit of ${megabytes(LIMITS.fileBytes)}, and not taken: ${listed(files.map(({ name }) => name))}`;

export const syncOutcomeSchema = z.object({
  failure: z.string().nullable(),
  files: z.number().describe('How many files the manifest holds.'),
  taken: z.number().describe('New or changed files.'),
  renamed: z.number(),
  removed: z.number(),
  withheld: z.number().describe('Files that are gone, but too many to be treated as removed unless that is accepted.'),
  waiting: z.array(z.string()).describe('Files that were empty or still being written. The first 100.'),
  leftOut: z
    .array(z.string())
    .describe('Links, files of other types than those wanted, and other senders. The first 100.'),
});
export type SyncOutcome = z.infer<typeof syncOutcomeSchema>;
