// Plays one random history on the product and on the model. The seed replays it.
import { expect } from 'vitest';
import { minus, sum } from '../../domain/decimal.ts';
import { nem12 } from '../rules/support.ts';
import { dayAt, Model } from './model.ts';
import { seeded } from './random.ts';

const METERS = ['WH', 'HQ'];
const PERIODS = ['2026-08', '2026-09', '2026-10'];

export const SCOPE = [...METERS.map((meter) => ({ meter })), { meter: 'TANK', activity: 'diesel' }];

class History {
  model = new Model();
  sent = [];
  approved = new Map();
  count = 0;

  constructor(book, seed) {
    Object.assign(this, { book, random: seeded(seed) });
    // Bills keep to one grid of days and estimates to another, so that they cut across each other and across months.
    const grid = () => [0, ...[1, 2, 3].map((part) => part * 23 + this.random.below(15) - 7), 92];
    [this.billDays, this.estimateDays] = [grid(), grid()];
  }

  slot(days) {
    const index = this.random.below(4);
    return { meter: this.random.pick(METERS), first: days[index], last: days[index + 1] - 1 };
  }

  row({ meter, first, last, quantity }, more) {
    const written = this.random.below(3) === 0 ? { quantity: quantity / 1000, unit: 'MWh' } : { quantity, unit: 'kWh' };
    return { meter, start: dayAt(first), end: dayAt(last), line: 1, ...written, ...more };
  }

  async send(row) {
    this.sent.push(row);
    await this.book.import({ ...row, note: this.count++ });
  }

  /** Above all credits, and never the same twice. */
  quantity() {
    return 1000 + this.random.below(90) * 100 + this.count;
  }

  standing() {
    return this.random.pick([...this.model.invoices].filter(([, { credited, quantity }]) => credited < quantity)) ?? [];
  }

  steps = {
    bill: async () => {
      const invoice = { ...this.slot(this.billDays), quantity: this.quantity(), revision: 1 + this.random.below(9) };
      const number = `${invoice.meter}-${invoice.first}`;
      const known = this.model.invoices.get(number);
      if (
        known?.credited > 500 ||
        known?.revision === 99 ||
        this.sent.some((row) => row.invoice === number && row.revision === invoice.revision)
      )
        return;
      this.model.bill(number, invoice);
      await this.send(this.row(invoice, { invoice: number, revision: invoice.revision }));
    },
    estimate: async () => {
      const estimate = { ...this.slot(this.estimateDays), quantity: this.quantity() };
      if (this.model.estimates.some(({ meter, first }) => meter === estimate.meter && first === estimate.first)) return;
      this.model.estimates.push(estimate);
      await this.send(this.row(estimate, { quality: 'estimated' }));
    },
    meterData: async () => {
      const days = [0, 1, 2].map(() => this.random.below(92));
      for (const day of days) this.model.meterData.set(`WH ${day}`, 48 * (1 + (day % 5)));
      await this.book.upload(nem12(...days.map((day) => [dayAt(day).slice(5), 1 + (day % 5)])));
    },
    copy: () => this.sent.length > 0 && this.send(this.random.pick(this.sent)),
    credit: async () => {
      const [number, invoice] = this.standing();
      if (!invoice) return;
      const quantity = this.random.below(4) === 0 ? invoice.quantity - invoice.credited : 1 + this.random.below(20);
      invoice.credited += quantity;
      await this.send(
        this.row(
          { ...invoice, first: 91, last: 91, quantity: -quantity },
          { invoice: `CN-${this.count}`, corrects: number },
        ),
      );
    },
    conflict: async () => {
      const [number, invoice] = this.standing();
      if (!invoice || invoice.revision === 99) return;
      const rival = { ...invoice, quantity: this.quantity(), revision: 99 };
      const choice = this.random.pick(['keep-current', 'use-new']);
      await this.send(this.row(rival, { invoice: number, revision: invoice.revision }));
      await this.check(1);
      await this.book.decide(choice);
      // No later revision is sent for it, and the loser stays out however often it is copied.
      this.model.invoices.set(number, {
        ...(choice === 'use-new' ? rival : invoice),
        revision: 99,
        credited: invoice.credited,
      });
    },
    delivery: async () => {
      const delivery = { day: this.random.below(92), litres: 100 * (1 + this.random.below(2)) };
      const row = { meter: 'TANK', start: dayAt(delivery.day), quantity: delivery.litres, unit: 'L', line: 1 };
      this.model.deliveries.push(delivery);
      await this.send({ ...row, invoice: `D-${this.count}` });
    },
    duplicate: async () => {
      const [, invoice] = this.standing();
      if (!invoice || invoice.credited > 0) return;
      await this.book.import(this.row(invoice, { invoice: `AGAIN-${this.count++}` }));
      await this.check(1);
      const item = await this.book.decide('keep-both');
      await this.book.ask('undo', { item, reason: 'The same bill after all' });
      await this.book.decide('duplicate');
    },
    factor: async () => {
      const factor = { from: this.random.below(92), rate: (1 + this.random.below(99)) / 100 };
      this.model.factors = [factor, this.model.factors.at(-1)];
      await this.book.factors({
        id: 'newer',
        version: this.count++,
        from: dayAt(factor.from),
        kgCo2e: String(factor.rate),
      });
    },
    approval: async () => {
      const period = this.random.pick(PERIODS);
      const version = await this.book.close(period);
      this.approved.set(`${period} ${version}`, await this.book.report(period, version));
    },
  };

  async check(openItems = 0) {
    const { book } = this;
    expect(await book.items()).toHaveLength(openItems);
    const latest = new Map();
    for (const period of PERIODS) {
      const [report, expected] = [await book.report(period), this.model.month(period, METERS)];
      const quantityOf = (name) => report.meters.find(({ meter }) => meter === name).quantity;
      for (const meter of METERS) {
        if (expected[meter] === undefined) expect(quantityOf(meter)).toBeNull();
        else expect(Number(quantityOf(meter) ?? Number.NaN)).toBeCloseTo(expected[meter], 5);
      }
      expect(Number(report.emissions.scope2Location)).toBeCloseTo(expected.scope2, 5);
      expect(Number(report.emissions.scope1)).toBeCloseTo(expected.litres * 2.7, 5);
      latest.set(period, report);
    }
    for (const version of this.approved.values()) {
      expect(await book.report(version.period, version.version)).toEqual(version);
      const changes = await book.changes(version.period, version.version);
      for (const field of ['kgCo2e', 'quantity']) {
        const total = (rows) => sum(rows.map((row) => row[field] ?? '0'));
        expect(total(changes)).toBe(minus(total(latest.get(version.period).meters), total(version.meters)));
      }
    }
    const derived = () =>
      book.read(async (tx) => [
        await tx('meter_months').orderBy(['meter', 'period']),
        await tx('items').orderBy(['owner', 'id']),
      ]);
    const before = await derived();
    await book.context.db.write(async (tx) => [await tx('meter_months').delete(), await tx('items').delete()]);
    await book.ask('rebuild', {});
    expect(await derived()).toEqual(before);
  }
}

export async function playHistory(book, seed, length) {
  const history = new History(book, seed);
  await book.allocateByDays();
  const names = [...Object.keys(history.steps), 'bill', 'bill', 'estimate'];
  const played = [];
  for (let step = 0; step < length; step += 1) {
    played.push(history.random.pick(names));
    try {
      await history.steps[played.at(-1)]();
      await history.check();
    } catch (error) {
      error.message = `Seed ${seed}, after ${played.join(', ')}: ${error.message}`;
      throw error;
    }
  }
}
