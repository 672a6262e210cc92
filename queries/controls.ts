import { contractHistory, controlTotals, recordsUnder } from '../db/contracts.ts';
import type { Tx } from '../db/database.ts';
import {
  type ControlCheck,
  type ControlTotal,
  checkControl,
  controlSentence,
  latestOf,
} from '../domain/contracts/control.ts';
import { groupsOf } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';

/** A ready-made contract is not in the history, and has no settings that bear on its control total. */
async function checked(
  tx: Tx,
  id: string,
  period: Period,
  given: ControlTotal | undefined,
): Promise<ControlCheck & { title: string }> {
  const contract = (await contractHistory(tx)).latest.find((each) => each.contract.id === id)?.contract;
  const files = given?.total == null ? [] : await recordsUnder(tx, id, period);
  return {
    ...checkControl(contract?.controlTotal, period, given, latestOf(files, contract?.grain === 'delivery')),
    title: contract?.title ?? id,
  };
}

export async function controlChecks(tx: Tx, id: string, periods: readonly Period[]): Promise<ControlCheck[]> {
  const totals = await controlTotals(tx, { contract: id });
  const checks: ControlCheck[] = [];
  for (const period of periods) {
    const given = totals.findLast((total) => total.period === period);
    checks.push(given ? await checked(tx, id, period, given) : checkControl(undefined, period, undefined, []));
  }
  return checks;
}

/** One sentence for each control total that disagrees with the period's data. Any of them stops the close. */
export async function controlFailures(tx: Tx, period: Period): Promise<string[]> {
  const failures: string[] = [];
  for (const totals of groupsOf(await controlTotals(tx, { period }), ({ contract }) => contract)) {
    const check = await checked(tx, totals[0].contract, period, totals.at(-1));
    if (check.status === 'disagrees') failures.push(controlSentence(check.title, check));
  }
  return failures;
}
