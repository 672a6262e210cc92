// A renamed or merged meter or site keeps its former names, so nothing stored under one has to be rewritten.
import { nameKey } from '../shared/names.ts';
import type { Meter } from './meter.ts';

type Called = Pick<Meter, 'meter' | 'formerNames' | 'mergedNames'>;
type Sited = Pick<Meter, 'site' | 'formerSites'>;

/** For hashes, ids and keys, which a rename must not change. */
export const firstName = (meter: Called): string => meter.formerNames?.[0] ?? meter.meter;
export const firstSite = (meter: Sited): string => meter.formerSites?.[0] ?? meter.site;

export const namesOf = ({ meter, formerNames = [], mergedNames = [] }: Called): string[] => [
  meter,
  ...formerNames,
  ...mergedNames,
];

const among = (names: readonly string[], name: string): boolean =>
  names.some((each) => nameKey(each) === nameKey(name));

export const isCalled = (meter: Called, name: string): boolean => among(namesOf(meter), name);
export const wasMergedIn = ({ mergedNames = [] }: Called, name: string): boolean => among(mergedNames, name);
export const isAtSite = ({ site, formerSites = [] }: Sited, name: string): boolean =>
  among([site, ...formerSites], name);

const withName = (former: readonly string[] = [], name: string): string[] => [...new Set([...former, name])];

export const underName = (meter: Meter, name: string): Meter =>
  name === meter.meter ? meter : { ...meter, meter: name, formerNames: withName(meter.formerNames, meter.meter) };

export const underSiteName = (meter: Meter, site: string): Meter =>
  site === meter.site ? meter : { ...meter, site, formerSites: withName(meter.formerSites, meter.site) };

/** Finds meters and sites by any name that they have had. */
export class Names {
  readonly #meters = new Map<string, Meter>();
  readonly #sites = new Map<string, string>();
  /** False until something is renamed or merged. */
  readonly changed: boolean;

  constructor(meters: readonly Meter[]) {
    for (const meter of meters) {
      for (const name of namesOf(meter)) this.#meters.set(nameKey(name), meter);
      for (const name of [meter.site, ...(meter.formerSites ?? [])]) this.#sites.set(nameKey(name), meter.site);
    }
    this.changed = meters.some((meter) => meter.formerNames || meter.mergedNames || meter.formerSites);
  }

  find(name: string): Meter | undefined {
    return this.#meters.get(nameKey(name));
  }

  findSite(name: string): string | undefined {
    return this.#sites.get(nameKey(name));
  }

  /** The present name. One that is unknown, or still good, is left as it was written. */
  meter(name: string): string {
    const meter = this.find(name);
    return meter?.formerNames || meter?.mergedNames ? meter.meter : name;
  }

  site(name: string): string {
    return this.findSite(name) ?? name;
  }
}
