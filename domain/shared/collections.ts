export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export type NonEmpty<T> = [T, ...T[]];

export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, NonEmpty<T>> {
  const groups = new Map<K, NonEmpty<T>>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** Most lists in the rules have one member or none, and need no map or set. */
const isShort = <T>(values: Iterable<T>): values is T[] => Array.isArray(values) && values.length < 2;

export const groupsOf = <T>(values: Iterable<T>, keyOf: (value: T) => unknown): NonEmpty<T>[] =>
  isShort(values) ? values.map((value) => [value]) : [...groupBy(values, keyOf).values()];

export const unique = <T>(values: Iterable<T>): T[] => (isShort(values) ? values.slice() : [...new Set(values)]);
export const isNonEmpty = <T>(values: T[]): values is NonEmpty<T> => values.length > 0;

export function chunks<T>(values: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, i) => values.slice(i * size, (i + 1) * size));
}

/** Orders by code unit, which is the same on every machine, unlike a locale's order. */
export const byText =
  <T>(textOf: (value: T) => string) =>
  (a: T, b: T): number => {
    const [left, right] = [textOf(a), textOf(b)];
    return left < right ? -1 : Number(left > right);
  };

const MOST_REMEMBERED = 50_000;

/** For a pure function that a large import calls millions of times with the same few texts. */
export function remembering<T, Key = string>(work: (text: Key) => T): (text: Key) => T {
  const known = new Map<Key, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === MOST_REMEMBERED) known.clear();
      value = work(text);
      known.set(text, value);
    }
    return value;
  };
}

/** As the method of arrays, which V8 runs several times slower than this loop. */
export function flatMap<T, U>(values: Iterable<T>, listOf: (value: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const value of values) for (const each of listOf(value)) all.push(each);
  return all;
}
