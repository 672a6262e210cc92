// Every source row is accounted for: counted, repeated, excluded by a named step, or flagged.

import type { ExportFacts, Fate } from '../../../domain/contracts/export-file.ts';
import type { Place } from '../../../domain/records/record.ts';
import { append } from '../../../domain/shared/collections.ts';
import { type Row, rowName } from '../own/table.ts';

const SHEET = 10_000_000;
const MOST_CAUSES = 200;
const MOST_RANGES = 100;
/** A row that gives several records takes the weightiest of their fates. */
const WEIGHT: Record<Fate, number> = { excluded: 0, repeated: 1, counted: 2, flagged: 3 };
const COUNTED = { fate: 'counted', why: '' } as const;
const LOST = { fate: 'flagged', why: 'no step says what became of it' } as const;

export class Fates {
  readonly #sheets: (string | undefined)[] = [];
  readonly #rows = new Map<number, { fate: Fate; why: string }>();

  /** Returns the row's `_row`: its number, plus ten million for each sheet before its own. */
  admit({ sheet, number }: Row): number {
    if (!this.#sheets.includes(sheet)) this.#sheets.push(sheet);
    const id = this.#sheets.indexOf(sheet) * SHEET + number;
    this.#rows.set(id, LOST);
    return id;
  }

  placeOf(id: number): Place & { row: number } {
    const sheet = this.#sheets[Math.floor(id / SHEET)];
    return sheet === undefined ? { row: id } : { sheet, row: id % SHEET };
  }

  nameOf(id: number): string {
    const { sheet, row } = this.placeOf(id);
    return rowName({ sheet, number: row });
  }

  has(id: number): boolean {
    return this.#rows.has(id);
  }

  set(id: number, fate: Fate, why = ''): void {
    const known = this.#rows.get(id) ?? LOST;
    if (known === LOST || WEIGHT[fate] > WEIGHT[known.fate])
      this.#rows.set(id, fate === 'counted' ? COUNTED : { fate, why });
  }

  /** The first few flagged rows, each with its place and cause. */
  flags(most: number): string[] {
    const flagged = [...this.#rows].filter(([, { fate }]) => fate === 'flagged');
    return flagged.slice(0, most).map(([id, { why }]) => `${this.nameOf(id)}, ${why}.`);
  }

  #ranges(ids: readonly number[]): string {
    const starts = ids.flatMap((id, at) => (ids[at - 1] === id - 1 ? [] : at));
    const ranges = starts.slice(0, MOST_RANGES).map((at, n) => {
      const [first, last] = [ids[at], ids[(starts[n + 1] ?? ids.length) - 1]].map((id) => this.placeOf(id ?? 0)) as [
        Place,
        Place,
      ];
      return `${this.#sheets.length > 1 ? `${first.sheet} ` : ''}${first.row}${last.row === first.row ? '' : `–${last.row}`}`;
    });
    return ranges.join(', ') + (starts.length > MOST_RANGES ? ', …' : '');
  }

  get account(): Pick<ExportFacts, 'rows' | 'fates' | 'setAside'> {
    const fates = { counted: 0, repeated: 0, excluded: 0, flagged: 0 };
    const causes = new Map<string, number[]>();
    for (const [id, { fate, why }] of this.#rows) {
      fates[fate] += 1;
      const cause = `${fate} ${why}`;
      if (fate !== 'counted')
        append(causes, causes.size < MOST_CAUSES || causes.has(cause) ? cause : `${fate} other causes`, id);
    }
    const setAside = [...causes].map(([cause, ids]) => {
      const fate = cause.slice(0, cause.indexOf(' ')) as Fate;
      return { fate, why: cause.slice(fate.length + 1), count: ids.length, rows: this.#ranges(ids) };
    });
    return { rows: this.#rows.size, fates, setAside };
  }
}
