// Several months that are closed in one step. Each keeps its own close and its own versions.
import type { Period } from '../shared/days.ts';
import { hashOf } from '../shared/hash.ts';
import { Refusal } from '../shared/refusal.ts';
import { counted } from '../shared/wording.ts';

const MOST_TOLD = 5;

export const digestOfMonths = (months: readonly { period: Period; digest: string }[]): string =>
  hashOf(months.map(({ period, digest }) => [period, digest]));

/** One refusal for all the months that stand in the way, under the code of the first. */
export function refusalOfMonths(done: string, refused: readonly [Period, Refusal][]): Refusal | undefined {
  const [first] = refused;
  if (!first) return undefined;
  const more = refused.length - MOST_TOLD;
  const sentences = [
    `No month was ${done}.`,
    ...refused.slice(0, MOST_TOLD).map(([, { message }]) => message),
    ...(more > 0 ? [`The step is also refused for ${counted(more, 'later month')}.`] : []),
  ];
  const months = refused.map(([period, { code, message }]) => ({ period, code, message }));
  return new Refusal(first[1].code, sentences.join(' '), { months });
}
