// A contract in the making, beside the profile that it is drawn from.

import type { ColumnType, Contract, Fields, Step } from '../../../domain/contracts/contract.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import type { Row } from '../own/table.ts';
import { cellOf, type Kind, type Profile, type Profiled } from './columns.ts';
import { type Meaning, says } from './words.ts';

export class Sketch {
  readonly profile: Profile;
  readonly titles: Row[];
  readonly used = new Map<Profiled, ColumnType>();
  /** Columns that stand for months or times of day. */
  spread: Profiled[] = [];
  readonly records: Fields = {};
  series: Fields[] = [];
  readonly map: Step[] = [];
  readonly above: string[] = [];
  readonly rest: Partial<Contract> = {};
  /** What the reviewer should know about the choices made. */
  readonly notes: string[] = [];
  /** The columns that tell one meter or channel from another, and one time from another. */
  readonly whose: Profiled[] = [];
  readonly when: Profiled[] = [];
  /** Columns that have a part already, and may name channels as well. */
  readonly channels: Profiled[] = [];

  constructor(profile: Profile, titles: Row[]) {
    this.profile = profile;
    this.titles = titles;
  }

  /** The columns of these kinds that have no part yet. */
  free(...kinds: Kind[]): Profiled[] {
    return this.profile.columns.filter(
      (column) => kinds.includes(column.kind) && !this.used.has(column) && !this.spread.includes(column),
    );
  }

  find(meaning: Meaning, ...kinds: Kind[]): Profiled | undefined {
    return this.free(...kinds).find(({ name }) => says(name, meaning));
  }

  use(column: Profiled, type: ColumnType = column.kind === 'empty' ? 'text' : column.kind): string {
    if (!this.used.has(column)) this.used.set(column, type);
    return column.name;
  }

  /** A name for a new column that the file does not have. */
  fresh(name: string): string {
    const taken = [...this.profile.columns.map((column) => column.name), ...this.above].some(
      (each) => each.toLowerCase() === name.toLowerCase(),
    );
    return taken ? this.fresh(`${name} 2`) : name;
  }

  derive(step: string, name: string, sql: string): string {
    const into = this.fresh(name);
    this.map.push({ name: step, derive: { [into]: sql } });
    return into;
  }

  lookup(
    step: string,
    column: Profiled,
    name: string,
    meaningOf: (value: string) => string | null | undefined,
  ): string {
    const into = this.fresh(name);
    const entries = [...column.values.keys()]
      .sort()
      .flatMap((value) => (meaningOf(value) ? [[value, meaningOf(value)]] : []));
    this.map.push({
      name: step,
      lookup: { column: this.use(column, 'text'), into, values: Object.fromEntries(entries) },
    });
    return into;
  }

  groups(columns: readonly Profiled[]): Row[][] {
    return groupsOf(this.profile.rows, (row) => columns.map((column) => cellOf(row, column)).join('\n'));
  }

  /** The groups of different rows that these columns do not tell apart. */
  ties(columns: readonly Profiled[]): Row[][] {
    return this.groups(columns).filter(
      (rows) => rows.length > 1 && rows.some(({ cells }) => cells.join() !== rows[0]?.cells.join()),
    );
  }

  timeOf(row: Row): number {
    return this.when.reduce((minutes, column) => minutes + (column.size(row) || 0), 0);
  }

  /** Each meter's rows in order of time. */
  timelines(): Row[][] {
    return this.groups(this.whose).map((rows) =>
      rows
        .map((row) => ({ row, time: this.timeOf(row) }))
        .filter(({ time }) => time > 0)
        .sort((a, b) => a.time - b.time)
        .map(({ row }) => row),
    );
  }
}
