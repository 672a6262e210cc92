const MB = 1_000_000;

/** Stated in docs/limits.md. */
export const LIMITS = {
  fileBytes: 250 * MB,
  unzippedBytes: 1000 * MB,
  zipDepth: 3,
  mailDepth: 5,
  files: 20_000,
  rows: 2_000_000,
  rowBytes: MB,
  cells: 100_000_000,
  xlsBytes: 50 * MB,
  contractSeconds: 60,
  contractMemoryBytes: 1000 * MB,
  pages: 500,
  dayRows: 2_000_000,
  recordDays: 1830,
  settingsBytes: 20 * MB,
  jsonBytes: 5 * MB,
} as const;

export const megabytes = (bytes: number): string => `${(bytes / MB).toLocaleString('en')} MB`;

export const fileTooLarge = (name: string): string =>
  `${name} is larger than the limit of ${megabytes(LIMITS.fileBytes)}. Split it or leave it out. Nothing was imported.`;

export const tooManyFiles = (): string =>
  `One import takes at most ${LIMITS.files.toLocaleString('en')} files. Send them in parts. Nothing was imported.`;
