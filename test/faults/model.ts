// A small model of the rules, written from docs/rules.md and sharing no code with the product.
// It knows one invoice a slot, so that what a person decided can be told from what the rules did.

const DAY = 86_400_000;
export const dayAt = (offset) => new Date(Date.UTC(2026, 7, 1) + offset * DAY).toISOString().slice(0, 10);

export class Model {
  /** By invoice number: {meter, first, last, quantity, revision, credited}. */
  invoices = new Map();
  estimates = [];
  /** By meter and day. */
  meterData = new Map();
  deliveries = [];
  /** The latest comes first, and holds from its day on. */
  factors = [{ from: 0, rate: 0.5 }];

  /** The higher revision counts, whenever it arrived. */
  bill(number, invoice) {
    const known = this.invoices.get(number);
    if (known && known.revision >= invoice.revision) return;
    this.invoices.set(number, { ...invoice, credited: known?.credited ?? 0 });
  }

  /** One source a day: an actual bill, then meter data, then an estimate. */
  on(meter, day) {
    const covers = (each) => each.meter === meter && each.first <= day && day <= each.last;
    const daily = ({ quantity, credited = 0, first, last }) => (quantity - credited) / (last - first + 1);
    const bill = [...this.invoices.values()].find((each) => covers(each) && each.credited < each.quantity);
    const estimate = this.estimates.find(covers);
    return bill ? daily(bill) : (this.meterData.get(`${meter} ${day}`) ?? (estimate && daily(estimate)));
  }

  month(period, meters) {
    const days = Array.from({ length: 92 }, (_, day) => day).filter((day) => dayAt(day).startsWith(period));
    const totals = { scope2: 0, litres: 0 };
    for (const meter of meters) {
      for (const day of days) {
        const used = this.on(meter, day);
        if (used === undefined) continue;
        totals[meter] = (totals[meter] ?? 0) + used;
        totals.scope2 += used * this.factors.find(({ from }) => from <= day).rate;
      }
    }
    for (const { day, litres } of this.deliveries) if (days.includes(day)) totals.litres += litres;
    return totals;
  }
}
