import type { Unit } from '../shared/units.ts';

/** What a meter supplies, such as `electricity`, `diesel-b20`, `refrigerant-r410a` or `other-sawdust`. */
export type Activity = string;

export interface ActivityTraits {
  /** Metered supplies cover days. Delivered ones are events on a date. */
  supply: 'metered' | 'delivered';
  scope: 1 | 2;
  /** The normalised units that make sense for it, the usual one first. */
  units: readonly [Unit, ...Unit[]];
  /** A litre of it is liquid or a cylinder's size, and a cubic metre is gas, so neither converts to the other. */
  changesState?: true;
}

const PURCHASED_ENERGY: ActivityTraits = { supply: 'metered', scope: 2, units: ['kWh'] };
const LIQUID_FUEL: ActivityTraits = { supply: 'delivered', scope: 1, units: ['L', 'kg', 'kWh'] };
const LIQUEFIED_GAS: ActivityTraits = { ...LIQUID_FUEL, changesState: true };
const WEIGHED_FUEL: ActivityTraits = { supply: 'delivered', scope: 1, units: ['kg', 'kWh'] };
const PIPED_GAS: ActivityTraits = { supply: 'metered', scope: 1, units: ['kWh', 'm3'] };
const OWN: ActivityTraits = { supply: 'delivered', scope: 1, units: ['kg', 'L', 'm3', 'kWh'] };
const CYLINDER_GAS: ActivityTraits = { supply: 'delivered', scope: 1, units: ['m3', 'kg'] };
const REFRIGERANT: ActivityTraits = { supply: 'delivered', scope: 1, units: ['kg'] };

const TRAITS = new Map<Activity, ActivityTraits>([
  ['electricity', PURCHASED_ENERGY],
  ['heat', PURCHASED_ENERGY],
  ['steam', { ...PURCHASED_ENERGY, units: ['kWh', 'kg'] }],
  ['cooling', PURCHASED_ENERGY],
  ['natural-gas', PIPED_GAS],
  ['diesel', LIQUID_FUEL],
  ['petrol', LIQUID_FUEL],
  ['heating-oil', LIQUID_FUEL],
  ['kerosene', LIQUID_FUEL],
  ['gas-oil', LIQUID_FUEL],
  ['fuel-oil', LIQUID_FUEL],
  ['jet-fuel', LIQUID_FUEL],
  ['aviation-gasoline', LIQUID_FUEL],
  ['lpg', LIQUEFIED_GAS],
  ['propane', LIQUEFIED_GAS],
  ['butane', LIQUEFIED_GAS],
  ['lng', LIQUEFIED_GAS],
  ['cng', WEIGHED_FUEL],
  ['coal', WEIGHED_FUEL],
  ['coking-coal', WEIGHED_FUEL],
  ['petroleum-coke', WEIGHED_FUEL],
  ['biodiesel', LIQUID_FUEL],
  ['hvo', LIQUID_FUEL],
  ['ethanol', LIQUID_FUEL],
  ['wood-logs', WEIGHED_FUEL],
  ['wood-chips', WEIGHED_FUEL],
  ['wood-pellets', WEIGHED_FUEL],
  ['biogas', PIPED_GAS],
  ['biomethane', PIPED_GAS],
  ['acetylene', { ...CYLINDER_GAS, changesState: true }],
  ['argon', CYLINDER_GAS],
  ['oxygen', CYLINDER_GAS],
  ['nitrogen', CYLINDER_GAS],
  ['shielding-gas', { ...CYLINDER_GAS, changesState: true }],
  ['carbon-dioxide', { ...CYLINDER_GAS, units: ['kg', 'm3'], changesState: true }],
  ['refrigerant', REFRIGERANT],
]);

export const ACTIVITIES: readonly Activity[] = [...TRAITS.keys()];

/** For a message that refuses a name. */
export const ACTIVITY_CHOICES = `${ACTIVITIES.join(', ')}, a blend such as diesel-b20 or petrol-e85, or your own, such as other-sawdust`;

export interface Blend {
  fossil: Activity;
  bio: Activity;
  /** Of the biofuel, by volume. */
  percent: number;
}

const BLENDS: Record<string, Omit<Blend, 'percent'>> = {
  'diesel-b': { fossil: 'diesel', bio: 'biodiesel' },
  'diesel-hvo': { fossil: 'diesel', bio: 'hvo' },
  'petrol-e': { fossil: 'petrol', bio: 'ethanol' },
};

/** What `diesel-b20`, `diesel-hvo30` or `petrol-e85` is made of. */
export function blendOf(activity: Activity): Blend | undefined {
  const [, kind = '', percent] = /^(diesel-b|diesel-hvo|petrol-e)([1-9]\d?)$/.exec(activity) ?? [];
  const parts = BLENDS[kind];
  return parts && { ...parts, percent: Number(percent) };
}

/** An activity of the organisation's own, which counts in Scope 1 by a factor of its own. */
export const isOwnActivity = (activity: Activity): boolean => activity.startsWith('other-');

const OTHER_NAMES = new Map<string, Activity>([
  ['burning-oil', 'kerosene'],
  ['red-diesel', 'gas-oil'],
  ['heavy-fuel-oil', 'fuel-oil'],
  ['aviation-turbine-fuel', 'jet-fuel'],
  ['avgas', 'aviation-gasoline'],
  ['gasoline', 'petrol'],
  ['renewable-diesel', 'hvo'],
  ['bioethanol', 'ethanol'],
  ['wood', 'wood-logs'],
]);

/** The activity that a person means by "Natural gas" or "refrigerant R410A", or null. */
export function parseActivity(written: string): Activity | null {
  const name = written
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const isKnown = TRAITS.has(name) || blendOf(name) || /^(refrigerant|other)(-[a-z0-9]+)+$/.test(name);
  return isKnown ? name : (OTHER_NAMES.get(name) ?? null);
}

/** Suppliers use these names for one another, so the meter says which it is. */
const ALIKE: Activity[][] = [
  ['lpg', 'propane', 'butane'],
  ['heating-oil', 'kerosene'],
];

/** The activities that a record of this meter may state. */
export const namesFor = (activity: Activity): Activity[] =>
  ALIKE.find((names) => names.includes(activity)) ?? [activity];

/** One refrigerant has several names: R-134a, R134a and HFC-134a. */
export const substanceOf = (activity: Activity): string =>
  activity.startsWith('refrigerant-')
    ? `refrigerant-${activity
        .slice('refrigerant-'.length)
        .replaceAll('-', '')
        .replace(/^(hfc|hcfc|cfc|pfc|hfo)/, 'r')}`
    : activity;

export const traitsOf = (activity: Activity): ActivityTraits =>
  TRAITS.get(activity) ??
  (activity.startsWith('refrigerant') ? REFRIGERANT : isOwnActivity(activity) ? OWN : LIQUID_FUEL);
export const isMetered = (activity: Activity): boolean => traitsOf(activity).supply === 'metered';
export const activityName = (activity: Activity): string =>
  activity
    .replace(/^other-/, '')
    .replace(/^(lpg|lng|cng|hvo)$|(?<=^diesel-|^petrol-).+/, (letters) => letters.toUpperCase())
    .replaceAll('-', ' ');
