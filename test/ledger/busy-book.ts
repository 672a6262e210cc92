import { Book } from '../support/book.ts';
import { AUG, agree, bill, billFor, closeYear, days, estimate, nem12, SEP } from './accounting.ts';

export const FORMULA_SITE = '=HYPERLINK("x")<b>';

/** An approved quarter, whose September has a second version and every kind of line. */
export async function busyBook() {
  const meter = (name, more) => ({ meter: name, from: '2026-08-01', ...more });
  const book = await Book.open(
    meter('WH'),
    meter('LATE', { region: 'AU-VIC' }),
    meter('UK', { region: 'GB', site: FORMULA_SITE }),
    meter('GAS', { activity: 'natural-gas' }),
    meter('TANK', { activity: 'diesel' }),
    meter('WELD', { activity: 'acetylene' }),
    meter('SILENT'),
  );
  await agree(book, 'allocation', 'interval-shape');
  await agree(book, 'allocation', 'end-month', 'LATE');
  await book.upload(nem12(['08-30', 1], ['08-31', 1], ['09-01', 3], ['09-02', 5], ['09-02', 2, { channel: 'B1' }]));
  await book.import(
    bill('A', 1000, days('08-30', '09-02')),
    estimate(2900, days('09-02', '09-30')),
    billFor('LATE', SEP, '7.5', { ...days('08-15', '09-14'), unit: 'MWh' }),
    billFor('UK', SEP, 4321),
    billFor('GAS', SEP, '1234.5', { ...days('08-20', '09-30'), unit: 'MJ' }),
    { meter: 'TANK', start: '2026-09-14', quantity: 2, unit: 'm3' },
    { meter: 'WELD', start: '2026-09-14', quantity: '7', unit: 'm3' },
  );
  for (const month of [AUG, SEP]) await book.close(month);
  await book.import(bill('B', 777, days('09-03', '09-12')));
  const { sha256: document } = await book.context.originals.put(Buffer.from('Surrender statement'));
  await book.ask('claim-certificates', {
    meter: 'LATE',
    market: 'AU',
    vintage: 2026,
    from: SEP,
    to: SEP,
    first: 'L1',
    last: 'L2',
    evidence: 'No. 8',
    document,
  });
  await book.close(SEP);
  await closeYear(book, 'FY2026-Q3');
  return book;
}
