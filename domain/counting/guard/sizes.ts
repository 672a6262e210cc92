// Rough comparisons, from which no figure is ever made.
import { type Candidate, quantityOf } from '../candidate.ts';

/** A bill rounds each of its parts, so their sum can miss its total by a little. */
export const isNear = (a: string, b: string, percent = 1): boolean =>
  Math.abs(Number(a) - Number(b)) <= (Math.abs(Number(a)) * percent) / 100;

/** Round quantities are ordered again and again, so two that are equal say little. */
export const isRound = (line: Candidate): boolean => Number(quantityOf(line)) % 10 === 0;

export const hasDecimals = (line: Candidate): boolean => quantityOf(line).includes('.');
