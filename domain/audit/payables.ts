// Completeness: which of the invoices that were paid never arrived. No sample of the ledger can show that.
import { z } from 'zod';
import { invoiceKey } from '../records/spellings.ts';
import { personSchema } from '../shared/access.ts';
import { groupBy, groupsOf } from '../shared/collections.ts';
import { daySchema } from '../shared/days.ts';
import { sumKnown } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import { counted, listed } from '../shared/wording.ts';

export const payableSchema = z.object({
  supplier: z.string().max(1000),
  invoice: z.string().max(1000).optional(),
  date: daySchema.optional(),
  amount: z.string().max(50).optional(),
  currency: z.string().max(1000).optional(),
  row: z.number(),
});
export type Payable = z.infer<typeof payableSchema>;

/** Those that need attention come first. */
export const PAYABLE_STATES = {
  'never-arrived': 'Never arrived',
  'unknown-supplier': 'Nothing has arrived under this supplier’s name',
  'no-number': 'Has no invoice number to look for',
  'other-supplier': 'Its number arrived under another supplier’s name',
  'not-counting': 'Arrived, but does not count',
  arrived: 'Arrived',
} as const;
type State = keyof typeof PAYABLE_STATES;
const STATES = Object.keys(PAYABLE_STATES) as [State];

export const completenessSchema = z.object({
  document: z.string().describe('The SHA-256 of the list.'),
  by: personSchema,
  at: z.string(),
  invoices: z.array(
    payableSchema.extend({
      state: z.enum(STATES),
      found: z.object({ document: z.string(), supplier: z.string().optional() }).optional(),
    }),
  ),
});
export type Completeness = z.infer<typeof completenessSchema>;

/** What the ledger has of an invoice. One that a later issue replaced still `counts`: it was dealt with. */
export interface Arrived {
  supplier?: string;
  invoice?: string;
  document: string;
  counts: boolean;
}

export function matchPayables(payables: readonly Payable[], arrived: readonly Arrived[]): Completeness['invoices'] {
  const byNumber = groupBy(arrived, ({ invoice }) => invoiceKey(invoice ?? ''));
  const suppliers = new Set(arrived.map(({ supplier }) => nameKey(supplier ?? '')));
  // An invoice that was paid in parts, or booked to several accounts, has several rows.
  const invoices = groupsOf(payables, ({ supplier, invoice = '', row, currency }) =>
    [nameKey(supplier), invoiceKey(invoice) || `row ${row}`, currency].join('|'),
  );
  return invoices
    .map((rows): Completeness['invoices'][number] => {
      const paid = { ...rows[0], amount: sumKnown(rows.map(({ amount }) => amount ?? null)) ?? undefined };
      const [number, payee] = [invoiceKey(paid.invoice ?? ''), nameKey(paid.supplier)];
      if (!number) return { ...paid, state: 'no-number' };
      const same = byNumber.get(number) ?? [];
      const own = same.filter(({ supplier }) => !supplier || nameKey(supplier) === payee);
      const found = own.find(({ counts }) => counts) ?? own[0] ?? same[0];
      if (!found) return { ...paid, state: suppliers.has(payee) ? 'never-arrived' : 'unknown-supplier' };
      const state = own.length === 0 ? 'other-supplier' : found.counts ? 'arrived' : 'not-counting';
      return { ...paid, state, found: { document: found.document, supplier: found.supplier } };
    })
    .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || a.row - b.row);
}

export function completenessSentence({ invoices }: Completeness): string {
  const count = (...states: State[]): number => invoices.filter(({ state }) => states.includes(state)).length;
  const parts: [number, string][] = [
    [count('arrived'), 'arrived'],
    [count('never-arrived', 'unknown-supplier'), 'never arrived'],
    [count('no-number', 'other-supplier', 'not-counting'), 'must be looked at'],
  ];
  return `Of ${counted(invoices.length, 'invoice')} paid, ${listed(parts.flatMap(([number, what]) => (number > 0 ? `${number} ${what}` : [])))}.`;
}
