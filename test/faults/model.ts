// A small model of the rules that shares no code with the product. It works day by day, in floating point.
// It knows one invoice a slot, so that what a person decided can be told from what the rules did.

const DAY = 86_400_000;
const DAYS = Array.from({ length: 92 }, (_, day) => new Date(Date.UTC(2026, 7, 1) + day * DAY).toISOString());
export const dayAt = (offset) => DAYS[offset].slice(0, 10);

export class Model {
  /** By invoice number: {meter, first, last, quantity, revision, credited}. */
  invoices = new Map();
  estimates = [];
  /** By meter and day. */
  meterData = new Map();
  deliveries = [];
  /** From its day on, the newer factor holds. */
  factor = { from: DAYS.length };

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
    const estimate = this.estimates.find((each) => covers(each) && !each.withdrawn);
    return bill ? daily(bill) : (this.meterData.get(`${meter} ${day}`) ?? (estimate && daily(estimate)));
  }

  /** Both figures are null for a month with nothing in it. */
  month(period, meter) {
    const parts = [];
    for (const [day, date] of DAYS.entries()) {
      if (!date.startsWith(period)) continue;
      const used = this.on(meter, day);
      if (used !== undefined) parts.push([used, day < this.factor.from ? 0.5 : this.factor.rate]);
      for (const each of this.deliveries)
        if (each.meter === meter && each.first === day && !each.withdrawn) parts.push([each.quantity, 2.7]);
    }
    const total = (of) => (parts.length > 0 ? parts.reduce((sum, part) => sum + of(part), 0) : null);
    return { quantity: total(([used]) => used), kgCo2e: total(([used, rate]) => used * rate) };
  }
}
