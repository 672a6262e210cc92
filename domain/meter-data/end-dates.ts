// Whether the end date that a bill prints is a day that it covers.
import { addDays, type Span } from '../shared/days.ts';

export type EndDates = 'inclusive' | 'exclusive';

/** What the printed dates of each meter's bills show, by how most of them follow on from one another. */
export function endDatesShown(billsByMeter: readonly (readonly Span[])[]): EndDates | undefined {
  let [sharing, following] = [0, 0];
  for (const bills of billsByMeter) {
    const starts = new Set(bills.map(({ start }) => start));
    for (const { end } of bills.filter(({ start, end }) => start < end)) {
      if (starts.has(end)) sharing += 1;
      else if (starts.has(addDays(end, 1))) following += 1;
    }
  }
  if (sharing !== following) return sharing > following ? 'exclusive' : 'inclusive';
  const bills = billsByMeter.flat();
  const fromFirst = bills.filter(({ start }) => start.endsWith('-01'));
  if (fromFirst.length * 2 <= bills.length) return undefined;
  if (fromFirst.every(({ start, end }) => end === start || addDays(end, 1).endsWith('-01'))) return 'inclusive';
  return fromFirst.every(({ end }) => end.endsWith('-01')) ? 'exclusive' : undefined;
}

export const daysCovered = (printed: Span, endDates: EndDates): Span =>
  endDates === 'exclusive' && printed.start < printed.end
    ? { start: printed.start, end: addDays(printed.end, -1) }
    : printed;
