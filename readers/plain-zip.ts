// Programs differ over which of a zip's names and lists to believe, so one could show a file that another never saw.
import type { Entry, ZipFile } from 'yauzl';

/** Sizes in bytes, from the format's specification. */
const [LISTING, LONGEST_DESCRIPTOR, END, END_64] = [46, 24, 22, 98];

/** What the zip's last bytes, which follow its directory, give as the directory's size. */
function statedSize(end: Buffer): number | undefined {
  if (end.length === END) return end.readUInt32LE(12);
  return end.length === END_64 ? Number(end.readBigUInt64LE(40)) : undefined;
}

/** Whether each entry has one name, and the zip has room for nothing but these. They include its folders. */
export async function isPlain(bytes: Buffer, zip: ZipFile, entries: readonly Entry[]): Promise<boolean> {
  let reached = 0;
  const follows = (start: number): boolean => start >= reached && start <= reached + LONGEST_DESCRIPTOR;
  for (const entry of entries.toSorted((a, b) => a.relativeOffsetOfLocalHeader - b.relativeOffsetOfLocalHeader)) {
    const { fileName, fileDataStart } = await zip.readLocalFileHeaderPromise(entry);
    const isNamed = [fileName, entry.fileNameRaw].every((name) => `${name}`.replaceAll('\\', '/') === entry.fileName);
    if (!isNamed || !follows(entry.relativeOffsetOfLocalHeader)) return false;
    reached = fileDataStart + entry.compressedSize;
  }
  const size = entries.reduce(
    (all, each) => all + LISTING + each.fileNameLength + each.extraFieldLength + each.fileCommentLength,
    0,
  );
  const end = Number(zip.readEntryCursor);
  return follows(end - size) && statedSize(bytes.subarray(end)) === size;
}
