// What a person did to a row also holds for that row in a later copy of its file, or in a new reading of it.
import { contentOf } from '../records/content.ts';
import type { LedgerRecord } from '../records/record.ts';
import { type Answers, type Decision, names } from '../review/decision.ts';
import { groupBy, groupsOf } from '../shared/collections.ts';
import type { Candidate, Context } from './candidate.ts';

/** Each later copy of a delivery with no number that was corrected or set aside, with that delivery. */
export function copiesOfDecidedRows(
  unnumbered: readonly LedgerRecord[],
  answers: Answers,
): Map<LedgerRecord, LedgerRecord> {
  const originals = new Map<LedgerRecord, LedgerRecord>();
  const about = ({ id }: LedgerRecord): Decision[] => answers.about([id]);
  if (!unnumbered.some((record) => about(record).length > 0)) return originals;

  for (const same of groupsOf(unnumbered, contentOf)) {
    const ids = same.map(({ id }) => id);
    // A row that only gave way to its equal says nothing about the next equal one.
    const settles = ({ effect }: Decision): boolean =>
      effect.type === 'amend' || (effect.type === 'set-aside' && !(effect.by && names(effect.by, ids)));
    const decided = same.filter((record) => about(record).some(settles));
    for (const rows of decided.length > 0 ? groupsOf(same, ({ reading }) => reading) : []) {
      const earlier = decided.filter(({ id, document }) => id < rows[0].id && document !== rows[0].document);
      for (const [index, row] of rows.filter((each) => about(each).length === 0).entries()) {
        const original = earlier[index];
        if (original) originals.set(row, original);
      }
    }
  }
  return originals;
}

const isCorrection = ({ effect }: Decision): boolean =>
  effect.type === 'amend' || (effect.type === 'set-aside' && effect.state === 'withdrawn');

const placeOf = ({ source }: Candidate): string => `${source.document}|${JSON.stringify(source.place)}`;

/** Gives each line the corrections that were made to an earlier reading of the same place in its document. */
export function inheritCorrections(lines: readonly Candidate[], context: Context): void {
  const corrected = lines.filter((line) => line.source.retired === 'reread' && line.decisions.some(isCorrection));
  if (corrected.length === 0) return;
  context.entangled = true;
  const present = groupBy(
    lines.filter(({ source }) => !source.retired),
    placeOf,
  );
  for (const old of corrected) {
    const there = present.get(placeOf(old)) ?? [];
    // One row can give many records, as where months are columns.
    const { start, direction } = old.source;
    const heirs = there.filter(
      ({ source, channel }) =>
        there.length === 1 || (source.start === start && source.direction === direction && channel === old.channel),
    );
    for (const heir of heirs)
      heir.decisions = [...new Set([...old.decisions.filter(isCorrection), ...heir.decisions])].sort(
        (a, b) => a.id - b.id,
      );
  }
}
