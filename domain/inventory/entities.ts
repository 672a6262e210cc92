// The companies that hold meters, the days on which we own them, and how much of each an approach counts.

import { z } from 'zod';
import { byText, groupsOf, unique } from '../shared/collections.ts';
import { daySchema, intersection, intersects, LAST_DAY, type Span } from '../shared/days.ts';
import { compare, type Decimal, decimal, times } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import type { Policies } from '../shared/policy.ts';
import { Refusal } from '../shared/refusal.ts';
import { listed } from '../shared/wording.ts';

export const approachSchema = z.enum(['operational-control', 'financial-control', 'equity-share']);
export type Approach = z.infer<typeof approachSchema>;
export const approachOf = (policies: Policies): Approach => policies.approach ?? 'operational-control';
export const approachName = (approach: Approach): string => approach.replace('-', ' ');

export const categorySchema = z.enum(['subsidiary', 'joint', 'associate', 'investment']);
export const CATEGORY_NAMES = {
  subsidiary: 'subsidiary',
  joint: 'jointly controlled',
  associate: 'associate',
  investment: 'investment',
} as const;

const PERCENT = /^\d{1,3}(\.\d{1,9})?$/;
const nameSchema = z.string().trim().min(1).max(200);

/** An entity's terms between two dates. It has one such row for each change. */
export const termsSchema = z.object({
  entity: nameSchema,
  category: categorySchema,
  interest: z
    .string()
    .refine((text) => PERCENT.test(text) && compare(text, '100') <= 0, 'must be a percentage from 0 to 100')
    .overwrite((text) => (PERCENT.test(text) ? decimal(text) : text)),
  operated: z.boolean(),
  heldThrough: nameSchema.nullable().default(null).describe('Null where the reporting company holds it itself.'),
  from: daySchema.nullable().default(null),
  to: daySchema.nullable().default(null),
});
export type Terms = z.infer<typeof termsSchema>;

export const linkSchema = termsSchema.pick({ entity: true, category: true, interest: true, operated: true });
export type Link = z.infer<typeof linkSchema>;

/** Days on which we own an entity. The chain starts with it, and ends with the one that we hold ourselves. */
export interface Holding extends Span {
  chain: Link[];
}

const daysOwned = ({ from, to }: Terms): Span => ({ start: from ?? '', end: to ?? LAST_DAY });
const keyOf = ({ entity }: Terms): string => nameKey(entity);

export class Entities {
  readonly terms: readonly Terms[];
  readonly #byName: Map<string, Terms[]>;

  constructor(terms: readonly Terms[]) {
    this.terms = terms.toSorted(byText((each) => `${keyOf(each)}\n${each.from ?? ''}`));
    this.#byName = new Map(groupsOf(this.terms, keyOf).map((rows) => [keyOf(rows[0]), rows]));
  }

  termsOf(name: string): Terms[] {
    return this.#byName.get(nameKey(name)) ?? [];
  }

  /** In order of time. What has no entity is the reporting company's own. */
  holdings(name: string | null | undefined, days: Span, below: readonly Link[] = []): Holding[] {
    if (!name) return [{ start: days.start, end: days.end, chain: [...below] }];
    const rows = this.termsOf(name);
    if (rows.length === 0) throw new Refusal('invalid', `There is no entity called "${name}". Add it first.`);
    return rows.flatMap((terms) => {
      const { entity, category, interest, operated, heldThrough } = terms;
      const owned = intersection(daysOwned(terms), days);
      if (!owned) return [];
      if (below.some((link) => link.entity === entity)) {
        const circle = listed(below.map((link) => link.entity));
        throw new Refusal('invalid', `${entity} would be held through itself. Check what ${circle} are held through.`);
      }
      return this.holdings(heldThrough, owned, [...below, { entity, category, interest, operated }]);
    });
  }
}

/** The entities that these rows add or alter, each with all its terms: they replace those that it had. */
export function changedEntities(known: Entities, rows: readonly Terms[]): Terms[][] {
  const spellings = new Map([...rows.toReversed(), ...known.terms].map((each) => [keyOf(each), each.entity]));
  const spelt = (name: string): string => spellings.get(nameKey(name)) ?? name;
  const given = groupsOf(rows, keyOf).map((same) => {
    const named = same.map((row) =>
      termsSchema.parse({ ...row, entity: spelt(row.entity), heldThrough: row.heldThrough && spelt(row.heldThrough) }),
    );
    const distinct = groupsOf(named, (row) => JSON.stringify(row)).map(([row]) => row);
    return distinct.sort(byText(({ from }) => from ?? ''));
  });
  for (const own of given) {
    for (const [index, terms] of own.entries()) {
      const { entity, from, to } = terms;
      const before = own[index - 1];
      if (from && to && to < from) throw new Refusal('invalid', `${entity} would end on ${to}, before ${from}.`);
      if (before && intersects(daysOwned(before), daysOwned(terms)))
        throw new Refusal('invalid', `${entity} has two rows for the same days. End one before the next starts.`);
    }
  }
  const replaced = new Set(rows.map(keyOf));
  const after = new Entities([...known.terms.filter((each) => !replaced.has(keyOf(each))), ...given.flat()]);
  for (const terms of after.terms) after.holdings(terms.entity, daysOwned(terms));
  return given.filter((own) => JSON.stringify(own) !== JSON.stringify(known.termsOf(own[0]?.entity ?? '')));
}

const fractionOf = ({ interest }: Link): Decimal => times(interest, '0.01');

const BY_ACCOUNTS: Record<Exclude<Approach, 'operational-control'>, (link: Link) => Decimal> = {
  'equity-share': (link) => (link.category === 'investment' ? '0' : fractionOf(link)),
  'financial-control': (link) => {
    if (link.category === 'joint') return fractionOf(link);
    return link.category === 'subsidiary' ? '1' : '0';
  },
};

/**
 * The fraction of an entity that an approach counts (GHG Protocol Corporate Standard, chapter 3). `operated` says
 * that the group runs that entity, whoever holds it, so it is not multiplied down the chain.
 */
export function weightOf(chain: readonly Link[], approach: Approach): Decimal {
  if (approach === 'operational-control') return (chain[0]?.operated ?? true) ? '1' : '0';
  return chain.map(BY_ACCOUNTS[approach]).reduce((all, each) => times(all, each), '1');
}

/** The entities of which some approach counts less than all. */
export const heldInPart = (chains: readonly (readonly Link[])[]): string[] =>
  unique(
    chains.flatMap((chain) =>
      approachSchema.options.some((each) => weightOf(chain, each) !== '1') ? (chain[0]?.entity ?? []) : [],
    ),
  ).sort();

export const inFullInWords = (entities: readonly string[]): string | undefined =>
  entities.length > 0
    ? `These figures hold all of ${listed(entities)}. The inventory and the disclosures count only the group's part.`
    : undefined;

/** Whether it is in the consolidated accounting group: the reporting company and its subsidiaries. */
export const isConsolidated = (chain: readonly Link[]): boolean =>
  chain.every(({ category }) => category === 'subsidiary');

export const chainName = (chain: readonly Link[]): string =>
  chain
    .map(({ entity, category, interest, operated }) => {
      return `${entity} (${CATEGORY_NAMES[category]}, ${interest}%, ${operated ? 'operated' : 'not operated'})`;
    })
    .join(', held through ') || 'the reporting company';
