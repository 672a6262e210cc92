// Screens ask for the same months again and again. What is made from a month is kept in memory while its inputs stand.
import type { Period } from '../domain/shared/days.ts';

const MOST_PERIODS = 600;
const MOST_NAMES = 200;

/** Small things, by month and name. Callers share them, so they must not change them. */
export class KeptByMonth {
  readonly #months = new Map<Period, { inputs: readonly unknown[]; made: Map<string, unknown> }>();

  async get<T>(period: Period, inputs: readonly unknown[], name: string, make: () => Promise<T>): Promise<T> {
    let month = this.#months.get(period);
    if (!month || !areSame(month.inputs, inputs) || month.made.size > MOST_NAMES) {
      if (this.#months.size > MOST_PERIODS) this.#months.clear();
      month = { inputs, made: new Map() };
      this.#months.set(period, month);
    }
    if (!month.made.has(name)) month.made.set(name, await make());
    return month.made.get(name) as T;
  }
}

const areSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((input, index) => input === b[index]);

const MOST_METERS = 30_000;

/** Whole lists of a month's meters. They are large, so only the last few that were used are kept. */
export class KeptMeters<T extends { meters: readonly unknown[] }> {
  #kept: { inputs: readonly unknown[]; value: T }[] = [];

  async get(inputs: readonly unknown[], make: () => Promise<T>): Promise<T> {
    const used = this.#kept.find((each) => areSame(each.inputs, inputs)) ?? { inputs, value: await make() };
    let meters = 0;
    // The first input names the month or the snapshot, of which only the present state is of use.
    this.#kept = [used, ...this.#kept.filter((other) => other.inputs[0] !== inputs[0])].filter(({ value }, index) => {
      meters += Math.max(value.meters.length, 100);
      return index === 0 || meters <= MOST_METERS;
    });
    return used.value;
  }
}
