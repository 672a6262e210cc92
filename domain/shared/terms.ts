// What people call the methods and checks. It imports only types, so every client can use it.
import type { Method } from '../emissions/allocation.ts';
import type { EstimateMethod } from '../emissions/estimates.ts';
import type { MarketBasis } from '../emissions/market.ts';

export const METHOD_NAMES: Record<Method, string> = {
  days: 'by days',
  'interval-shape': 'by the shape of meter data',
  'end-month': 'whole to the month in which it ends',
  'typed-split': 'by a typed split',
};

export const BASIS_NAMES: Record<MarketBasis, string> = {
  'renewable-share': 'the renewable power percentage',
  'green-power': 'green power',
  certificates: 'certificates',
  supplier: "suppliers' rates",
  residual: 'a residual mix',
  grid: 'the grid factor, for want of a residual mix',
};

export const ESTIMATE_NAMES: Record<EstimateMethod, string> = {
  'recent-average': 'the recent daily average',
  'last-year': 'the same month last year',
  typed: 'a typed figure',
};

export const CHECK_NAMES = {
  'last-year': 'Daily use against last year',
  'recent-months': 'Daily use against recent months',
  'gap-between-bills': 'Gaps between bills',
  'future-end': 'End dates in the future',
  zero: 'Zero at an open site',
  'estimates-running': 'Estimates in a row',
  'meter-data': 'Bill against meter data',
} as const;

export const FACT_TABLE_NAMES = ['facts', 'lines', 'days', 'dates', 'sites', 'meters', 'factors'] as const;
