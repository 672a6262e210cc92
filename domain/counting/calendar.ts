import { append, byText, flatMap, unique } from '../shared/collections.ts';
import { intersects, periodOf, periodsOf, type Span } from '../shared/days.ts';
import type { Candidate } from './candidate.ts';

/** Finds lines by their days without comparing every pair. */
export class Calendar {
  readonly #byPeriod = new Map<string, Candidate[]>();
  /** For a question about one day: the lines of that day alone, and by month the longer ones. */
  readonly #byDay = new Map<string, Candidate[]>();

  constructor(lines: readonly Candidate[] = []) {
    for (const line of lines) this.add(line);
  }

  get isEmpty(): boolean {
    return this.#byDay.size === 0;
  }

  add(line: Candidate): void {
    const { start, end } = line.record;
    for (const period of periodsOf(line.record)) {
      append(this.#byPeriod, period, line);
      append(this.#byDay, start === end ? start : period, line);
    }
  }

  during(span: Span): Candidate[] {
    const near =
      span.start === span.end
        ? flatMap([periodOf(span.start), span.start], (key) => this.#byDay.get(key) ?? [])
        : flatMap(periodsOf(span), (period) => this.#byPeriod.get(period) ?? []);
    return unique(near.filter((line) => intersects(line.record, span)));
  }
}

const byStart = byText<Candidate>(({ record }) => record.start);

/** False for most meters, which then need none of the rules about who has a day. */
export const anyShareDays = (lines: readonly Candidate[]): boolean =>
  lines.toSorted(byStart).some((line, index, sorted) => line.record.start <= (sorted[index - 1]?.record.end ?? ''));
