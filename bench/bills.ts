// Made-up electricity bills of one layout, as many as are wanted, with the template that reads them.

import { typeset } from '../cli/demo/typeset.ts';
import { type Template, templateSchema } from '../domain/bills/template.ts';
import { addMonths, lengthOf, spanOf } from '../domain/shared/days.ts';
import { dayName } from '../domain/shared/wording.ts';

export const BILL_TEMPLATE: Template = templateSchema.parse({
  id: 'sample-power',
  supplier: 'Sample Power Ltd',
  recognise: ['Sample Power Ltd', 'Invoice number'],
  holds: 'metered',
  dateOrder: 'day-first',
  decimalMark: '.',
  endDate: 'covered',
  fields: { invoice: { label: 'Invoice number' }, account: { label: 'Account number' } },
  checks: ['readings', 'charges', 'days'],
  totals: ['Subtotal', 'Total including GST'],
});

export interface SampleBill {
  meter: string;
  invoice: string;
  period: string;
  quantityKwh: number;
  /** What the page says, for changing before it is typeset. */
  text: string;
}

const money = (cents: number): string => (cents / 100).toLocaleString('en', { minimumFractionDigits: 2 }).padStart(10);
const whole = (count: number): string => count.toLocaleString('en').padStart(8);

/** Each meter has twelve bills, one for each month of 2026. */
function sampleBill(n: number): SampleBill {
  const [meter, invoice] = [`SP${100_000 + Math.floor(n / 12)}`, `B-${500_000 + n}`];
  const period = addMonths('2026-01', n % 12);
  const span = spanOf(period);
  const [days, peak, night, opening] = [lengthOf(span), 2000 + ((n * 37) % 900), 700 + ((n * 53) % 400), 40_000 + n];
  const cents = [peak * 31, night * 18, (peak + night) * 2, days * 120] as const;
  const subtotal = cents.reduce((sum, each) => sum + each, 0);
  const tax = Math.round(subtotal / 10);
  const text = `
^Sample Power Ltd                                                  ^Tax invoice

1 Generator Way, Sampleton                                         Invoice number     ${invoice}
www.samplepower.example                                            Account number     ${700_000 + Math.floor(n / 12)}
                                                                   Issue date         ${dayName(`${addMonths(period, 1)}-05`)}

Billing period ${dayName(span.start)} to ${dayName(span.end)} (${days} days)
Meter number ${meter}

Register        Read type       Previous read      Current read      Usage (kWh)
Peak            Actual               ${whole(opening)}          ${whole(opening + peak)}         ${whole(peak)}
Off-peak        Actual               ${whole(opening - 9000)}          ${whole(opening - 9000 + night)}         ${whole(night)}

Electricity charges                    Quantity          Rate                Amount
Peak                               ${whole(peak)} kWh          $0.3100         ${money(cents[0])}
Off-peak                           ${whole(night)} kWh          $0.1800         ${money(cents[1])}
Environmental levy                 ${whole(peak + night)} kWh          $0.0200         ${money(cents[2])}
Supply charge                           ${days} days          $1.2000         ${money(cents[3])}
Subtotal                                                                 ${money(subtotal)}
GST 10%                                                                  ${money(tax)}
Total including GST                                                      ${money(subtotal + tax)}

Average daily usage ${Math.round((peak + night) / days)} kWh. Same time last year ${peak + 650} kWh.
=====
How to pay
Pay by direct debit, by card on our website, or by bank transfer, quoting your account number.
If you have trouble paying, call us and we will agree a plan with you.
A made-up bill from a made-up supplier.`;
  return { meter, invoice, period, quantityKwh: peak + night, text };
}

export async function nthBill(n: number): Promise<SampleBill & { bytes: Buffer }> {
  const bill = sampleBill(n);
  return { ...bill, bytes: await typeset(bill.text) };
}
