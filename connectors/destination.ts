import type { Comparison, Difference, HeldRow, Holding } from '../domain/handoff/handoff.ts';

/** A reporting platform, opened for one approved version. */
export interface Destination {
  /** What it should hold for the period. */
  expected: Holding[];
  /** Sentences on what it is not told. */
  notSent: string[];
  /** All that it holds for the period, or it throws. `differences` are those that belong to no row. */
  read(): Promise<{ rows: HeldRow[]; differences: Difference[] }>;
  /** A lost reply is no failure, as reading back shows what took effect. Returns the cause of the last one, if any. */
  write(repairs: Comparison['repairs']): Promise<string | undefined>;
}
