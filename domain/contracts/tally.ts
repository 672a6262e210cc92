// What a file's records add up to, gathered as they pass, so that they need not be kept.
import { z } from 'zod';
import type { Concern } from '../records/reading.ts';
import { directionSchema, type ReadRecord } from '../records/record.ts';
import { byText, groupsOf } from '../shared/collections.ts';
import { intersection, lengthOf, periodsOf, type Span, spanOf, union } from '../shared/days.ts';
import { divide, plus, sum, times } from '../shared/decimal.ts';
import type { ExportFacts } from './export-file.ts';

export const subtotalSchema = z.object({
  of: z.string().describe('A month or a meter.'),
  activity: z.string().nullable(),
  direction: directionSchema,
  unit: z.string(),
  quantity: z.string(),
});
export type Subtotal = z.infer<typeof subtotalSchema>;

const MOST_TOTALS = 50;

const amountOf = ({ quantity, original }: ReadRecord): string => quantity ?? original.quantity;
const kindOf = ({ activity, direction, unit, original }: ReadRecord): string =>
  `${activity} ${direction} ${unit ?? original.unit}`;

function addTo(totals: Map<string, Subtotal>, of: string, record: ReadRecord, quantity: string): void {
  const { activity = null, direction, unit, original } = record;
  const key = `${of}\n${kindOf(record)}`;
  const before = totals.get(key)?.quantity ?? '0';
  totals.set(key, { of, activity, direction, unit: unit ?? original.unit, quantity: plus(before, quantity) });
}

export class Tally {
  #days: Span[] = [];
  readonly #whole = new Map<string, Subtotal>();
  readonly #months = new Map<string, Subtotal>();
  readonly #meters = new Map<string, Subtotal>();
  readonly #concerns = new Map<string, Concern>();
  /** Units as written that Closebook cannot convert. */
  readonly unclearUnits = new Set<string>();
  count = 0;

  add(records: readonly ReadRecord[]): void {
    this.count += records.length;
    const alike = groupsOf(records, (record) => record.start + record.end + kindOf(record));
    this.#days = union([...this.#days, ...alike.map(([{ start, end }]) => ({ start, end }))]);
    for (const same of alike) {
      const [[first], quantity] = [same, sum(same.map(amountOf))];
      addTo(this.#whole, '', first, quantity);
      if (!first.unit && first.original.unit) this.unclearUnits.add(first.original.unit);
      for (const period of periodsOf(first)) {
        const days = lengthOf(intersection(first, spanOf(period)) ?? first);
        addTo(this.#months, period, first, divide(times(quantity, days), lengthOf(first)));
      }
    }
    const nameOf = ({ meter, account }: ReadRecord): string => meter ?? account ?? '';
    for (const same of groupsOf(records, (record) => `${nameOf(record)}\n${kindOf(record)}`)) {
      addTo(this.#meters, nameOf(same[0]), same[0], sum(same.map(amountOf)));
      for (const { start, end } of same) this.concern({ meter: nameOf(same[0]), start, end });
    }
  }

  /** Notes days that the file is about. */
  concern({ meter, start, end }: Concern): void {
    const known = this.#concerns.get(meter) ?? { meter, start, end };
    if (start < known.start) known.start = start;
    if (end > known.end) known.end = end;
    this.#concerns.set(meter, known);
  }

  get concerns(): Concern[] {
    return [...this.#concerns.values()];
  }

  /** A bill that spans months is shared among them by its days. */
  get months(): Subtotal[] {
    return [...this.#months.values()].sort(byText(({ of, activity }) => of + activity));
  }

  get meters(): Subtotal[] {
    return [...this.#meters.values()].sort(byText(({ of, activity }) => of + activity));
  }

  get coverage(): Pick<ExportFacts, 'firstDay' | 'lastDay' | 'daysPresent' | 'totals'> {
    return {
      firstDay: this.#days[0]?.start ?? null,
      lastDay: this.#days.at(-1)?.end ?? null,
      daysPresent: this.#days.reduce((count, span) => count + lengthOf(span), 0),
      totals: [...this.#whole.values()]
        .filter(({ direction }) => direction === 'consumed')
        .slice(0, MOST_TOTALS)
        .map(({ activity, unit, quantity }) => ({ activity, unit, quantity })),
    };
  }
}
