// What kind of document this is, from its title and from whether it speaks of energy at all.

import { LABELS, TITLES } from '../../vocabulary/documents.ts';
import { ENERGY_UNITS, FUEL, PRODUCTS, SUPPLIES, UNITS, WATER } from '../../vocabulary/energy.ts';
import { isKnownLanguage } from '../../vocabulary/language.ts';
import { HISTORY, READING } from '../../vocabulary/metering.ts';
import { productIn } from '../../vocabulary/products.ts';
import { type Bill, foldedOf } from './bill.ts';
import { heightOf } from './sheet.ts';

export type Title = keyof typeof TITLES | 'history';

/** The largest words in the top half of the first page that name a kind of document and little else. */
export function titleOf({ rows }: Bill): Title | undefined {
  const top = rows.filter(({ page, top }) => page === rows[0]?.page && top < page.height / 2);
  const titles = top.flatMap((row) =>
    row.cells.flatMap((cell): { title: Title; size: number }[] => {
      const text = foldedOf(cell).replace(/( (no|nr|n|#))? \S*\d.*/, '');
      const count = text.split(' ').length;
      const named = (Object.keys(TITLES) as (keyof typeof TITLES)[])
        .map((title) => ({ title, term: TITLES[title].ending(text) ?? '' }))
        .sort((a, b) => b.term.length - a.term.length)[0];
      const isBare = named?.term === text;
      // "Your electricity bill" is a title, but "Original tax invoice" is a label and "Energy statement" a bill.
      const isTitle =
        named?.term &&
        (isBare || (count <= 4 && ['invoice', 'credit'].includes(named.title) && !LABELS.corrects[0]?.ending(text)));
      const title = isTitle ? named.title : count <= 4 && HISTORY.in(text) && row.index < 3 ? 'history' : undefined;
      // Of two that are as large, the invoice is the safer guess: the other may be the label of a reference.
      return title
        ? [{ title, size: heightOf(cell) * (title === 'invoice' ? 1.05 : title === 'credit' ? 1.1 : 1) }]
        : [];
    }),
  );
  return titles.sort((a, b) => b.size - a.size)[0]?.title;
}

const ENERGY = UNITS.filter(({ unit }) => ENERGY_UNITS.includes(unit));
const BULK_UNITS = ['L', 'kL', 'gal', 'm3', 'ft3', 'CCF', 'Mcf', 't'];
const SMALLEST_BULK = 20;

/** Two letters alone may be anything, so they need a figure. */
export const namesEnergyUnit = ({ folded, values }: Bill): boolean =>
  ENERGY.some(({ unit, terms }) => (unit.length > 2 ? terms.in(folded) : values.some((token) => token.unit === unit)));
export const namesProduct = ({ rows }: Bill): boolean => rows.some(({ folded }) => productIn(folded));

/** A price by the litre or the gallon. */
const fillsOn = ({ rows }: Bill): boolean =>
  rows.some(({ cells }) => cells.some(({ text }) => /(\/ ?|\bper )(l|lt|ltr|litre|liter|gal|gallon)\b/i.test(text)));

/** Errs toward yes: a wrong yes asks a person, and a wrong no loses consumption. */
export function mayHoldConsumption(bill: Bill): boolean {
  const { folded, values } = bill;
  if (namesEnergyUnit(bill) || FUEL.in(folded) || PRODUCTS.some(([, terms]) => terms.in(folded)) || namesProduct(bill))
    return true;
  if (SUPPLIES.some(([, terms]) => terms.in(folded))) return true;
  if (WATER.in(folded)) return false;
  const isBulk = values.some(
    ({ unit, text }) => unit && BULK_UNITS.includes(unit) && Number(text.replace(/\D/g, '')) >= SMALLEST_BULK,
  );
  return isBulk || fillsOn(bill) || (READING.in(folded) && LABELS.meter.some((terms) => terms.in(folded)));
}

/** Text in an unknown language, or garbled by its font or its scanner, proves nothing by what it lacks. */
export const isUnderstood = (bill: Bill): boolean =>
  isKnownLanguage(bill.folded) && (!bill.scanned || titleOf(bill) !== undefined);
