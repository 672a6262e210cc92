// A reviewer who knows what really happened, and picks the choice that says so.

/** A part of a bill is about that bill, but not about its other parts. */
const overlap = (a, b) =>
  a.know.about.some((one) => b.know.about.some((other) => one.startsWith(other) || other.startsWith(one)));
const ageOf = (rows) => Math.max(...rows.map(({ know }) => know.age));

/** Nothing where the truthful answer is to wait for a document that is still to come. */
export function answerTo({ kind, choices }, held, others, allHaveCome) {
  const said = held.find(({ know }) => know[kind])?.know[kind];
  if (kind === 'implausible') return said ? { choice: said, value: 'kWh' } : allHaveCome && { choice: 'accept' };
  if (kind === 'true-up') return { choice: said ?? 'replace' };
  if (kind === 'unmatched-credit') return said ? { choice: said } : allHaveCome && { choice: 'reject' };
  const rivals = others.filter((other) => held.some((row) => overlap(row, other)));
  if (rivals.length === 0) return { choice: 'keep-both' };
  if (ageOf(held) > ageOf(rivals)) return choices.includes('use-new') ? { choice: 'use-new' } : { choice: 'duplicate' };
  return { choice: choices.find((choice) => ['duplicate', 'keep-current'].includes(choice)) };
}
