// A document whose file has left its source keeps counting, until a person withdraws it or says to keep it.

import { referenceOf } from '../meters/scope.ts';
import { contentOf } from '../records/content.ts';
import type { ReadRecord } from '../records/record.ts';
import { invoiceKey } from '../records/spellings.ts';

export interface Removal {
  id: number;
  source: string;
  name: string;
  document: string;
  change: 'removed' | 'replaced';
  /** The newer content of the file, where that repeats every record of this one. */
  repeatedIn: string | null;
  at: string;
  kept: boolean;
}

export interface Standing {
  /** Documents that some source holds now. */
  present: ReadonlySet<string>;
  setAside: ReadonlySet<string>;
}

const factsOf = (record: ReadRecord): string =>
  [referenceOf(record), invoiceKey(record.invoice ?? ''), contentOf(record)].join('|');

/** Whether a file has only grown, as a log does. */
export function repeatsAll(newer: readonly ReadRecord[], older: readonly ReadRecord[]): boolean {
  const left = new Map<string, number>();
  for (const facts of newer.map(factsOf)) left.set(facts, (left.get(facts) ?? 0) + 1);
  return older.map(factsOf).every((facts) => {
    const count = left.get(facts) ?? 0;
    left.set(facts, count - 1);
    return count > 0;
  });
}

/** The removals that wait for an answer. `all` is oldest first. */
export function openRemovals(all: readonly Removal[], { present, setAside }: Standing): Removal[] {
  const latest = new Map(all.map((removal) => [removal.document, removal]));
  // An older copy of a file that grew is asked about once the newer one goes, or its records would count on unseen.
  const isVouchedFor = (first: string): boolean => {
    const seen = new Set<string>();
    for (let document: string | null | undefined = first; document && !seen.has(document); ) {
      const removal = latest.get(document);
      if (!setAside.has(document) && (!removal || removal.kept || present.has(document))) return true;
      seen.add(document);
      document = removal?.repeatedIn;
    }
    return false;
  };
  return [...latest.values()].filter(({ document }) => !setAside.has(document) && !isVouchedFor(document));
}

export function removalMessage({ name, source, change, repeatedIn }: Removal, counts: boolean): string {
  const what =
    change === 'removed'
      ? `${name} is no longer in ${source}.`
      : repeatedIn
        ? `This is an earlier copy of ${name} from ${source}, whose later copy is gone or withdrawn.`
        : `${name} has changed in ${source}, and no longer says all that it did.`;
  const subject = change === 'removed' ? 'It' : 'The earlier copy';
  return `${what} ${subject} ${counts ? 'keeps counting' : 'could not be read, and stays a gap'} until it is withdrawn.`;
}
