// Which of a supply's records a change can reach, so that a new month costs the same whatever the history.
//
// Records bear on each other where they share days, end close together, or belong to one invoice. A question can reach
// further, as what it holds back frees other records. So a window is only for a supply with no open item, before or
// after, and none that a rule has marked `entangled`. Any other is calculated whole.
import { addDays, hull, intersects, periodOf, type Span, sameSpan, spanOf } from '../shared/days.ts';

/** Two records that end within this many days may be the same energy. */
export const DAYS_APART = 3;

export interface Window {
  /** The whole months whose figures can move. */
  months: Span;
  /** The days of all the records that bear on those months. */
  reach: Span;
}

/** The days whose records must be at hand to find the neighbours of these. */
export const withMargin = ({ start, end }: Span): Span => ({
  start: addDays(start, -DAYS_APART),
  end: addDays(end, DAYS_APART),
});

function withInvoices(span: Span, invoices: readonly Span[]): Span {
  const wider = hull([span, ...invoices.filter((days) => intersects(days, span))]);
  return sameSpan(wider, span) ? span : withInvoices(wider, invoices);
}

/** `invoices` are the days of each invoice whose records are not all for the same days. */
export function windowOf(changed: Span, records: readonly Span[], invoices: readonly Span[]): Window {
  const widened = (days: Span): Span => {
    const span = withInvoices(days, invoices);
    const touching = records.filter((record) => intersects(record, span));
    if (touching.length === 0) return span;
    const ends = withMargin(hull(touching.map(({ end }) => ({ start: end, end }))));
    const close = records.filter(({ end }) => ends.start <= end && end <= ends.end);
    return withInvoices(hull([span, ...touching, ...close]), invoices);
  };
  // A record can change how its neighbour competes, and so what that one's neighbours keep.
  const near = widened(changed);
  const { start, end } = sameSpan(near, changed) ? near : widened(near);
  const months = { start: spanOf(periodOf(start)).start, end: spanOf(periodOf(end)).end };
  const counted = sameSpan(months, changed) && sameSpan(near, changed) ? months : widened(months);
  return { months, reach: sameSpan(counted, months) ? months : widened(counted) };
}
