// What four sites really used in six months, and the files in which it is reported. Nothing here knows a counting rule.
import { seeded } from '../random.ts';
import { DELIVERED, METERED } from './behaviours.ts';
import { CLERKS } from './clerks.ts';

const dayAt = (month, date) => new Date(Date.UTC(2026, 2 + month, date)).toISOString().slice(0, 10);
const MONTHS = [0, 1, 2, 3, 4, 5];
export const PERIODS = [...MONTHS, 6].map((month) => dayAt(month, 1).slice(0, 7));

export class World {
  /** By period and meter. */
  used = new Map();
  /** The names of what suppliers and people did, to explain a failure. */
  happened = [];
  #numbers = 0;
  #slips = new Set();

  /** One in four has only tidy suppliers. */
  constructor(seed) {
    Object.assign(this, { seed, random: seeded(`world ${seed}`), tidy: seed % 4 === 0 });
    const meter = (name, activity, unit, supplier) => ({
      meter: `${name}${seed}`,
      activity,
      unit,
      supplier,
      account: `AC-${seed}-${name}`,
      size: this.between(2, 40) * 100,
    });
    this.meters = [meter('WH', 'electricity', 'kWh', 'Acme Power'), meter('HQ', 'electricity', 'kWh', 'Acme Power')];
    this.tanks = [meter('TANK', 'diesel', 'L', 'Roadside Fuels'), meter('YARD', 'diesel', 'L', 'Roadside Fuels')];
    const files = [...this.meters.flatMap((each) => this.#bills(each)), ...this.#deliveries(this.tanks[0])];
    this.files = this.shuffled(files.flatMap((file) => this.#handled(file)));
  }

  get scope() {
    return [...this.meters, ...this.tanks].map(({ meter, activity }) => ({ meter, activity }));
  }

  between(least, most) {
    return least + this.random.below(most - least + 1);
  }

  shuffled(values) {
    const keyed = values.map((value) => [this.random.below(1e9), value]);
    return keyed.sort((a, b) => a[0] - b[0]).map(([, value]) => value);
  }

  number(prefix = 'INV') {
    return `${prefix}-${String(this.seed * 1000 + ++this.#numbers).padStart(9, '0')}`;
  }

  /** True the first time that it is asked. */
  once(slip) {
    return !this.#slips.has(slip) && Boolean(this.#slips.add(slip));
  }

  #use({ meter, start, end, quantity }) {
    const days = (Date.parse(end) - Date.parse(start)) / 86_400_000 + 1;
    for (let day = 0; day < days; day += 1) {
      const key = `${new Date(Date.parse(start) + day * 86_400_000).toISOString().slice(0, 7)} ${meter}`;
      this.used.set(key, (this.used.get(key) ?? 0) + quantity / days);
    }
  }

  /** Lets one behaviour report each run of the facts. It takes as many as it has parameters after the world. */
  #reported(facts, { tidy, untidy }) {
    const files = [];
    for (const left = [...facts]; left.length > 0; ) {
      const behaviours = Object.entries(this.tidy || this.random.below(5) > 1 ? tidy : untidy);
      const [name, report] = this.random.pick(behaviours.filter(([, each]) => each.length - 1 <= left.length));
      const own = left.splice(0, report.length - 1);
      this.happened.push(`${own[0].meter} ${own[0].start}: ${name}`);
      files.push(...report(this, ...own));
    }
    for (const fact of facts) this.#use(fact);
    return files;
  }

  #bills({ size, activity: _, ...meter }) {
    const first = this.random.pick([1, 1, 12]);
    const bills = MONTHS.map((month) => ({
      ...meter,
      start: dayAt(month, first),
      end: dayAt(month + 1, first - 1),
      quantity: size + this.between(0, size / 2),
      invoice: this.number(),
    }));
    return this.#reported(bills, METERED);
  }

  #deliveries({ size, activity: _, ...tank }) {
    const days = MONTHS.flatMap((month) => [0, 9, 18].map((from) => dayAt(month, from + this.between(2, 6))));
    const deliveries = days
      .filter(() => this.random.below(3) > 0)
      .map((day, index) => ({
        ...tank,
        start: day,
        end: day,
        quantity: size + 7 * index + 150 * this.random.below(4),
        invoice: this.number('D'),
      }));
    return this.#reported(deliveries, DELIVERED);
  }

  /** Whoever passes a file on may spell it their own way, or send it again. */
  #handled(file) {
    const names = Object.keys(CLERKS);
    const spelled = () => {
      const clerks = names.filter(() => this.random.below(7) === 0);
      return file.map((row) => {
        const written = { ...row };
        for (const name of clerks) Object.assign(written, CLERKS[name](written));
        return written;
      });
    };
    const numbered = file.every(({ invoice }) => /\d/.test(invoice ?? ''));
    return this.random.below(6) === 0 && (numbered || !this.tidy) ? [spelled(), spelled()] : [spelled()];
  }
}
