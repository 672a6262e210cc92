import { describe, expect, it } from 'vitest';
import { energyOf, originOf } from '../../domain/emissions/energy.ts';
import { renewableKwhOf } from '../../domain/emissions/market.ts';
import { activityName, parseActivity } from '../../domain/meters/activity.ts';
import { activityNamedIn } from '../../readers/tables/proposals/words.ts';
import { productIn } from '../../readers/vocabulary/products.ts';
import { fold } from '../../readers/vocabulary/terms.ts';

describe('the names of fuels', () => {
  it.each([
    ['Heavy Fuel Oil', 'fuel-oil'],
    ['Fuel oil', 'fuel-oil'],
    ['#2 Fuel Oil', 'heating-oil'],
    ['Fuel Oil (No. 2)', 'heating-oil'],
    ['Heizöl EL', 'heating-oil'],
    ['Gas Oil', 'gas-oil'],
    ['Red diesel', 'gas-oil'],
    ['Gasoil', 'diesel'],
    ['Kerosene 28 sec', 'kerosene'],
    ['Jet A-1', 'jet-fuel'],
    ['HVO Diesel', 'hvo'],
    ['HVO 100', 'hvo'],
    ['Renewable Diesel', 'hvo'],
    ['Diesel HVO30', 'diesel-hvo30'],
    ['Biodiesel B20', 'diesel-b20'],
    ['Diesel B100', 'biodiesel'],
    ['Diesel B7', 'diesel'],
    ['Unleaded E10', 'petrol'],
    ['E85', 'petrol-e85'],
    ['Superéthanol E85', 'petrol-e85'],
    ['Propane', 'lpg'],
    ['Wood pellets, blown', 'wood-pellets'],
  ])('reads %s as %s, on a bill and in a table', (name, activity) => {
    expect([productIn(fold(name)), activityNamedIn(name)]).toEqual([activity, activity]);
  });

  it('does not take a size of cylinder for a blend', () => expect(productIn('oxygen b50')).toBe('oxygen'));

  it.each([
    ['Diesel B20', 'diesel-b20', 'diesel B20'],
    ['Other saw dust', 'other-saw-dust', 'saw dust'],
    ['Burning oil', 'kerosene', 'kerosene'],
    ['HVO', 'hvo', 'HVO'],
  ])('takes %s from a person', (written, activity, name) => {
    expect([parseActivity(written), activityName(activity)]).toEqual([activity, name]);
  });

  it.each(['diesel-b0', 'petrol-e100', 'other', 'disel'])('refuses %s', (name) =>
    expect(parseActivity(name)).toBeNull(),
  );
});

describe('energy', () => {
  it.each([
    ['electricity', 'GB', 'kWh', 'net', 1000, 0],
    ['natural-gas', 'GB', 'kWh', 'gross', 1000, 0],
    ['natural-gas', 'GB', 'kWh', 'net', 902.66, 0],
    ['natural-gas', 'AU-SA', 'm3', 'gross', 39300 / 3.6, 0],
    ['diesel', 'AU-SA', 'L', 'gross', 38600 / 3.6, 0],
    ['diesel', 'GB', 'L', 'gross', (832.361 * 45.545) / 3.6, 0],
    ['wood-pellets', 'DE', 'kg', 'net', 4800, 4800],
    ['petrol-e85', 'AU', 'L', 'gross', (150 * 34.2 + 850 * 23.4) / 3.6, (850 * 23.4) / 3.6],
    ['diesel-b20', 'AU', 'kWh', 'gross', 1000, (1000 * 0.2 * 34.6) / (0.2 * 34.6 + 0.8 * 38.6)],
    ['argon', 'GB', 'm3', 'gross', 0, 0],
  ])('of 1,000 of %s in %s, in %s, %s', (activity, region, unit, basis, kWh, renewable) => {
    const energy = energyOf({ activity, region }, { quantity: '1000', unit }, basis);
    expect(Number(energy.kWh)).toBeCloseTo(kWh, 1);
    expect(Number(energy.renewableKwh)).toBeCloseTo(renewable, 1);
  });

  it.each(['steam', 'other-sawdust'])('is unknown for %s by weight', (activity) => {
    expect(energyOf({ activity }, { quantity: '5', unit: 'kg' })).toBeNull();
  });

  it('names the origin of a blend by its fossil part', () => expect(originOf('diesel-b20')).toBe('oil'));

  it('counts purchases as renewable only by certificate or law', () => {
    const parts = ['renewable-share', 'certificates', 'supplier'].map((basis) => ({
      basis,
      quantity: '10',
      rate: '0',
    }));
    expect(renewableKwhOf({ kgCo2e: '0', parts })).toBe('20');
  });
});
