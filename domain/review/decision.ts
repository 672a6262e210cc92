import type { Meter } from '../meters/meter.ts';
import type { Quality } from '../records/record.ts';
import type { Person } from '../shared/access.ts';
import { append, unique } from '../shared/collections.ts';
import type { Day, Period } from '../shared/days.ts';
import type { Decimal } from '../shared/decimal.ts';

export interface Amendment {
  quantity: Decimal;
  unit: string;
  start: Day;
  end: Day;
  quality: Quality;
}

/** What a decision does. It names records by id, and reaches their repeats through them. */
export type Effect =
  /** `whole` is about one version of an invoice, and spares the lines that other versions share with it. */
  | {
      type: 'set-aside';
      records: number[];
      state: 'rejected' | 'superseded' | 'withdrawn';
      whole: boolean;
      by?: number[];
    }
  | { type: 'keep-both'; records: number[]; others: number[] }
  | { type: 'set-unit'; records: number[]; unit: string }
  | { type: 'amend'; records: number[]; to: Amendment }
  | { type: 'apply-credit'; records: number[]; others?: number[] }
  /** The records may count despite what the item found. The decision's choice says how. */
  | { type: 'accept'; records: number[]; others: number[] }
  | { type: 'link-accounts'; records: number[]; counted: string; copy: string }
  | { type: 'map-source'; records: number[]; source: string; meter: string }
  | { type: 'ignore-source'; records: number[]; source: string }
  | { type: 'change-scope'; records: number[]; source?: string; before: Meter | null; after: Meter }
  | { type: 'accept-uncalculated'; subject: string; periods: Period[]; meters: string[] }
  | { type: 'confirm-layout'; documents: string[]; teaches: 'template' | 'contract'; id: string; version: number }
  | { type: 'set-aside-documents'; documents: string[] };

export type EffectOf<T extends Effect['type']> = Extract<Effect, { type: T }>;

export interface Decision<E extends Effect = Effect> {
  id: number;
  /** The item that it answers, or an id of its own where nobody was asked. `review undo` takes it. */
  item: string;
  kind: string;
  question: string;
  choice: string;
  value?: string;
  reason: string;
  periods: Period[];
  meters: string[];
  effect: E;
  by: Person;
  at: string;
}

export type NewDecision = Omit<Decision, 'id' | 'by' | 'at'>;

export function recordsNamedBy(effect: Effect): number[] {
  if (effect.type === 'keep-both') return [...effect.records, ...effect.others];
  return 'records' in effect ? effect.records : [];
}

const sets = new WeakMap<readonly number[], Set<number>>();

/** Whether a decision's list, which can be as long as an invoice, has any of these records. */
export function names(list: readonly number[], records: readonly number[]): boolean {
  const set = sets.get(list) ?? new Set(list);
  sets.set(list, set);
  return records.some((id) => set.has(id));
}

export const ofType =
  <T extends Effect['type']>(type: T) =>
  (decision: Decision): decision is Decision<EffectOf<T>> =>
    decision.effect.type === type;

/** The decisions that have not been undone, oldest first, indexed for the rules that consult them. */
export class Answers {
  readonly #byRecord = new Map<number, Decision[]>();
  readonly #byType = new Map<string, Decision[]>();
  readonly #byItem = new Map<string, Decision>();

  constructor(standing: readonly Decision[]) {
    for (const decision of standing) {
      append(this.#byType, decision.effect.type, decision);
      this.#byItem.set(decision.item, decision);
      for (const id of recordsNamedBy(decision.effect)) append(this.#byRecord, id, decision);
    }
  }

  about(records: readonly number[]): Decision[] {
    if (this.#byRecord.size === 0) return [];
    return unique(records.flatMap((id) => this.#byRecord.get(id) ?? [])).sort((a, b) => a.id - b.id);
  }

  all<T extends Effect['type']>(type: T): Decision<EffectOf<T>>[] {
    return (this.#byType.get(type) ?? []) as Decision<EffectOf<T>>[];
  }

  to(item: string): Decision | undefined {
    return this.#byItem.get(item);
  }
}
