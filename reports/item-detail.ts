// One item with its candidates, and what each answer would do. Nothing is stored: the rules are run on a decision that is only supposed.
import { z } from 'zod';
import { allCloses } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { standingDecisions } from '../db/decisions.ts';
import { findDocuments } from '../db/documents.ts';
import { type Ledger, loadLedger, loadRecords } from '../db/ledger.ts';
import { recordsById } from '../db/records.ts';
import { personOf, seesSite, type User } from '../domain/access.ts';
import { type Calculation, calculateSupply } from '../domain/calculation.ts';
import { groupsOf, unique } from '../domain/collections.ts';
import { minus, plus, sum, sumKnown } from '../domain/decimal.ts';
import { Answers } from '../domain/decision.ts';
import { type Item, itemSchema } from '../domain/item.ts';
import { Scope } from '../domain/matching.ts';
import { activitySchema, regionSchema, supplyOf } from '../domain/meter.ts';
import type { MeterMonth } from '../domain/meter-month.ts';
import { sourceRecordSchema } from '../domain/record.ts';
import { Refusal } from '../domain/refusal.ts';
import { decisionOn, effectOf, requireChoice } from '../domain/review.ts';
import { findItems, seesItem } from './items.ts';
import { visibleMeters } from './report.ts';
import { latestView } from './views.ts';

const RECORDS_SHOWN = 20;
const MONTHS_SHOWN = 3;
/** These answers are not complete without a value. */
const TAKE_A_VALUE = ['set-unit', 'map-to', 'add-meter'];

export const effectQuery = z.object({
  choice: z.string().max(100),
  value: z.string().trim().min(1).max(200).optional(),
  name: z.string().trim().min(1).max(200).optional().describe('For add-meter, as are the region and the activity.'),
  region: regionSchema.optional(),
  activity: activitySchema.optional(),
});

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

const candidateSchema = sourceRecordSchema.extend({
  id: z.number(),
  document: z.object({ sha256: z.string(), name: z.string(), receivedAt: z.string() }),
});
export const itemDetailSchema = z.object({
  item: itemSchema,
  held: z.array(candidateSchema).describe(`The first ${RECORDS_SHOWN}, as for the others.`),
  others: z.array(candidateSchema),
  effects: z.array(effectSchema).describe('Of the choices that take no value.'),
});
export type ItemDetail = z.infer<typeof itemDetailSchema>;

async function requireItem(tx: Tx, id: string, ledger: Ledger, user: User): Promise<Item> {
  const item = (await findItems(tx, [id], ledger)).get(id);
  if (item && seesItem(user, item, ledger.scope)) return item;
  throw new Refusal('not-found', `No open item has the id ${id}. A decision or newer data may have settled it.`);
}

async function calculate(tx: Tx, ledger: Ledger, names: readonly string[]): Promise<Calculation> {
  const { scope } = ledger;
  const meters = unique(names.flatMap((name) => scope.find(name) ?? []).flatMap((meter) => scope.supply(meter)));
  const { byMeter } = await loadRecords(tx, scope, meters);
  const results = groupsOf(meters, supplyOf).map((supply) =>
    calculateSupply(new Map(supply.map((meter) => [meter, byMeter.get(meter) ?? []])), ledger),
  );
  return { months: results.flatMap(({ months }) => months), items: results.flatMap(({ items }) => items) };
}

/** The ledger as it would be after this answer, and the meters that could move. */
async function suppose(
  tx: Tx,
  ledger: Ledger,
  item: Item,
  { choice, value, name, region, activity }: z.infer<typeof effectQuery>,
  user: User,
): Promise<[Ledger, meters: string[]]> {
  const answer = { choice, value, reason: '', meter: { meter: name, region, activity, another: true } };
  const effect = effectOf(item, answer, await recordsById(tx, item.records), ledger.scope);
  const standing = await standingDecisions(tx);
  const decision = {
    ...decisionOn(item, answer, effect),
    id: (standing.at(-1)?.id ?? 0) + 1,
    by: personOf(user),
    at: '',
  };
  const answers = new Answers([...standing, decision]);
  const { meters } = effect.type === 'change-scope' ? ledger.scope.with(effect.after) : ledger.scope;
  return [{ ...ledger, answers, scope: new Scope(meters, answers) }, decision.meters];
}

function differenceOf(
  before: readonly MeterMonth[],
  after: readonly MeterMonth[],
): Pick<ChoiceEffect, 'quantities' | 'kgCo2e'> {
  const amounts = (months: readonly MeterMonth[]) => months.flatMap(({ summary }) => summary.consumed);
  const moved = (field: 'quantity' | 'uncalculated', unit: string): string => {
    const [was, is] = [before, after].map((months) =>
      sum(amounts(months).map((each) => (each.unit === unit && each[field]) || '0')),
    );
    return minus(is ?? '0', was ?? '0');
  };
  const units = unique(amounts([...before, ...after]).map(({ unit }) => unit));
  return {
    quantities: units
      .map((unit) => ({ unit, quantity: moved('quantity', unit) }))
      .filter(({ quantity }) => quantity !== '0'),
    kgCo2e: units.some((unit) => moved('uncalculated', unit) !== '0') ? null : minus(kgCo2eOf(after), kgCo2eOf(before)),
  };
}

const kgCo2eOf = (some: readonly Pick<MeterMonth, 'summary'>[]): string =>
  sumKnown(some.map(({ summary }) => summary.kgCo2e)) ?? '0';

async function effectOfAnswer(
  tx: Tx,
  ledger: Ledger,
  item: Item,
  answer: z.infer<typeof effectQuery>,
  user: User,
): Promise<ChoiceEffect> {
  const [supposed, meters] = await suppose(tx, ledger, item, answer, user);
  const seen = meters.filter((name) => seesSite(user, supposed.scope.find(name)?.site ?? ''));
  // A meter that the answer adds shares its supply with others, which must be on both sides.
  const neighbours = seen
    .flatMap((name) => supposed.scope.find(name) ?? [])
    .flatMap((meter) => supposed.scope.supply(meter))
    .map(({ meter }) => meter);
  const [before, after] = [await calculate(tx, ledger, neighbours), await calculate(tx, supposed, neighbours)];
  const moved = unique([...before.months, ...after.months].map(({ period }) => period))
    .sort()
    .map((period) => {
      const [was = [], is = []] = [before, after].map(({ months }) =>
        months.filter((month) => month.period === period),
      );
      return { period, ...differenceOf(was, is), known: minus(kgCo2eOf(is), kgCo2eOf(was)) };
    })
    .filter(({ quantities, kgCo2e }) => quantities.length > 0 || kgCo2e !== '0');
  const closes = await allCloses(tx);
  const months: ChoiceEffect['months'] = [];
  for (const { period, known } of moved.slice(-MONTHS_SHOWN)) {
    const total = kgCo2eOf(visibleMeters(await latestView(tx, period, ledger), user));
    const approved = closes.some((close) => close.period === period && close.approval !== null);
    months.push({ period, before: total, after: plus(total, known), approved });
  }
  const asked = new Set(before.items.map(({ id }) => id));
  return {
    choice: answer.choice,
    ...differenceOf(before.months, after.months),
    months,
    monthsMoved: moved.length,
    raises: unique(after.items.filter(({ id }) => !asked.has(id)).map(({ message }) => message)).slice(0, 5),
  };
}

export async function choiceEffectOf(
  tx: Tx,
  id: string,
  answer: z.infer<typeof effectQuery>,
  user: User,
): Promise<ChoiceEffect> {
  const ledger = await loadLedger(tx);
  const item = await requireItem(tx, id, ledger, user);
  requireChoice(item, answer.choice);
  if (item.kind === 'new-layout')
    throw new Refusal('invalid', "A layout's effect is known once its documents are read.");
  return effectOfAnswer(tx, ledger, item, answer, user);
}

export async function itemDetailOf(tx: Tx, id: string, user: User): Promise<ItemDetail> {
  const ledger = await loadLedger(tx);
  const item = await requireItem(tx, id, ledger, user);
  const candidates = async (ids: readonly number[]): Promise<ItemDetail['held']> => {
    const records = await recordsById(tx, ids.slice(0, RECORDS_SHOWN));
    const documents = await findDocuments(tx, unique(records.map(({ document }) => document)));
    return records.map(({ reading: _, retired: __, document: sha256, ...record }) => {
      const { name = '', receivedAt = '' } = documents.get(sha256) ?? {};
      return { ...record, document: { sha256, name, receivedAt } };
    });
  };
  const effects: ChoiceEffect[] = [];
  for (const choice of item.kind === 'new-layout' ? [] : item.choices)
    if (!TAKE_A_VALUE.includes(choice)) effects.push(await effectOfAnswer(tx, ledger, item, { choice }, user));
  return { item, held: await candidates(item.records), others: await candidates(item.others), effects };
}
