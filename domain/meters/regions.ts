// A region is a country, then a state or grid: GB, AU-NSW, US-CAMX, or US-RFCE-PA for a grid and a state on it.

import { Refusal } from '../shared/refusal.ts';
import type { Activity } from './activity.ts';
import { COUNTRIES, GRIDS, STATES, type State } from './places.ts';

/** The codes that people, and the EU, use in place of ISO's. */
const OTHER_CODES: Readonly<Record<string, string>> = { UK: 'GB', EL: 'GR' };

/** ISO leaves these to its users, as for a platform at sea. */
const PRIVATE_CODE = /^(AA|Q[M-Z]|X[A-Z]|ZZ)$/;

const isWithin = (region: string, wider: string): boolean => `${region}-`.startsWith(`${wider}-`);

/** `US-RFCE-PA` lies in `US-RFCE`, in `US-PA` and in `US`. */
export const isInRegion = (region: string, wider: string): boolean =>
  isWithin(region, wider) || (wider.startsWith('US-') && isWithin(region.replace(/^US-[A-Z]{4}-/, 'US-'), wider));

export interface Location {
  country: string;
  state?: State;
  grid?: string;
}

export function locationOf(region: string): Location {
  const country = region.slice(0, 2);
  const grid = Object.keys(GRIDS).find((each) => isWithin(region, each));
  const named = grid && country === 'US' ? country + region.slice(grid.length) : region;
  return { country, grid, state: STATES[country]?.find(({ code }) => isWithin(named, code)) };
}

/** A US grid crosses states, so it comes first. An Australian one lies in its state. */
export function regionAt({ country, state, grid }: Location): string {
  if (grid) return state && country === 'US' ? grid + state.code.slice(2) : grid;
  return state?.code ?? country;
}

/** Only in the US does every place lie on a published grid. */
export const onlyGridOf = ({ code, grids }: State): string | undefined =>
  code.startsWith('US') && grids.length === 1 ? grids[0] : undefined;

const choices = (grids: readonly string[]): string => grids.map((grid) => `${grid} (${GRIDS[grid]})`).join(' or ');

/** The region to store, or why there is none. `written` has the form of a region. */
function resolved(written: string, activity?: Activity): { region: string; fault?: string } {
  const code = written.slice(0, 2);
  const region = (OTHER_CODES[code] ?? code) + written.slice(2);
  const { country, state, grid } = locationOf(region);
  const states = STATES[country];
  if (!COUNTRIES.includes(country) && !PRIVATE_CODE.test(country))
    return { region, fault: `${code} is no country's code. Write the two letters of ISO 3166, such as GB, DE or NZ.` };
  if (activity !== 'electricity' || !states || grid || region === country) return { region };
  if (!state) {
    const known = country === 'US' ? 'a grid such as US-CAMX' : `one of ${states.map((each) => each.code).join(', ')}`;
    return { region, fault: `${region} is no known state or grid. Write ${known}.` };
  }
  if (country !== 'US') return { region };
  const only = onlyGridOf(state);
  if (only) return { region: only + region.slice(2) };
  return {
    region,
    fault: `${state.name} lies on more than one grid, and each has its own factor. In place of ${region} write ${choices(state.grids)}. EPA's Power Profiler gives the grid for a ZIP code.`,
  };
}

/** `subject` names the meter or factor in a refusal. Without an activity, only the country is looked at. */
export function regionOf(written: string, subject: string, activity?: Activity): string {
  const { region, fault } = resolved(written, activity);
  if (fault) throw new Refusal('invalid', `${subject}: ${fault}`);
  return region;
}

/** What to tell a person about a stored region that finds no grid of its own. */
export function noteOnRegion(stored: string, activity: Activity): string | undefined {
  const { region, fault } = resolved(stored, activity);
  if (fault || region !== stored) return fault ?? `${stored} has no factors of its own. Change it to ${region}.`;
  const { country, state, grid } = locationOf(region);
  if (activity !== 'electricity' || !STATES[country] || grid || state?.grids.length === 0) return undefined;
  if (state)
    return `${region} names no grid, so the national average stands in. The grids are ${choices(state.grids)}.`;
  return `${region} names no state, and the factor for electricity there differs from one to the next.`;
}
