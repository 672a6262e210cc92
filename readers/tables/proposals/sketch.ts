// A contract in the making, beside the profile that it is drawn from.

import {
  type ColumnType,
  type Contract,
  type Fields,
  LEAVE_OUT,
  type Step,
} from '../../../domain/contracts/contract.ts';
import type { Mapping, Role } from '../../../domain/contracts/mapping.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import type { Row } from '../own/table.ts';
import { cellOf, type Kind, type Profile, type Profiled } from './columns.ts';
import { type Meaning, says } from './words.ts';

export class Sketch {
  readonly profile: Profile;
  readonly titles: Row[];
  readonly mapping: Mapping;
  /** The roles that a reviewer gave. */
  readonly pins = new Map<Profiled, Role>();
  readonly used = new Map<Profiled, { role: Role; type: ColumnType }>();
  /** Why each of the other columns is not read. */
  readonly reasons = new Map<Profiled, string>();
  /** The values whose rows do not count. */
  readonly leftOut = new Map<Profiled, string[]>();
  /** Columns that stand for months or times of day. */
  spread: Profiled[] = [];
  /** The columns that hold what a row amounts to. */
  quantities: Profiled[] = [];
  readonly records: Fields = {};
  series: Fields[] = [];
  readonly load: Contract['load'] = {};
  readonly clean: Step[] = [];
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

  constructor(profile: Profile, titles: Row[], mapping: Mapping) {
    this.profile = profile;
    this.titles = titles;
    this.mapping = mapping;
    const [roles, excluded] = [mapping.roles, mapping.exclude].map((given) => new Map(Object.entries(given ?? {})));
    for (const column of profile.columns) {
      const role = roles?.get(column.name) as Role | undefined;
      if (role) this.pins.set(column, role);
      if (role === 'none') this.reasons.set(column, 'a reviewer left it out');
      const values = excluded?.get(column.name) as string[] | undefined;
      if (values) this.#leaveOut(column, values, `Leave out the values of "${column.name}" that a reviewer ticked`);
    }
  }

  /** The columns of these kinds that have no part yet. */
  free(...kinds: Kind[]): Profiled[] {
    return this.profile.columns.filter(
      (column) =>
        kinds.includes(column.kind) &&
        (this.used.get(column)?.role ?? 'none') === 'none' &&
        !this.pins.has(column) &&
        !this.reasons.has(column) &&
        !this.spread.includes(column),
    );
  }

  find(meaning: Meaning, ...kinds: Kind[]): Profiled | undefined {
    return this.free(...kinds).find(({ name }) => says(name, meaning));
  }

  given(...roles: Role[]): Profiled[] {
    return [...this.pins].flatMap(([column, role]) => (roles.includes(role) ? column : []));
  }

  /** The column that a reviewer gave the role, or else the first whose heading has the meaning. */
  pick(role: Role & Meaning, ...kinds: Kind[]): Profiled | undefined {
    return this.given(role)[0] ?? this.find(role, ...kinds);
  }

  use(column: Profiled, role: Role, type: ColumnType = 'text'): string {
    const known = this.used.get(column);
    if (!known || (known.role === 'none' && role !== 'none')) this.used.set(column, { role, type });
    return column.name;
  }

  setAside(columns: readonly Profiled[], reason: string): void {
    for (const column of columns) if (!this.reasons.has(column)) this.reasons.set(column, reason);
  }

  /** `text` says what was assumed. */
  doubt(id: string, about: string, text: string): void {
    this.rest.doubts = { [id]: { about, text }, ...this.rest.doubts };
  }

  /** Whether a reviewer has said which of the column's values count. */
  isTicked(column: Profiled): boolean {
    return Object.hasOwn(this.mapping.exclude ?? {}, column.name);
  }

  leaveOut(column: Profiled, step: string, test: (value: string) => boolean): void {
    if (!this.isTicked(column)) this.#leaveOut(column, this.valuesOf(column).filter(test), step);
  }

  #leaveOut(column: Profiled, values: string[], name: string): void {
    if (values.length === 0) return;
    this.clean.push({ name: name.slice(0, 200), exclude: { column: this.use(column, 'none'), in: values } });
    this.leftOut.set(column, [...(this.leftOut.get(column) ?? []), ...values]);
    const gone = new Set(values.map((value) => value.toLowerCase()));
    this.profile.rows = this.profile.rows.filter((row) => !gone.has(cellOf(row, column).toLowerCase()));
  }

  /** Those of the rows that still count. */
  valuesOf(column: Profiled): string[] {
    const values = this.profile.whole
      ? unique(this.profile.rows.map((row) => cellOf(row, column))).filter((value) => column.values.has(value))
      : [...column.values.keys()].filter((value) => !this.leftOut.get(column)?.includes(value));
    return values.sort();
  }

  /** A name for a new column that the file does not have. */
  fresh(name: string): string {
    const made = this.map.flatMap(({ derive, lookup }) => [...Object.keys(derive ?? {}), lookup?.into ?? '']);
    const taken = [...this.profile.columns.map((column) => column.name), ...this.above, ...made].some(
      (each) => each.toLowerCase() === name.toLowerCase(),
    );
    return taken ? this.fresh(`${name} 2`) : name;
  }

  derive(step: string, name: string, sql: string): string {
    const into = this.fresh(name);
    this.map.push({ name: step, derive: { [into]: sql } });
    return into;
  }

  /** A value that has no meaning, in this file or a later one, is asked about. */
  lookup(step: string, column: Profiled, role: Role, meaningOf: (value: string) => string | null | undefined): string {
    const into = this.fresh(role.replace(/^./, (letter) => letter.toUpperCase()));
    const meanings = this.valuesOf(column).flatMap((value) => (meaningOf(value) ? [[value, meaningOf(value)]] : []));
    const values = Object.fromEntries(meanings.filter(([, meaning]) => meaning !== LEAVE_OUT));
    this.map.push({ name: step, lookup: { column: this.use(column, role), into, values, otherwise: 'ask' } });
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

  amountOf(rows: readonly Row[], columns: readonly Profiled[] = this.quantities): number {
    let total = 0;
    for (const row of rows) for (const column of columns) total += column.size(row) || 0;
    return total;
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
