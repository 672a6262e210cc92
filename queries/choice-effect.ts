// What an answer would do. Nothing is stored: the rules are run on a decision that is only supposed.
import { z } from 'zod';
import { allCloses } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { standingDecisions } from '../db/decisions.ts';
import { type Ledger, loadLedger } from '../db/ledger.ts';
import { recordsById } from '../db/records.ts';
import { loadSupplies } from '../db/supplies.ts';
import { type Calculation, calculateSupply } from '../domain/emissions/calculation.ts';
import type { MeterMonth } from '../domain/emissions/meter-month.ts';
import { activitySchema, regionSchema } from '../domain/meters/meter.ts';
import { Scope } from '../domain/meters/scope.ts';
import { Answers, type Decision } from '../domain/review/decision.ts';
import type { Item } from '../domain/review/item.ts';
import { decisionOn, effectOf, requireChoice } from '../domain/review/review.ts';
import { personOf, seesSite, type User } from '../domain/shared/access.ts';
import { groupBy, unique } from '../domain/shared/collections.ts';
import { minus, plus, sum, sumKnown } from '../domain/shared/decimal.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { itemsSeenBy, requireItems } from './items.ts';
import { visibleMeters } from './report.ts';
import { latestView } from './views.ts';

const MONTHS_SHOWN = 3;
const QUESTIONS_SHOWN = 5;

export const effectQuery = z.object({
  choice: z.string().max(100),
  value: z.string().trim().min(1).max(200).optional(),
  name: z.string().trim().min(1).max(200).optional().describe('For add-meter, as are the region and the activity.'),
  region: regionSchema.optional(),
  activity: activitySchema.optional(),
});
type Supposed = z.infer<typeof effectQuery>;

export const effectSchema = z.object({
  choice: z.string(),
  quantities: z.array(z.object({ quantity: z.string(), unit: z.string() })).describe('Signed, over all months.'),
  kgCo2e: z.string().nullable().describe('Signed. Null where no factor applies to what moves.'),
  months: z
    .array(z.object({ period: z.string(), before: z.string(), after: z.string(), approved: z.boolean() }))
    .describe(`The totals in kg CO2e of the last ${MONTHS_SHOWN} months that move.`),
  monthsMoved: z.number(),
  raises: z.array(z.string()).describe('The questions that would follow.'),
});
export type ChoiceEffect = z.infer<typeof effectSchema>;

const kgCo2eOf = (some: readonly Pick<MeterMonth, 'summary'>[]): string =>
  sumKnown(some.map(({ summary }) => summary.kgCo2e)) ?? '0';

function differenceOf(
  before: readonly MeterMonth[],
  after: readonly MeterMonth[],
): Pick<ChoiceEffect, 'quantities' | 'kgCo2e'> {
  const amounts = (months: readonly MeterMonth[]) => months.flatMap(({ summary }) => summary.consumed);
  const moved = (field: 'quantity' | 'uncalculated', unit: string): string => {
    const [was = '0', is = '0'] = [before, after].map((months) =>
      sum(amounts(months).map((each) => (each.unit === unit && each[field]) || '0')),
    );
    return minus(is, was);
  };
  const units = unique(amounts([...before, ...after]).map(({ unit }) => unit));
  return {
    quantities: units
      .map((unit) => ({ unit, quantity: moved('quantity', unit) }))
      .filter(({ quantity }) => quantity !== '0'),
    kgCo2e: units.some((unit) => moved('uncalculated', unit) !== '0') ? null : minus(kgCo2eOf(after), kgCo2eOf(before)),
  };
}

/** Tries answers on the ledger as one user sees it. */
export class Rehearsal {
  readonly #tx: Tx;
  readonly #ledger: Ledger;
  readonly #user: User;
  readonly #totals = new Map<string, string>();
  /** Most choices of an item are about the same meters. */
  readonly #present = new Map<string, Pick<Calculation, 'months' | 'items'>>();

  constructor(tx: Tx, ledger: Ledger, user: User) {
    this.#tx = tx;
    this.#ledger = ledger;
    this.#user = user;
  }

  async #calculate(ledger: Ledger, names: readonly string[]): Promise<Pick<Calculation, 'months' | 'items'>> {
    const meters = names.flatMap((name) => ledger.scope.find(name) ?? []);
    const results = (await loadSupplies(this.#tx, ledger, meters)).supplies.map((supply) =>
      calculateSupply(supply, ledger),
    );
    return { months: results.flatMap(({ months }) => months), items: results.flatMap(({ items }) => items) };
  }

  /** The ledger as it would be after this answer, and the meters that could move. */
  async #suppose(items: readonly Item[], { choice, value, name, ...meter }: Supposed): Promise<[Ledger, string[]]> {
    const answer = { choice, value, reason: '', meter: { ...meter, meter: name, another: true } };
    const standing = await standingDecisions(this.#tx);
    const made: Decision[] = [];
    let { scope } = this.#ledger;
    for (const item of items) {
      requireChoice(item, choice);
      const effect = effectOf(item, answer, await recordsById(this.#tx, item.records), scope);
      const id = (standing.at(-1)?.id ?? 0) + made.length + 1;
      made.push({ ...decisionOn(item, answer, effect), id, by: personOf(this.#user), at: '' });
      if (effect.type === 'change-scope') scope = scope.with(effect.after);
    }
    const answers = new Answers([...standing, ...made]);
    scope = new Scope(scope.meters, answers);
    // A link also settles the other sites at which the two accounts meet, each of which has such an item.
    const linked = choice === 'link-accounts' ? await itemsSeenBy(this.#tx, this.#ledger, this.#user) : [];
    const touched = [...made, ...linked.filter(({ accounts }) => accounts)]
      .flatMap(({ meters }) => meters.flatMap((each) => scope.find(each) ?? []))
      .filter(({ site }) => seesSite(this.#user, site));
    return [
      { ...this.#ledger, answers, scope },
      unique(touched.flatMap((each) => scope.supply(each))).map((each) => each.meter),
    ];
  }

  async #totalOf(period: string): Promise<string> {
    const total =
      this.#totals.get(period) ?? kgCo2eOf(visibleMeters(await latestView(this.#tx, period, this.#ledger), this.#user));
    this.#totals.set(period, total);
    return total;
  }

  async effectOf(items: readonly Item[], answer: Supposed): Promise<ChoiceEffect> {
    const [supposed, meters] = await this.#suppose(items, answer);
    const before = this.#present.get(JSON.stringify(meters)) ?? (await this.#calculate(this.#ledger, meters));
    this.#present.set(JSON.stringify(meters), before);
    const after = await this.#calculate(supposed, meters);
    const [was, is] = [groupBy(before.months, ({ period }) => period), groupBy(after.months, ({ period }) => period)];
    const moved = unique([...was.keys(), ...is.keys()])
      .sort()
      .filter((period) => {
        const { quantities, kgCo2e } = differenceOf(was.get(period) ?? [], is.get(period) ?? []);
        return quantities.length > 0 || kgCo2e !== '0';
      });
    const closes = await allCloses(this.#tx);
    const months: ChoiceEffect['months'] = [];
    for (const period of moved.slice(-MONTHS_SHOWN)) {
      const total = await this.#totalOf(period);
      const difference = minus(kgCo2eOf(is.get(period) ?? []), kgCo2eOf(was.get(period) ?? []));
      const approved = closes.some((close) => close.period === period && close.approval !== null);
      months.push({ period, before: total, after: plus(total, difference), approved });
    }
    const asked = new Set(before.items.map(({ id }) => id));
    const raises = unique(after.items.filter(({ id }) => !asked.has(id)).map(({ message }) => message));
    return {
      choice: answer.choice,
      ...differenceOf(before.months, after.months),
      months,
      monthsMoved: moved.length,
      raises: raises.slice(0, QUESTIONS_SHOWN),
    };
  }
}

export async function choiceEffectOf(
  tx: Tx,
  ids: readonly string[],
  answer: Supposed,
  user: User,
): Promise<ChoiceEffect> {
  const ledger = await loadLedger(tx);
  const items = await requireItems(tx, ids, ledger, user);
  if (answer.choice === 'confirm')
    throw new Refusal('invalid', "A layout's effect is known once its documents are read.");
  return new Rehearsal(tx, ledger, user).effectOf(items, answer);
}
