import { remembering } from '../../../domain/shared/collections.ts';

/** Which of two conventions a file follows, judged by the values that only one of them can read. */
export class Convention<Style extends string, Value> {
  readonly #styles: readonly [Style, Style];
  /** What a text means in each style. */
  readonly readings: (text: string) => [Value | null, Value | null];
  /** The first value that showed each style. */
  readonly shown = new Map<Style, string>();
  /** The first value that the two read differently. */
  doubtful: string | undefined;

  /** Plain numbers seldom recur, and are quicker to parse again than to remember. */
  constructor(
    styles: readonly [Style, Style],
    parse: (text: string, style: Style) => Value | null,
    { remembers = true } = {},
  ) {
    this.#styles = styles;
    const readings: typeof this.readings = (text) => [parse(text, styles[0]), parse(text, styles[1])];
    this.readings = remembers ? remembering(readings) : readings;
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
    return this.shown.size === 1 ? this.shown.keys().next().value : undefined;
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
