// An answer is given about the records of its day. Where those have since given way to others, it is asked again.
import { isMetered } from '../../meters/activity.ts';
import { names } from '../../review/decision.ts';
import { flatMap, groupsOf } from '../../shared/collections.ts';
import { Calendar } from '../calendar.ts';
import { type Candidate, type Context, hold, inPlay, isUse, keptBoth } from '../candidate.ts';
import { correctedBy } from '../rebills.ts';
import { openingFor, summaryOf } from '../summary.ts';

const counts = (line: Candidate): boolean => isUse(line) && line.days.length > 0;

/** What counted when a person let the line stand on top of it. Answers from before this was kept have none. */
function adjustedBy({ decisions }: Candidate): number[] | undefined {
  const { effect } = decisions.findLast(({ choice }) => choice === 'add' || choice === 'apply') ?? {};
  return effect?.type === 'accept' || effect?.type === 'apply-credit' ? effect.others : undefined;
}

/** A later bill may already allow for a true-up or a credit that was counted on its own. */
function holdAdjustments(lines: readonly Candidate[], context: Context): void {
  const adjustments = lines.filter((line) => line.role === 'standalone' && inPlay(line) && adjustedBy(line));
  const counting = adjustments.length > 0 ? lines.filter(counts) : [];
  const calendar = new Calendar(counting);
  for (const own of groupsOf(adjustments, ({ claim }) => claim)) {
    const [line] = own;
    const beneath = isMetered(line.claim.meter.activity)
      ? calendar.during(line.record).filter(({ record }) => record.direction === line.record.direction)
      : counting.filter(({ claim }) => claim.number && claim.number === correctedBy(line));
    const credits = flatMap(beneath, (other) => other.credits.map(({ credit }) => credit));
    const twins = credits.filter(({ record }) => record.quantity === line.record.quantity);
    const fresh = [...beneath, ...twins].filter(
      (other) => !names(adjustedBy(line) ?? [], other.alike) && !keptBoth(line, other),
    );
    if (fresh.length === 0) continue;
    const message = `${openingFor(own)} was counted on top of other records, and ${summaryOf(fresh)} has come since. It is a duplicate if that already allows for it. Keep both if it still applies.`;
    hold(context, 'possible-duplicate', own, { message }, fresh);
    for (const each of own) each.days = [];
  }
}

/** A supplier who billed twice may cancel the very bill that was kept. */
function holdOrphanedDuplicates(lines: readonly Candidate[], context: Context): void {
  const gone = lines.filter(({ verdict }) => verdict?.reason === 'reversed' || verdict?.reason === 'moved');
  const copies = lines.filter(
    ({ verdict, decisions }) => verdict?.state === 'rejected' && decisions.at(-1)?.choice === 'duplicate',
  );
  if (gone.length === 0 || copies.length === 0) return;
  const [ids, calendar] = [new Set(flatMap(gone, ({ alike }) => alike)), new Calendar(lines.filter(inPlay))];
  const isOrphan = ({ verdict, record }: Candidate): boolean => {
    const by = verdict?.by ?? [];
    return by.length > 0 && by.every((id) => ids.has(id)) && !calendar.during(record).some(counts);
  };
  for (const own of groupsOf(copies.filter(isOrphan), ({ claim }) => claim)) {
    for (const line of own) line.verdict = undefined;
    const message = `${openingFor(own)} was set aside as a duplicate, but what it repeated has since been cancelled or moved. Keep it if the energy was used here.`;
    hold(context, 'possible-duplicate', own, { message });
  }
}

export function holdOutlivedAnswers(lines: readonly Candidate[], context: Context): void {
  if (!lines.some(({ decisions }) => decisions.length > 0)) return;
  holdAdjustments(lines, context);
  holdOrphanedDuplicates(lines, context);
}
