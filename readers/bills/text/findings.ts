import type { CheckName, TemplateField } from '../../../domain/bills/template.ts';
import type { Activity } from '../../../domain/meters/activity.ts';
import type { Direction, Quality } from '../../../domain/records/record.ts';
import type { Span } from '../../../domain/shared/days.ts';
import type { Decimal } from '../../../domain/shared/decimal.ts';
import type { PlacedDoubt } from './doubts.ts';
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
  /** Its part of the bill's charges. */
  cents?: number;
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
  doubts: PlacedDoubt[];
  /** How the template would count a figure twice, which no reviewer can accept. */
  doubled?: string;
  /** One fill, with no table of rows. */
  isReceipt?: boolean;
}

export const pageName = (token: Token): string => `Page ${token.row.page.number}`;
