import { expect, it } from 'vitest';
import { traitsOf } from '../../domain/meters/activity.ts';
import { fitTo, normalise } from '../../domain/shared/units.ts';

it.each([
  ['diesel', 'm3', '100000 L'],
  ['natural-gas', 'L', '0.1 m3'],
  ['natural-gas', 'Nm3', '105.4914882 m3'],
  ['lpg', 'm3', null],
  ['lng', 'm3', null],
  ['diesel', 'CCF', null],
  ['acetylene', 'L', null],
  ['carbon-dioxide', 'L', null],
])('100 of %s in %s are %s', (activity, unit, expected) => {
  const fitted = fitTo(normalise('100', unit), traitsOf(activity));
  expect(fitted && `${fitted.quantity} ${fitted.unit}`).toBe(expected);
});
