/** The rows under a header, whatever kind of file they came from. */
export interface Table {
  header: string[];
  rows: Row[];
  sheet?: string;
  /** Whether a dot can be trusted to be the decimal mark where the numbers themselves do not show it. */
  dotIsDecimal: boolean;
}

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

/** Column names match whatever their letter case, spacing and punctuation. */
export const columnKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
