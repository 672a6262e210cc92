// From a person's answer to an item, to the effect that the rules read.
import { namesFor, parseActivity, traitsOf } from '../meters/activity.ts';
import { changedMeters, lifeOf, type Meter, type MeterChange, supplyOf } from '../meters/meter.ts';
import type { Scope } from '../meters/scope.ts';
import type { LedgerRecord } from '../records/record.ts';
import { hull } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { fitTo, normalise, unitNames } from '../shared/units.ts';
import { listed } from '../shared/wording.ts';
import type { Amendment, Effect, EffectOf, NewDecision } from './decision.ts';
import type { Choice, Item } from './item.ts';

export interface Answer {
  choice: string;
  reason: string;
  value?: string;
  /** For `add-meter`: what the records do not say. */
  meter?: Partial<MeterChange> & { another?: boolean };
}

export function requireUnit(meter: Meter, unit: string | undefined): string {
  const { units } = traitsOf(meter.activity);
  const measure = normalise('1', unit ?? '');
  if (unit && measure && fitTo(measure, traitsOf(meter.activity))) return unit;
  throw new Refusal('invalid', `Give a unit of ${meter.activity} as the value: ${unitNames(units).join(', ')}.`);
}

export function requireMeter(scope: Scope, name: string | null | undefined): Meter {
  const meter = scope.find(name ?? '');
  if (meter) return meter;
  throw new Refusal(
    name ? 'not-found' : 'invalid',
    name ? `No meter is called "${name}".` : 'Give the meter as the value.',
  );
}

function mapSource(item: Item, { value }: Answer, records: readonly LedgerRecord[], scope: Scope): Effect {
  const meter = requireMeter(scope, value);
  const other = records.find(({ activity }) => activity && !namesFor(meter.activity).includes(activity));
  if (other)
    throw new Refusal(
      'invalid',
      `${meter.meter} supplies ${meter.activity}, but the records are for ${other.activity}.`,
    );
  return { type: 'map-source', records: item.records, source: item.subject ?? '', meter: meter.meter };
}

const only = <T>(values: readonly T[]): T | undefined => (new Set(values).size === 1 ? values[0] : undefined);

function addMeter(
  item: Item,
  { value, meter: given = {} }: Answer,
  records: readonly LedgerRecord[],
  scope: Scope,
): Effect {
  const { another, ...details } = given;
  const [first] = records;
  const name =
    details.meter ?? first?.meter ?? [first?.account ?? first?.supplier, first?.activity].filter(Boolean).join('-');
  const site = details.site ?? value ?? name;
  const neighbours = scope.meters.filter((meter) => nameKey(meter.site) === nameKey(site));
  const region =
    details.region ?? only((neighbours.length > 0 ? neighbours : scope.meters).map((meter) => meter.region));
  const activity = parseActivity(details.activity ?? first?.activity ?? '');
  if (!region || !activity) {
    const missing = [!region && 'region', !activity && 'activity'].filter(Boolean).join(' and ');
    throw new Refusal(
      'invalid',
      `The records do not say the new meter's ${missing}. Give it with the decision, or import a scope that lists the meter.`,
    );
  }
  if (scope.find(name))
    throw new Refusal('already-exists', `A meter is already called "${name}". Give the new one another name.`);
  const siblings = neighbours
    .filter((meter) => supplyOf(meter) === supplyOf({ site, activity }))
    .map(({ meter }) => meter);
  if (siblings.length > 0 && !another) {
    const message = `${site} already has ${listed(siblings)} for ${activity}. If this is the same supply, map to it: a second meter would count it twice. Otherwise confirm that it is another.`;
    throw new Refusal('already-exists', message, { meters: siblings });
  }
  const change = {
    account: first?.account ?? null,
    from: hull(records).start,
    ...details,
    meter: name,
    site,
    region,
    activity,
  };
  const [after] = changedMeters(scope.meters, [change]) as [Meter];
  return { type: 'change-scope', records: item.records, source: item.subject, before: null, after };
}

function extend(item: Item, records: readonly LedgerRecord[], scope: Scope): Effect {
  const before = requireMeter(scope, item.meter);
  const { start, end } = hull([lifeOf(before), ...records]);
  return {
    type: 'change-scope',
    records: item.records,
    before,
    after: { ...before, from: start, to: before.to && end },
  };
}

type EffectFrom = (item: Item, answer: Answer, held: readonly LedgerRecord[], scope: Scope) => Effect;

const accept: EffectFrom = ({ records, others }) => ({ type: 'accept', records, others });
const reject: EffectFrom = ({ records, others, kind }) => ({
  type: 'set-aside',
  records,
  state: 'rejected',
  whole: kind === 'conflict',
  by: others,
});

/** `confirm` is not here, as it first saves a template or a contract. */
const EFFECTS: Record<Exclude<Choice, 'confirm'>, EffectFrom> = {
  'keep-both': ({ records, others }) => ({ type: 'keep-both', records, others }),
  'use-new': ({ records, others, kind }) => ({
    type: 'set-aside',
    records: others,
    state: 'superseded',
    whole: kind === 'conflict',
    by: records,
  }),
  'keep-current': reject,
  duplicate: reject,
  reject,
  ignore: ({ records, subject = '' }) => ({ type: 'ignore-source', records, source: subject }),
  'link-accounts': ({ records, accounts }) => ({
    type: 'link-accounts',
    records,
    ...(accounts as NonNullable<Item['accounts']>),
  }),
  'set-unit': ({ records, meter }, { value }, _, scope) => ({
    type: 'set-unit',
    records,
    unit: requireUnit(requireMeter(scope, meter), value),
  }),
  'map-to': mapSource,
  'add-meter': addMeter,
  extend: (item, _, held, scope) => extend(item, held, scope),
  cut: accept,
  accept,
  replace: accept,
  add: accept,
  apply: ({ records, others }) => ({ type: 'apply-credit', records, others }),
  'accept-uncalculated': ({ subject = '', periods, meters }) => ({
    type: 'accept-uncalculated',
    subject,
    periods,
    meters,
  }),
  skip: ({ documents = [] }) => ({ type: 'set-aside-documents', documents }),
};

/** For a choice that the item offers. `held` are the item's records, which only a change to the scope needs. */
export const effectOf: EffectFrom = (item, answer, held, scope) =>
  EFFECTS[answer.choice as keyof typeof EFFECTS](item, answer, held, scope);

/** These reach beyond the records asked about, so only someone with all sites may make or undo them. */
export const altersScope = ({ type }: Effect): boolean =>
  ['change-scope', 'map-source', 'ignore-source', 'link-accounts'].includes(type);

export function requireChoice(item: Item, choice: string): void {
  if (!item.choices.includes(choice)) {
    const message =
      item.choices.length > 0 ? `The choices for this ${item.kind} item are ${item.choices.join(', ')}.` : item.message;
    throw new Refusal('invalid', message);
  }
}

export function decisionOn(item: Item, { choice, value, reason }: Answer, effect: Effect): NewDecision {
  const gained =
    effect.type === 'map-source' ? [effect.meter] : effect.type === 'change-scope' ? [effect.after.meter] : [];
  const meters = [...new Set([...item.meters, ...gained])];
  return {
    item: item.id,
    kind: item.kind,
    question: item.message,
    choice,
    value,
    reason,
    periods: item.periods,
    meters,
    effect,
  };
}

/** The record with what a reviewer changes. What they leave out stays as it counts now. */
export function amendmentOf(record: LedgerRecord, meter: Meter, given: Partial<Amendment>): Amendment {
  if (given.unit && !given.quantity) throw new Refusal('invalid', 'Give the quantity with the unit.');
  const measure = given.quantity
    ? { quantity: given.quantity, unit: given.unit ?? record.original.unit }
    : { quantity: record.quantity ?? record.original.quantity, unit: record.unit ?? record.original.unit };
  const { start = record.start, end = record.end, quality = record.quality } = given;
  return { quantity: measure.quantity, unit: requireUnit(meter, measure.unit), start, end, quality };
}

/** The meter as it is once these changes to it, newest first, are undone. Null if one of them added it. */
export function meterAfterUndo(now: Meter, undone: readonly EffectOf<'change-scope'>[]): Meter | null {
  let { from, to } = now;
  for (const { before, after } of undone) {
    if (!before) return null;
    if (from === after.from) from = before.from;
    if (to === after.to) to = before.to;
  }
  return { ...now, from, to };
}
