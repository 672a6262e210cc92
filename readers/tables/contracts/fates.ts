// Every source row is accounted for: counted, repeated, excluded by a named step, or flagged.

import type { ExportFacts, Fate } from '../../../domain/contracts/export-file.ts';
import type { Place } from '../../../domain/records/record.ts';
import { type Row, rowName } from '../own/table.ts';

const SHEET = 10_000_000;
const MOST_KEPT = 10_000;
const MOST_SHOWN = 200;
const MOST_RANGES = 100;
const OTHER = 'other causes';
/** A row that gives several records takes the weightiest of their fates. */
const WEIGHT: Record<Fate, number> = { excluded: 0, repeated: 1, counted: 2, flagged: 3 };

interface Cause {
  fate: Fate;
  why: string;
}
const [NO_ROW, LOST, COUNTED] = [0, 1, 2];

export class Fates {
  /** For each row of a sheet, its place in `#causes`: two bytes, as there may be millions. */
  readonly #sheets: { name?: string; rows: Uint16Array }[] = [];
  readonly #causes: Cause[] = [
    { fate: 'excluded', why: '' },
    { fate: 'flagged', why: 'no step says what became of it' },
    { fate: 'counted', why: '' },
  ];
  readonly #places = new Map<string, number>();

  /** Returns the row's `_row`: its number, plus ten million for each sheet before its own. */
  admit({ sheet: name, number }: Row): number {
    let sheet = this.#sheets.at(-1);
    if (!sheet || sheet.name !== name) {
      sheet = { name, rows: new Uint16Array() };
      this.#sheets.push(sheet);
    }
    if (number >= sheet.rows.length) {
      const longer = new Uint16Array(number * 2);
      longer.set(sheet.rows);
      sheet.rows = longer;
    }
    sheet.rows[number] = LOST;
    return (this.#sheets.length - 1) * SHEET + number;
  }

  placeOf(id: number): Place & { row: number } {
    const sheet = this.#sheets[Math.floor(id / SHEET)]?.name;
    return sheet === undefined ? { row: id } : { sheet, row: id % SHEET };
  }

  nameOf(id: number): string {
    const { sheet, row } = this.placeOf(id);
    return rowName({ sheet, number: row });
  }

  has(id: number): boolean {
    return Boolean(this.#sheets[Math.floor(id / SHEET)]?.rows[id % SHEET]);
  }

  /** Whether a step or a maker of records has refused the row. */
  isFlagged(id: number): boolean {
    const place = this.#sheets[Math.floor(id / SHEET)]?.rows[id % SHEET] ?? NO_ROW;
    return place !== LOST && this.#causes[place]?.fate === 'flagged';
  }

  #placeOfCause(fate: Fate, why: string): number {
    const key = `${fate} ${why}`;
    if (!this.#places.has(key)) {
      if (this.#causes.length > MOST_KEPT && why !== OTHER) return this.#placeOfCause(fate, OTHER);
      this.#places.set(key, this.#causes.push({ fate, why }) - 1);
    }
    return this.#places.get(key) as number;
  }

  set(id: number, fate: Fate, why = ''): void {
    const rows = this.#sheets[Math.floor(id / SHEET)]?.rows;
    const known = rows?.[id % SHEET];
    if (rows && known && (known === LOST || WEIGHT[fate] > WEIGHT[(this.#causes[known] as Cause).fate]))
      rows[id % SHEET] = fate === 'counted' ? COUNTED : this.#placeOfCause(fate, why);
  }

  #each(visit: (id: number, cause: Cause) => void): void {
    for (const [at, { rows }] of this.#sheets.entries())
      rows.forEach((place, number) => {
        if (place !== NO_ROW) visit(at * SHEET + number, this.#causes[place] as Cause);
      });
  }

  /** The first few flagged rows, each with its place and cause. */
  flags(most: number): string[] {
    const flags: string[] = [];
    this.#each((id, { fate, why }) => {
      if (fate === 'flagged' && flags.length < most) flags.push(`${this.nameOf(id)}, ${why}.`);
    });
    return flags;
  }

  #rangesText(ranges: readonly [number, number][]): string {
    const texts = ranges.slice(0, MOST_RANGES).map(([from, to]) => {
      const { sheet, row } = this.placeOf(from);
      return `${this.#sheets.length > 1 ? `${sheet} ` : ''}${row}${to === from ? '' : `–${this.placeOf(to).row}`}`;
    });
    return texts.join(', ') + (ranges.length > MOST_RANGES ? ', …' : '');
  }

  get account(): Pick<ExportFacts, 'rows' | 'fates' | 'setAside'> {
    const fates = { counted: 0, repeated: 0, excluded: 0, flagged: 0 };
    const shown = new Map<string, Cause & { count: number; ranges: [number, number][] }>();
    this.#each((id, { fate, why: own }) => {
      fates[fate] += 1;
      if (fate === 'counted') return;
      const why = shown.size < MOST_SHOWN || shown.has(`${fate} ${own}`) ? own : OTHER;
      const entry = shown.get(`${fate} ${why}`) ?? { fate, why, count: 0, ranges: [] };
      shown.set(`${fate} ${why}`, entry);
      entry.count += 1;
      const last = entry.ranges.at(-1);
      if (last?.[1] === id - 1) last[1] = id;
      else if (entry.ranges.length <= MOST_RANGES) entry.ranges.push([id, id]);
    });
    return {
      rows: Object.values(fates).reduce((a, b) => a + b),
      fates,
      setAside: [...shown.values()].map(({ ranges, ...cause }) => ({ ...cause, rows: this.#rangesText(ranges) })),
    };
  }
}
