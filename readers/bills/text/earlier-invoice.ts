import { type EarlierInvoice, relationTo } from '../../vocabulary/earlier-invoice.ts';
import { textAt } from './anchors.ts';
import { type Bill, followsLabel, headingOf, labelOf } from './bill.ts';
import type { Token } from './tokens.ts';

/** What the page says of the earlier invoice whose number this is. */
export function earlierInvoiceOf(bill: Bill, number: Token | undefined): EarlierInvoice | undefined {
  if (!number) return undefined;
  const invoice = textAt(number);
  const label = (followsLabel(number) && labelOf(number)) || headingOf(number).text;
  const cells = bill.rows.flatMap((row) => row.cells).filter((cell) => cell !== number.cell);
  const own = number.cell.text === invoice ? `${label} ${invoice}` : number.cell.text;
  return { invoice, relation: relationTo(invoice, [own, ...cells.map(({ text }) => text)]) };
}
