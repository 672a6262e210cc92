// The dated part of a meter that is ours, written as "12.5" or "12.5; 20 from 2026-07-01".

import { z } from 'zod';
import { addDays, type Day, daySchema, LAST_DAY, type Span } from '../shared/days.ts';
import { compare, type Decimal, decimal } from '../shared/decimal.ts';
import { capitalised } from '../shared/wording.ts';
import type { Meter } from './meter.ts';

export interface ShareStep {
  percent: Decimal;
  from?: Day;
}

const STEP = /^(\d{1,3}(?:\.\d{1,9})?) ?%?(?: ?(?:from|@) ?(\d{4}-\d\d-\d\d)(?:\.\.)?)?$/i;

/** Null unless each step is a percentage, and each later one starts after the one before. */
export function stepsOf(written: string): ShareStep[] | null {
  const steps: ShareStep[] = [];
  for (const text of written.split(';')) {
    const [, percent, from] = STEP.exec(text.trim()) ?? [];
    if (!percent || compare(percent, '100') > 0 || (from && !daySchema.safeParse(from).success)) return null;
    if (steps.length > 0 && (from ?? '') <= (steps.at(-1)?.from ?? '')) return null;
    steps.push({ percent: decimal(percent), from });
  }
  return steps;
}

const textOf = (steps: readonly ShareStep[]): string =>
  steps.map(({ percent, from }) => (from ? `${percent} from ${from}` : percent)).join('; ');

export const shareSchema = z
  .string()
  .max(2000)
  .refine(
    (text) => stepsOf(text) !== null,
    'must be a percentage up to 100, such as 12.5 or "12.5; 20 from 2026-07-01"',
  )
  .overwrite((text) => textOf(stepsOf(text) ?? []));

/** Each percentage with the days on which it holds. */
export const sharesOver = (share: string | null | undefined): (Span & { percent: Decimal })[] =>
  (stepsOf(share ?? '100') ?? []).map(({ percent, from = '' }, index, steps) => {
    const next = steps[index + 1]?.from;
    return { percent, start: from, end: next ? addDays(next, -1) : LAST_DAY };
  });

/** Empty for a meter that is simply ours. */
export function whoseInWords({ entity, share, parent, whose }: Meter): string {
  const inside = whose === 'tenant' ? `a tenant's, inside ${parent}` : `inside ${parent}`;
  const words = [
    entity && `held by ${entity}`,
    share && `${share.replace(/(?<=^|; )[\d.]+/g, '$&% ours')}`,
    parent && inside,
  ];
  return capitalised(words.filter(Boolean).join('; '));
}
