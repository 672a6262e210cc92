import { type Command, InvalidArgumentError } from 'commander';
import { DataFolder } from '../runtime/data-folder.ts';
import { Api } from './api.ts';
import { printResult } from './output.ts';

export interface Invocation<Options> {
  api: Api;
  folder: DataFolder;
  options: Options;
  json: boolean;
  /** Prints the value as JSON, or the lines for people. */
  print<T>(value: T, show: (value: T) => Lines): void;
}

export type Lines = (string | false | null | undefined | Lines)[];

export const examples = (lines: readonly string[]): string =>
  `\nExamples:\n${lines.map((line) => `  closebook ${line}`).join('\n')}`;

/** A command with its description and examples. `usage` is its name and arguments. */
export const define = (parent: Command, usage: string, description: string, shown: readonly string[]): Command =>
  parent.command(usage).description(description).addHelpText('after', examples(shown));

/** Commander passes the arguments, then the options, then the command. */
export function action<Options = object, Args extends unknown[] = []>(
  run: (invocation: Invocation<Options>, ...args: Args) => Promise<void>,
): (...given: unknown[]) => Promise<void> {
  return (...given) => {
    const options = (given.at(-1) as Command).optsWithGlobals();
    const folder = new DataFolder(options.data);
    const json = Boolean(options.json);
    const print: Invocation<Options>['print'] = (value, show) =>
      printResult(json ? JSON.stringify(value, null, 2) : show(value), json);
    return run(
      { api: Api.of(folder), folder, options: options as Options, json, print },
      ...(given.slice(0, -2) as Args),
    );
  };
}

const parser =
  (pattern: RegExp, expected: string) =>
  (value: string): string => {
    if (pattern.test(value)) return value;
    throw new InvalidArgumentError(`Expected ${expected}.`);
  };

export const period = parser(/^\d{4}-(0[1-9]|1[0-2])$/, 'a month such as 2026-09');
const periodOrRange = parser(
  /^\d{4}-(0[1-9]|1[0-2])(\.\.\d{4}-(0[1-9]|1[0-2]))?$/,
  'a month such as 2026-09, or a range such as 2024-01..2025-12',
);
export const earlierViewName = parser(
  /^(\d+|latest|submitted|[0-9a-f]{64})$/,
  'a version number, "latest", "submitted" or a digest',
);
export const wholeNumber = parser(/^\d+$/, 'a whole number');
export const viewName = parser(/^(\d+|latest)$/, 'a version number or "latest"');

export const PERIOD = ['<period>', 'a month, as YYYY-MM', period] as const;
export const PERIODS = ['<period>', 'a month, as YYYY-MM, or a range of months, as FROM..TO', periodOrRange] as const;
export const REASON = ['--reason <text>', 'why; kept with the decision'] as const;
