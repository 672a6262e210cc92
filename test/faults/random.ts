import { createHash } from 'node:crypto';

/** The same seed gives the same choices on every machine. */
export function seeded(seed) {
  let drawn = 0;
  const below = (bound) => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() % bound;
  return { below, pick: (values) => (values.length > 0 ? values[below(values.length)] : undefined) };
}

/** SEED replays a failure, and RUNS makes the long run. */
export const SEED = Number(process.env.SEED ?? 1);
export const runs = (quick) => Number(process.env.RUNS ?? quick);
