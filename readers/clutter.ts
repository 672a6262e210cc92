import type { Content, Reader } from './reader.ts';

const isClutter = (content: Content): boolean =>
  content.startsWith('\x00\x00\x00\x01Bud1') ||
  content.startsWith('\x00\x05\x16\x07') ||
  (content.bytes.length < 2000 && content.opening.trimStart().startsWith('[.ShellClassInfo]'));

/** What macOS and Windows leave in folders and zips. */
export const clutterReader: Reader = {
  id: 'clutter@1',
  recognises: isClutter,
  read: async () => ({
    outcome: 'skipped',
    kind: 'system-file',
    records: [],
    problems: [{ message: "This is the operating system's own note about a folder or file." }],
  }),
};
