// Typed readings are checked as they are entered, but two that come together have not seen each other.
import { adjoins, type DialReading, follows } from '../../records/dial.ts';
import { Calendar } from '../calendar.ts';
import { type Candidate, type Context, hold, isUse, keptBoth } from '../candidate.ts';
import { openingFor, summaryOf } from '../summary.ts';
import { withMargin } from '../window.ts';

/** None once a person has corrected its quantity. */
const readingOf = ({ record: { dial, start, end, quantity }, source }: Candidate): DialReading | undefined =>
  dial && quantity === source.quantity ? { dial, start, end, unit: source.original.unit } : undefined;

function breaks(earlier: Candidate, later: Candidate): boolean {
  const [a, b] = [readingOf(earlier), readingOf(later)];
  return a !== undefined && b !== undefined && adjoins(a, b) && !follows(a, b);
}

/** For the lines of one meter, in order of arrival. */
export function holdBrokenDials(lines: readonly Candidate[], context: Context): void {
  if (!lines.some(({ record }) => record.dial)) return;
  // Neighbours share no day, so a window would not hold both.
  context.entangled = true;
  const standing = new Calendar();
  for (const line of lines.filter(isUse)) {
    const others = standing
      .during(withMargin(line.record))
      .filter((other) => (breaks(other, line) || breaks(line, other)) && !keptBoth(line, other));
    if (others.length === 0) {
      standing.add(line);
      continue;
    }
    const message = `${openingFor([line])} has readings that do not join those of ${summaryOf(others)}.`;
    hold(context, 'overlap', [line], { message }, others);
  }
}
