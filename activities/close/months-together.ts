// A range of months takes the steps of one month, each in turn. They share a transaction, so it is all or none.
import type { Tx } from '../../db/database.ts';
import { mark } from '../../db/work.ts';
import { monthsName, monthsTogether } from '../../domain/close/range.ts';
import { withChanges } from '../../domain/close/since-submission.ts';
import { digestOfMonths, refusalOfMonths } from '../../domain/close/together.ts';
import type { Change } from '../../domain/explanation/change.ts';
import type { Period } from '../../domain/shared/days.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import type { Asker, Handler } from '../handler.ts';
import { approve, open, returnPeriod, revise, submit } from './close.ts';

async function eachMonth<T>(tx: Tx, range: string, done: string, step: (period: Period) => Promise<T>): Promise<T[]> {
  const periods = monthsTogether(range);
  const results: T[] = [];
  const refused: [Period, Refusal][] = [];
  for (const period of periods) {
    try {
      results.push(await step(period));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push([period, error]);
    }
  }
  const refusal = refusalOfMonths(done, refused);
  if (refusal) throw refusal;
  // The months' own workflows have not heard this decision.
  await mark(tx, 'moved', periods);
  return results;
}

/** Returns each month's own digest. */
async function requireSeen(tx: Tx, range: string, seen: string, asker: Asker): Promise<Map<Period, string>> {
  const months = [];
  for (const period of monthsTogether(range)) months.push({ period, digest: (await open(tx, period, asker)).digest });
  if (digestOfMonths(months) === seen) return new Map(months.map(({ period, digest }) => [period, digest]));

  const changes: Change[][] = [];
  for (const { period } of months) {
    const { close, digest, changesSince } = await open(tx, period, asker);
    if (close.submission && close.submission.digest !== digest) changes.push(await changesSince(close.submission));
  }
  const next = changes.length > 0 ? '' : ` See them as they are now: closebook report ${range}`;
  const message = `The figures for ${monthsName(range)} are no longer the ones that you saw.${next}`;
  throw withChanges(
    new Refusal('figures-changed', message),
    changes.flat(),
    'closebook explain MONTH --from submitted',
  );
}

export const submitMonths: Handler<'submit-months'> = async (tx, { months: range, digest, ...given }, asker) => {
  if (digest) await requireSeen(tx, range, digest, asker);
  const months = await eachMonth(tx, range, 'submitted', (period) =>
    submit(tx, { ...given, period, together: range }, asker),
  );
  return { digest: digestOfMonths(months), months };
};

export const approveMonths: Handler<'approve-months'> = async (tx, { months: range, digest }, asker) => {
  const digests = await requireSeen(tx, range, digest, asker);
  return {
    months: await eachMonth(tx, range, 'approved', (period) =>
      approve(tx, { period, digest: digests.get(period) ?? '' }, asker),
    ),
  };
};

export const returnMonths: Handler<'return-months'> = async (tx, { months, reason }, asker) => ({
  months: await eachMonth(tx, months, 'returned', (period) => returnPeriod(tx, { period, reason }, asker)),
});

export const reviseMonths: Handler<'revise-months'> = async (tx, { months, reason }, asker) => ({
  months: await eachMonth(tx, months, 'reopened', (period) => revise(tx, { period, reason }, asker)),
});
