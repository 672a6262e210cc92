import type { Activity } from '../../domain/activity.ts';
import type { Span } from '../../domain/days.ts';
import type { Decimal } from '../../domain/decimal.ts';
import type { Direction, Quality } from '../../domain/record.ts';
import type { CheckName, TemplateField } from '../../domain/template.ts';
import type { Token } from './tokens.ts';

/** One quantity that a bill holds. */
export interface Supply {
  activity: Activity;
  direction: Direction;
  quantity: Decimal;
  unit: string;
  quality: Quality;
  meter?: string;
  /** As printed. */
  span?: Span;
  /** Where the quantity stands. */
  token: Token;
}

export interface Findings {
  supplies: Supply[];
  /** Where the meters and dates were found. */
  marks: [TemplateField, Token][];
  /** The checks that every quantity passed. */
  checks: CheckName[];
  /** The arithmetic that holds, in words. */
  proofs: string[];
  /** Each is a reason to hold the bill. */
  doubts: string[];
}

export const pageName = (token: Token): string => `Page ${token.row.page.number}`;
