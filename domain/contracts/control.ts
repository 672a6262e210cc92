// Comparing a contract's files with each other, and with a total from outside them.
import { z } from 'zod';
import { coverOf } from '../meter-data/cover.ts';
import { compareRevisions, type ReadRecord } from '../records/record.ts';
import { invoiceKey } from '../records/spellings.ts';
import { personSchema } from '../shared/access.ts';
import { groupBy, groupsOf } from '../shared/collections.ts';
import { abs, compare, type Decimal, decimal, divide, minus, sum, times } from '../shared/decimal.ts';
import { accountKey, nameKey } from '../shared/names.ts';
import { fitTo, normalise } from '../shared/units.ts';
import { amount, spanName } from '../shared/wording.ts';
import type { Contract } from './contract.ts';

/** Where the control total is of another column, such as cost, each record carries its row's part. */
export interface Controlled extends ReadRecord {
  control?: Decimal;
}

const controlTotalSchema = z.object({
  contract: z.string(),
  period: z.string(),
  total: z.string().nullable().describe('Null takes an earlier one back.'),
  unit: z.string().optional(),
  source: z.string().describe('Where it came from.'),
  by: personSchema,
  at: z.string(),
});
export type ControlTotal = z.infer<typeof controlTotalSchema>;

export const controlCheckSchema = z.object({
  period: z.string(),
  status: z.enum(['agrees', 'disagrees', 'not-checked']),
  given: controlTotalSchema.nullable(),
  found: z.string().nullable().describe('What the files add up to, in the unit of the total.'),
});
export type ControlCheck = z.infer<typeof controlCheckSchema>;

const keyOf = ({ meter, account, activity, channel, direction, invoice, line, start, end }: ReadRecord): string =>
  [
    nameKey(meter ?? ''),
    accountKey(account ?? ''),
    activity,
    channel,
    direction,
    invoiceKey(invoice ?? ''),
    line ?? `${start} ${end}`,
  ].join('|');

/** Each thing once, as the latest file or the highest revision has it. Files come in order of arrival. */
export function latestOf<T extends ReadRecord>(files: readonly (readonly T[])[], delivered: boolean): T[] {
  const latest = new Map<string, T[]>();
  // A delivery without a number is known only by its quantity.
  const identity = (record: T): string =>
    `${keyOf(record)}|${delivered && !record.invoice ? record.original.quantity : ''}`;
  for (const file of files) {
    for (const same of groupsOf(file, (record) => `${identity(record)}|${record.revision}`)) {
      const key = identity(same[0]) + coverOf(same[0]);
      const [before, now] = [latest.get(key)?.[0]?.revision, same[0].revision];
      if (!(before && now && compareRevisions(before, now) > 0)) latest.set(key, same);
    }
  }
  return [...latest.values()].flat().filter((record) => !coverOf(record) || !latest.has(identity(record)));
}

/** `records` are those of the contract's files that end in the period. */
export function checkControl(
  settings: Contract['controlTotal'],
  period: string,
  given: ControlTotal | undefined,
  records: readonly Controlled[],
): ControlCheck {
  if (!given || given.total === null) return { period, status: 'not-checked', given: null, found: null };
  const consumed = records.filter(({ direction }) => direction === 'consumed');
  const one = settings?.column ? null : normalise('1000000000', given.unit ?? '');
  let found: Decimal;
  if (one) {
    const measures = consumed.flatMap(({ quantity, unit }) =>
      quantity && unit ? (fitTo({ quantity, unit, rule: '' }, { units: [one.unit] }) ?? []) : [],
    );
    found = inUnit(sum(measures.map(({ quantity }) => quantity)), one.quantity);
  } else found = sum(records.map(({ control }) => control ?? '0'));
  // A total agrees to the last place that it is given to.
  const places = given.total.split('.')[1]?.length ?? 0;
  const tolerance = decimal(settings?.tolerance ?? `5e-${places + 1}`);
  return {
    period,
    status: compare(abs(minus(found, given.total)), tolerance) <= 0 ? 'agrees' : 'disagrees',
    given,
    found,
  };
}

const inUnit = (quantity: Decimal, perBillion: Decimal): Decimal =>
  divide(times(quantity, '1000000000'), perBillion, 6);

export const controlSentence = (title: string, { given, found }: ControlCheck): string =>
  `The control total for ${title} is ${amount(given?.total ?? '0', given?.unit ?? '')} (${given?.source}), but its files add up to ${amount(found ?? '0', given?.unit ?? '')}.`;

export const differenceSchema = z.object({
  change: z.enum(['added', 'removed', 'changed']),
  key: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
});
export type Difference = z.infer<typeof differenceSchema>;

export function differencesBetween(
  before: readonly ReadRecord[],
  after: readonly ReadRecord[],
): { differences: Difference[]; unchanged: number } {
  const [old, fresh] = [groupBy(before, keyOf), groupBy(after, keyOf)];
  const shown = (records?: ReadRecord[]): string | null =>
    records
      ?.map(
        ({ original, quality, line, ...span }) =>
          `${original.quantity} ${original.unit}${quality === 'estimated' ? ' (estimated)' : ''}${line ? `, ${spanName(span)}` : ''}`,
      )
      .sort()
      .join(' + ') ?? null;
  const all = [...new Map([...old, ...fresh])].map(([key, [record]]): Difference => {
    const { meter, account, activity, channel, direction, invoice, line } = record;
    const label = [
      meter ?? account,
      activity,
      channel,
      direction === 'fed-in' && direction,
      invoice,
      line ? `line ${line}` : spanName(record),
    ];
    const change = old.has(key) ? (fresh.has(key) ? 'changed' : 'removed') : 'added';
    return { change, key: label.filter(Boolean).join(', '), before: shown(old.get(key)), after: shown(fresh.get(key)) };
  });
  const differences = all.filter(({ before, after }) => before !== after);
  const order = ['changed', 'removed', 'added'];
  return {
    differences: differences.sort((a, b) => order.indexOf(a.change) - order.indexOf(b.change)),
    unchanged: all.length - differences.length,
  };
}
