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

export const groupsOf = <T>(values: Iterable<T>, keyOf: (value: T) => unknown): NonEmpty<T>[] => [
  ...groupBy(values, keyOf).values(),
];

export const unique = <T>(values: Iterable<T>): T[] => [...new Set(values)];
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
