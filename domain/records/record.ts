import { z } from 'zod';
import { lengthOf, type Span } from '../shared/days.ts';
import { LIMITS } from '../shared/limits.ts';
import { normalise, unitSchema } from '../shared/units.ts';
import { amount, spanName } from '../shared/wording.ts';
import { dialSchema } from './dial.ts';

export const qualitySchema = z.enum(['actual', 'estimated']);
export type Quality = z.infer<typeof qualitySchema>;
export const directionSchema = z.enum(['consumed', 'fed-in', 'generated']);
export type Direction = z.infer<typeof directionSchema>;

export const placeSchema = z.object({
  sheet: z.string().optional(),
  row: z.number().optional(),
  page: z.number().optional(),
  box: z
    .tuple([z.number(), z.number(), z.number(), z.number()])
    .optional()
    .describe('Left, top, width and height, as fractions of the page.'),
  path: z.string().optional().describe('The element, in an XML document.'),
  text: z.string().optional().describe('The words that the quantity was read from.'),
});
export type Place = z.infer<typeof placeSchema>;

/** One fact as a reader found it. */
export const readRecordSchema = z.object({
  meter: z.string().optional().describe('As the source names it.'),
  activity: z.string().optional(),
  channel: z.string().optional().describe('Absent where the record is for the whole meter.'),
  direction: directionSchema,
  basis: z.enum(['bill', 'meter-data']),
  start: z.string(),
  end: z.string().describe('The last day covered.'),
  printed: z
    .object({ start: z.string(), end: z.string() })
    .optional()
    .describe('Where it differs from the days covered.'),
  original: z.object({ quantity: z.string(), unit: z.string() }),
  dial: dialSchema.optional(),
  heatContent: z.string().optional().describe('MJ per m3, as the source states it.'),
  quantity: z.string().nullable(),
  unit: unitSchema.nullable(),
  rule: z.string().nullable(),
  quality: qualitySchema,
  incomplete: z.literal(true).optional().describe('Some intervals of the day hold no data.'),
  supplier: z.string().optional(),
  account: z.string().optional(),
  invoice: z.string().optional(),
  line: z.string().optional(),
  revision: z.string().optional().describe('A whole number, or an ISO timestamp in UTC.'),
  corrects: z.string().optional().describe('The invoice that a credit (negative) or a rebill (positive) names.'),
  adds: z
    .literal(true)
    .optional()
    .describe('A debit note: it adds to the invoice that it names, and replaces nothing.'),
  cost: z.string().optional().describe("This record's part of the period's charges."),
  currency: z.string().optional().describe('An ISO 4217 code.'),
  greenPercent: z.string().optional().describe('The share that the supplier states to be green power.'),
  misread: z.literal(true).optional().describe('An earlier release read its document differently.'),
  place: placeSchema,
});
export type ReadRecord = z.infer<typeof readRecordSchema>;

/** The sites that a sender had, and the meters that were there at the time. */
export interface Reach {
  sites: string[];
  meters: string[];
}

/** A record revision in the ledger. Ids rise in order of arrival. */
export interface LedgerRecord extends ReadRecord {
  id: number;
  document: string;
  /** The reading of the document that it came from. */
  reading: number;
  /** Set when its document was withdrawn, or has been read again since. */
  retired?: 'withdrawn' | 'reread';
  /** Set when its sender was limited to some sites. */
  reach?: Reach;
}

export type WrittenRecord = Omit<ReadRecord, 'quantity' | 'unit' | 'rule'>;

/** Adds the normalised quantity and its rule, which are null when the unit is not known. */
export function readRecord(written: WrittenRecord): ReadRecord {
  const measure = normalise(written.original.quantity, written.original.unit, written.heatContent);
  return { ...written, quantity: measure?.quantity ?? null, unit: measure?.unit ?? null, rule: measure?.rule ?? null };
}

/** Why no record can cover these days, or null if one can. */
export function spanFault(span: Span): string | null {
  if (span.start < '1980') return `it starts on ${span.start}, which is too long ago`;
  if (span.end < span.start) return `it ends on ${span.end}, before it starts on ${span.start}`;
  if (span.end > '2099-12-31') return `it ends on ${span.end}, which is too far ahead`;
  if (lengthOf(span) > LIMITS.recordDays) return `it covers more than the limit of ${LIMITS.recordDays} days`;
  return null;
}

/** The largest smelter or power station uses under half of this in a year, in kWh, L, m3 or kg. */
const MOST = 100_000_000_000;

/** Why a record lies far outside real life, or null. It takes the normalised quantity, which is null while the unit is not known. */
export function recordFault(record: Span & { quantity: string | null; unit: string | null }): string | null {
  const { quantity, unit } = record;
  if (quantity && quantity.length > 11 && Math.abs(Number(quantity)) > MOST)
    return `it comes to ${amount(quantity, unit ?? '')}, which is more than any site uses`;
  return spanFault(record);
}

export const isWholeRevision = (revision: string): boolean => /^\d+$/.test(revision);

/** Positive if `a` is the later revision, negative if `b` is, and 0 when they have no order. */
export function compareRevisions(a: string, b: string): number {
  const [wholeA, wholeB] = [isWholeRevision(a), isWholeRevision(b)];
  if (wholeA !== wholeB) return 0;
  if (wholeA) return Math.sign(Number(BigInt(a) - BigInt(b)));
  return a < b ? -1 : Number(a > b);
}

/** "invoice INV-9", "the estimate", "meter data": a record as a sentence names it. */
export function recordName(record: ReadRecord): string {
  const estimated = record.quality === 'estimated';
  const credit = record.original.quantity.startsWith('-');
  if (record.invoice) return `${credit ? 'credit note' : `${estimated ? 'estimated ' : ''}invoice`} ${record.invoice}`;
  if (record.basis === 'meter-data') return `${estimated ? 'estimated ' : ''}meter data`;
  if (credit) return 'a credit';
  return estimated ? 'the estimate' : 'the record';
}

export const recordSummary = (record: ReadRecord): string =>
  `${recordName(record)} (${amount(record.original.quantity, record.original.unit)}, ${spanName(record)})`;
