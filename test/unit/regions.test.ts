import { expect, test } from 'vitest';
import { changedMeters } from '../../domain/meters/meter.ts';
import { COUNTRIES, GRIDS, STATES } from '../../domain/meters/places.ts';
import { isInRegion, locationOf, regionAt, regionOf } from '../../domain/meters/regions.ts';
import { scopeChange } from '../../domain/meters/scope-change.ts';
import { BUILT_IN_FACTORS } from '../../factors/built-in.ts';

test.each([
  ['UK', 'electricity', 'GB'],
  ['UK-SCT', 'diesel', 'GB-SCT'],
  ['EL', 'electricity', 'GR'],
  ['US-MA', 'electricity', 'US-NEWE-MA'],
  ['US-RFCE-PA', 'electricity', 'US-RFCE-PA'],
  ['US-PA', 'natural-gas', 'US-PA'],
  ['AU-WA', 'electricity', 'AU-WA'],
  ['IN-MH', 'electricity', 'IN-MH'],
  ['XZ', 'diesel', 'XZ'],
])('%s for %s is %s', (written, activity, region) => expect(regionOf(written, 'M', activity)).toBe(region));

test.each([
  ['US-PA', /Pennsylvania.*US-RFCE \(.*Philadelphia\) or US-RFCW \(.*Pittsburgh/],
  ['US-CMAX', /no known state or grid/],
  ['AU-QL', /AU-QLD/],
  ['CA-PQ', /CA-QC/],
  ['EU', /no country's code/],
])('%s is refused for electricity', (written, message) =>
  expect(() => regionOf(written, 'M', 'electricity')).toThrow(message),
);

test('every grid that can be chosen has a factor, and every factor a region that can be chosen', () => {
  const published = new Set(BUILT_IN_FACTORS.flatMap((each) => (each.activity === 'electricity' ? each.region : [])));
  const offered = Object.values(STATES).flatMap((states) => states.flatMap((s) => (s.grids[0] ? s.grids : s.code)));
  expect(offered.filter((region) => !published.has(region))).toEqual([]);
  expect(Object.keys(GRIDS).filter((grid) => !offered.includes(grid))).toEqual([]);
  expect([...published].filter((region) => regionAt(locationOf(region)) !== region)).toEqual([]);
  expect([...published].filter((region) => !COUNTRIES.includes(region.slice(0, 2)))).toEqual([]);
});

test('a meter on a grid is served by a factor for that grid, its state or its country', () => {
  const regions = ['US', 'US-RFCE', 'US-PA', 'US-RFCW', 'US-P', 'US-NJ', 'PA'];
  expect(regions.filter((wider) => isInRegion('US-RFCE-PA', wider))).toEqual(['US', 'US-RFCE', 'US-PA']);
});

const row = (region) => ({ meter: 'M', site: 'Plant', region, activity: 'electricity', from: '2026-01-01' });

test('the same table again changes nothing, and a region that names no grid is pointed out', () => {
  expect(scopeChange(changedMeters([], [row('UK')]), [row('UK')])).toEqual({ meters: [], changes: [] });
  expect(scopeChange([], [row('AU-WA')]).changes).toEqual([expect.stringMatching(/national average.*AU-WA-SWIS/)]);
});

test.each([
  ['UK', /Change it to GB/],
  ['US-PA', /US-RFCE/],
])('a meter that was stored in %s keeps it, and is told what to write', (region, note) => {
  const stored = { ...changedMeters([], [row('GB')])[0], region };
  expect(scopeChange([stored], [row(region)])).toEqual({ meters: [], changes: [expect.stringMatching(note)] });
});
