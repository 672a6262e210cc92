// One random history of three meters. Each step changes the model, and says what the product is to be sent.
import { dayAt, Model } from './model.ts';
import { seeded } from './random.ts';

/** A decided invoice gets no later revision. */
const DECIDED = 99;

export class History {
  model = new Model();
  played = [];
  #sent = [];
  #duplicated = new Set();
  #count = 0;

  constructor(seed) {
    Object.assign(this, { seed, random: seeded(seed), region: `AU-SA-H${seed}` });
    [this.tank, ...this.meters] = ['TANK', 'WH', 'HQ'].map((name) => `${name}${seed}`);
    // Bills keep to one grid of days and estimates to another, so that they cut across each other and across months.
    const grid = () => [0, ...[1, 2, 3].map((part) => part * 23 + this.random.below(15) - 7), 92];
    [this.billDays, this.estimateDays] = [grid(), grid()];
  }

  get scope() {
    const { region } = this;
    return [...this.meters.map((meter) => ({ meter, region })), { meter: this.tank, region, activity: 'diesel' }];
  }

  #slot(days) {
    const index = this.random.below(4);
    return { meter: this.random.pick(this.meters), first: days[index], last: days[index + 1] - 1 };
  }

  #row({ meter, first, last, quantity }, more) {
    const written = this.random.below(3) === 0 ? { quantity: quantity / 1000, unit: 'MWh' } : { quantity, unit: 'kWh' };
    return this.#send({ meter, start: dayAt(first), end: dayAt(last), line: 1, ...written, ...more });
  }

  #send(row) {
    this.#sent.push(row);
    return { row };
  }

  /** Above all credits, and never the same twice. */
  #quantity() {
    return 1000 + this.random.below(90) * 100 + this.#count;
  }

  #standing() {
    return this.random.pick([...this.model.invoices].filter(([, { credited, quantity }]) => credited < quantity)) ?? [];
  }

  /** Each returns a `row`, `meterData` or a `correction`, or nothing if it cannot be taken now. */
  #steps = {
    bill: () => {
      const invoice = {
        ...this.#slot(this.billDays),
        quantity: this.#quantity(),
        revision: this.random.pick([1, 1, 1, 2, 3, 5, 8]),
      };
      const number = `${invoice.meter}N${invoice.first}`;
      const known = this.model.invoices.get(number);
      const used = this.#sent.some((row) => row.invoice === number && row.revision === invoice.revision);
      if (used || known?.credited > 0 || known?.revision === DECIDED) return;
      this.model.bill(number, invoice);
      return this.#row(invoice, { invoice: number, revision: invoice.revision });
    },
    estimate: () => {
      const estimate = { ...this.#slot(this.estimateDays), quantity: this.#quantity() };
      if (this.model.estimates.some(({ meter, first }) => meter === estimate.meter && first === estimate.first)) return;
      this.model.estimates.push(estimate);
      return this.#row(estimate, { quality: 'estimated' });
    },
    meterData: () => {
      const [meter] = this.meters;
      const days = [0, 1, 2].map(() => this.random.below(92));
      for (const day of days) this.model.meterData.set(`${meter} ${day}`, 48 * (1 + (day % 5)));
      const lines = days.map((day) => `300,${dayAt(day).replaceAll('-', '')},${Array(48).fill(1 + (day % 5))},A,,,,`);
      return { meterData: [`200,${meter},E1,1,E1,N1,1,kWh,30,`, ...lines] };
    },
    copy: () => this.#sent.length > 0 && { row: this.random.pick(this.#sent) },
    credit: () => {
      const [number, invoice] = this.#standing();
      // Which issue a credit is for is a question, which the simulation from the truth covers.
      if (invoice?.revision !== 1) return;
      // So is whether a duplicate counts once its twin is cancelled.
      const cancels = this.random.below(4) === 0 && !this.#duplicated.has(number);
      const quantity = cancels ? invoice.quantity - invoice.credited : 1 + this.random.below(20);
      invoice.credited += quantity;
      const credit = { ...invoice, first: 91, last: 91, quantity: -quantity };
      return this.#row(credit, { invoice: `CN${this.seed}N${this.#count}`, corrects: number });
    },
    conflict: () => {
      const [number, invoice] = this.#standing();
      if (!invoice || invoice.revision === DECIDED || invoice.credited > 0) return;
      const rival = { ...invoice, quantity: this.#quantity() };
      const choice = this.random.pick(['keep-current', 'use-new']);
      const answered = () =>
        this.model.invoices.set(number, { ...(choice === 'use-new' ? rival : invoice), revision: DECIDED });
      return { ...this.#row(rival, { invoice: number, revision: invoice.revision }), choice, answered };
    },
    delivery: () => {
      const invoice = `D${this.seed}N${this.#count}`;
      const [first, quantity] = [this.random.below(92), 100 * (1 + this.random.below(2))];
      this.model.deliveries.push({ meter: this.tank, first, quantity, invoice });
      return this.#send({ meter: this.tank, start: dayAt(first), quantity, unit: 'L', line: 1, invoice });
    },
    duplicate: () => {
      const [number, invoice] = this.#standing();
      if (!invoice || invoice.credited > 0) return;
      this.#duplicated.add(number);
      const { row } = this.#row(invoice, { invoice: `AGAIN${this.seed}N${this.#count}` });
      return { row, mistake: this.random.pick(['keep-both', undefined]), choice: 'duplicate' };
    },
    correction: () => {
      const fact = this.random.pick(
        [...this.model.estimates, ...this.model.deliveries].filter((each) => !each.withdrawn),
      );
      if (!fact) return;
      const change = this.random.below(3) === 0 ? { withdrawn: true } : { quantity: this.#quantity() };
      Object.assign(fact, change);
      return { correction: { meter: fact.meter, start: dayAt(fact.first), invoice: fact.invoice, ...change } };
    },
  };

  step() {
    const names = [...Object.keys(this.#steps), 'bill', 'bill', 'estimate'];
    for (this.#count += 1; ; ) {
      const name = this.random.pick(names);
      const step = this.#steps[name]();
      if (!step) continue;
      this.played.push(name);
      return step;
    }
  }

  changeFactor() {
    this.played.push('factor');
    const [from, rate] = [this.random.below(92), (1 + this.random.below(99)) / 100];
    this.model.factor = { from, rate };
    return {
      id: `newer-${this.seed}`,
      version: ++this.#count,
      region: this.region,
      from: dayAt(from),
      kgCo2e: String(rate),
    };
  }
}
