import { type Payable, payableSchema } from '../../../domain/audit/payables.ts';
import { Faults } from '../../reader.ts';
import { checked } from './cells.ts';
import { Columns, type Shape } from './columns.ts';
import { type Table, TOTAL_LABEL } from './table.ts';

export const PAYABLES: Shape<'supplier' | 'invoice' | 'date' | 'amount' | 'currency'> = {
  title: 'payables',
  required: ['supplier', 'invoice'],
  optional: ['date', 'amount', 'currency'],
  dates: ['date'],
  numbers: ['amount'],
  synonyms: {
    supplier: ['supplier name', 'vendor', 'vendor name', 'creditor', 'payee', 'contact name'],
    invoice: ['invoice number', 'invoice no', 'supplier invoice number', 'bill number', 'bill no'],
    date: ['invoice date'],
    amount: ['invoice amount'],
  },
};

export function readPayables(table: Table): Payable[] {
  const columns = new Columns(PAYABLES, table);
  const faults = new Faults();
  const payables = columns.map(faults, (row) => {
    const [supplier, invoice] = [columns.text(row, 'supplier'), columns.identifier(row, 'invoice')];
    // A supplier's name may begin with "Total", so only a row with nothing else to it is a sum.
    if (!invoice && (supplier ?? '').replace(TOTAL_LABEL, '').replace(':', '').trim() === '') return [];
    return checked(payableSchema, {
      supplier: columns.required('supplier', supplier),
      invoice,
      date: columns.day(row, 'date'),
      amount: columns.number(row, 'amount'),
      currency: columns.text(row, 'currency'),
      row: row.number,
    });
  });
  faults.throwIfAny();
  return payables.flat();
}
