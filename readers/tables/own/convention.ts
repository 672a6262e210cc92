/** Which of two conventions a file follows, judged by the values that only one of them can read. */
export class Convention<Style extends string, Value> {
  readonly #styles: readonly [Style, Style];
  readonly #parse: (text: string, style: Style) => Value | null;
  readonly #readings = new Map<string, [Value | null, Value | null]>();
  /** The first value that showed each style. */
  readonly shown = new Map<Style, string>();
  /** The first value that the two read differently. */
  doubtful: string | undefined;

  constructor(styles: readonly [Style, Style], parse: (text: string, style: Style) => Value | null) {
    this.#styles = styles;
    this.#parse = parse;
  }

  readings(text: string): [Value | null, Value | null] {
    let readings = this.#readings.get(text);
    if (!readings) {
      readings = [this.#parse(text, this.#styles[0]), this.#parse(text, this.#styles[1])];
      if (this.#readings.size >= 20_000) this.#readings.clear();
      this.#readings.set(text, readings);
    }
    return readings;
  }

  learn(text: string): void {
    if (!text) return;
    const [first, second] = this.readings(text);
    if (first === second) return;
    if (first !== null && second !== null) {
      this.doubtful ??= text;
      return;
    }
    const style = this.#styles[first === null ? 1 : 0];
    if (!this.shown.has(style)) this.shown.set(style, text);
  }

  /** The one style that the file shows. */
  get style(): Style | undefined {
    return this.shown.size === 1 ? [...this.shown.keys()][0] : undefined;
  }

  /** Whether no value so far is in doubt. One in the other style would still change that. */
  get settled(): boolean {
    return this.doubtful === undefined || this.shown.size === 1;
  }

  /** The value, null if there is none, or undefined if the file leaves it open. */
  read(text: string): Value | null | undefined {
    const [first, second] = this.readings(text);
    if (first === null || second === null || first === second) return first ?? second;
    return this.style && (this.style === this.#styles[0] ? first : second);
  }
}
