import type { Unit } from '../shared/units.ts';

/** What a meter supplies, such as `electricity` or `refrigerant-r410a`. */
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
const CYLINDER_GAS: ActivityTraits = { supply: 'delivered', scope: 1, units: ['m3', 'kg'] };
const REFRIGERANT: ActivityTraits = { supply: 'delivered', scope: 1, units: ['kg'] };

const TRAITS = new Map<Activity, ActivityTraits>([
  ['electricity', PURCHASED_ENERGY],
  ['heat', PURCHASED_ENERGY],
  ['steam', { ...PURCHASED_ENERGY, units: ['kWh', 'kg'] }],
  ['cooling', PURCHASED_ENERGY],
  ['natural-gas', { supply: 'metered', scope: 1, units: ['kWh', 'm3'] }],
  ['diesel', LIQUID_FUEL],
  ['petrol', LIQUID_FUEL],
  ['heating-oil', LIQUID_FUEL],
  ['lpg', { ...LIQUID_FUEL, changesState: true }],
  ['lng', { ...LIQUID_FUEL, changesState: true }],
  ['acetylene', { ...CYLINDER_GAS, changesState: true }],
  ['argon', CYLINDER_GAS],
  ['oxygen', CYLINDER_GAS],
  ['nitrogen', CYLINDER_GAS],
  ['shielding-gas', { ...CYLINDER_GAS, changesState: true }],
  ['carbon-dioxide', { ...CYLINDER_GAS, units: ['kg', 'm3'], changesState: true }],
  ['refrigerant', REFRIGERANT],
]);

export const ACTIVITIES: readonly Activity[] = [...TRAITS.keys()];

/** The activity that a person means by "Natural gas" or "refrigerant R410A", or null. */
export function parseActivity(written: string): Activity | null {
  const name = written
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  return TRAITS.has(name) || /^refrigerant(-[a-z0-9]+)+$/.test(name) ? name : null;
}

/** One refrigerant has several names: R-134a, R134a and HFC-134a. */
export const substanceOf = (activity: Activity): string =>
  activity.startsWith('refrigerant-')
    ? `refrigerant-${activity
        .slice('refrigerant-'.length)
        .replaceAll('-', '')
        .replace(/^(hfc|hcfc|cfc|pfc|hfo)/, 'r')}`
    : activity;

export const traitsOf = (activity: Activity): ActivityTraits => TRAITS.get(activity) ?? REFRIGERANT;
export const isMetered = (activity: Activity): boolean => traitsOf(activity).supply === 'metered';
export const activityName = (activity: Activity): string =>
  activity === 'lpg' || activity === 'lng' ? activity.toUpperCase() : activity.replaceAll('-', ' ');
