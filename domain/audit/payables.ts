// Completeness: which of the invoices that were paid never arrived. No sample of the ledger can show that.
import { z } from 'zod';
import { invoiceKey, supplierKey, suppliersAgree } from '../records/spellings.ts';
import { personSchema } from '../shared/access.ts';
import { groupBy, groupsOf, unique } from '../shared/collections.ts';
import { type Day, dayNumber, daySchema } from '../shared/days.ts';
import { sumKnown } from '../shared/decimal.ts';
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
  'no-supplier': 'Its short number arrived with no supplier’s name',
  'other-time': 'Its number arrived for days far from its date',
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
  /** Its last day, where it has been read. */
  end?: Day;
  document: string;
  counts: boolean;
}

/** Two suppliers may well both use a number that is shorter than this. */
const DISTINCT_LENGTH = 5;
/** Some suppliers begin their numbers again each year. */
const MOST_DAYS_APART = 300;

function stateOf({ supplier, invoice, date }: Payable, found: Arrived): State {
  if (!suppliersAgree(supplier, found.supplier)) return 'other-supplier';
  if (!found.supplier && invoiceKey(invoice).length < DISTINCT_LENGTH) return 'no-supplier';
  if (date && found.end && Math.abs(dayNumber(date) - dayNumber(found.end)) > MOST_DAYS_APART) return 'other-time';
  return found.counts ? 'arrived' : 'not-counting';
}

const byState = (a: { state: State }, b: { state: State }): number => STATES.indexOf(a.state) - STATES.indexOf(b.state);

export function matchPayables(payables: readonly Payable[], arrived: readonly Arrived[]): Completeness['invoices'] {
  const byNumber = groupBy(arrived, ({ invoice }) => invoiceKey(invoice));
  const suppliers = unique(arrived.flatMap(({ supplier }) => supplier || []));
  // An invoice that was paid in parts, or booked to several accounts, has several rows.
  const invoices = groupsOf(payables, ({ supplier, invoice, row, currency }) =>
    [supplierKey(supplier), invoiceKey(invoice) || `row ${row}`, currency].join('|'),
  );
  return invoices
    .map((rows): Completeness['invoices'][number] => {
      const paid = { ...rows[0], amount: sumKnown(rows.map(({ amount }) => amount ?? null)) ?? undefined };
      const number = invoiceKey(paid.invoice);
      if (!number) return { ...paid, state: 'no-number' };
      const best = (byNumber.get(number) ?? [])
        .map((each) => ({ state: stateOf(paid, each), found: { document: each.document, supplier: each.supplier } }))
        .sort(byState)
        .at(-1);
      if (best) return { ...paid, ...best };
      const isKnown = suppliers.some((supplier) => suppliersAgree(supplier, paid.supplier));
      return { ...paid, state: isKnown ? 'never-arrived' : 'unknown-supplier' };
    })
    .sort((a, b) => byState(a, b) || a.row - b.row);
}

export function completenessSentence({ invoices }: Completeness): string {
  const count = (...states: State[]): number => invoices.filter(({ state }) => states.includes(state)).length;
  const parts: [number, string][] = [
    [count('arrived'), 'arrived'],
    [count('never-arrived', 'unknown-supplier'), 'never arrived'],
    [count('no-number', 'other-supplier', 'no-supplier', 'other-time', 'not-counting'), 'must be looked at'],
  ];
  return `Of ${counted(invoices.length, 'invoice')} paid, ${listed(parts.flatMap(([number, what]) => (number > 0 ? `${number} ${what}` : [])))}.`;
}
