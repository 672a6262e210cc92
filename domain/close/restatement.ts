// The note that tells readers of an approved year why its figures are now different.

import { z } from 'zod';
import { EMISSIONS } from '../emissions/headline.ts';
import type { Totals } from '../emissions/totals.ts';
import type { FilledTable } from '../inventory/disclosures/figures.ts';
import { activityName } from '../meters/activity.ts';
import { unique } from '../shared/collections.ts';
import { abs, compare, type Decimal, isNegative, minus, times } from '../shared/decimal.ts';
import { percentOf } from '../shared/precision.ts';
import { Refusal } from '../shared/refusal.ts';
import { capitalised, figure, periodName } from '../shared/wording.ts';
import { type MonthRange, theSubject } from './range.ts';

const MOST_SENTENCES = 10;

const figureSchema = z.object({
  name: z.string(),
  unit: z.string(),
  old: z.string().nullable(),
  new: z.string().nullable(),
  difference: z.string(),
  percent: z.string().nullable(),
});
type Restated = z.infer<typeof figureSchema>;

const reasonSchema = z.object({
  period: z.string(),
  from: z.number().nullable().describe('The version of the month in the approved year.'),
  to: z.number().nullable(),
  kgCo2e: z.string().describe('In a year, these add up to the difference in Scope 1 plus location-based Scope 2.'),
  reasons: z.array(z.string()).describe('As given when the month was revised.'),
  changes: z.array(z.string()),
});
export type MonthReason = z.infer<typeof reasonSchema>;

export const restatementSchema = z.object({
  restates: z.number().describe('The version of the year that it corrects.'),
  figures: z.array(figureSchema),
  months: z.array(reasonSchema),
  note: z.string(),
});
export type Restatement = z.infer<typeof restatementSchema>;

function restated(name: string, unit: string, old: Decimal | null, now: Decimal | null): Restated {
  const difference = minus(now ?? '0', old ?? '0');
  return { name, unit, old, new: now, difference, percent: percentOf(difference, old) };
}

/** The cells of a disclosure's tables that differ, as they are filed. */
function cellsRestated(old: readonly FilledTable[], now: readonly FilledTable[]): Restated[] {
  const cellsOf = (tables: readonly FilledTable[]): Map<string, { unit: string; value: Decimal | null }> =>
    new Map(
      tables.flatMap(({ title, columns, rows }) =>
        rows.flatMap(({ label, unit = '', values }) =>
          values.map((value, index) => [`${title}: ${label}, ${columns[index]}`, { unit, value }] as const),
        ),
      ),
    );
  const [before, after] = [cellsOf(old), cellsOf(now)];
  return unique([...before.keys(), ...after.keys()]).flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    return was?.value === is?.value
      ? []
      : restated(name, (is ?? was)?.unit ?? '', was?.value ?? null, is?.value ?? null);
  });
}

/** A year's totals, or a disclosure's emissions and tables. */
export type Stated = Pick<Totals, 'emissions'> & { totals?: Totals['totals']; tables?: FilledTable[] };

function quantitiesRestated({ totals: old = [] }: Stated, { totals: now = [] }: Stated): Restated[] {
  const keyOf = ({ activity, unit }: Totals['totals'][number]): string => `${activity} ${unit}`;
  return unique([...old, ...now].map(keyOf)).flatMap((key) => {
    const [activity = '', unit = ''] = key.split(' ');
    const [was, is] = [old, now].map((totals) => totals.find((each) => keyOf(each) === key)?.quantity ?? null);
    return was === is ? [] : restated(capitalised(activityName(activity)), unit, was ?? null, is ?? null);
  });
}

/** A note gives emissions in tonnes. */
const asNoted = (value: Decimal, unit: string): [Decimal, string] =>
  unit === 'kg CO2e' ? [times(value, '0.001'), 't CO2e'] : [value, unit];

function sentenceOn({ name, unit, old, new: now, difference, percent }: Restated): string {
  const shown = (value: Decimal | null): string => {
    if (value === null) return 'not known';
    const [noted, notedUnit] = asNoted(value, unit);
    return `${figure(noted)} ${notedUnit}`.trim();
  };
  if (old === now) return `${name} is unchanged at ${shown(old)}.`;
  const way = isNegative(difference) ? 'lower' : 'higher';
  return `${name} was ${shown(old)} and is now ${shown(now)}: ${shown(abs(difference))} ${way}${percent ? ` (${abs(percent)}%)` : ''}.`;
}

function paragraphOn({ period, from, to, reasons, changes }: MonthReason): string {
  const went = from && to ? `went from version ${from} to version ${to}` : to ? 'was added' : 'is not approved yet';
  const more = changes.length - MOST_SENTENCES;
  return [
    `${periodName(period)} ${went}${reasons.length > 0 ? `. The reason given: ${reasons.join('; ').replace(/\.$/, '')}` : ''}.`,
    ...changes.slice(0, MOST_SENTENCES),
    ...(more > 0 ? [`The month's explanation lists ${more} more.`] : []),
  ].join(' ');
}

export function draftRestatement(
  range: MonthRange,
  restates: number,
  old: Stated,
  now: Stated,
  months: MonthReason[],
): Restatement {
  const figures = [
    ...EMISSIONS.map(([key, name]) => restated(name, 'kg CO2e', old.emissions[key], now.emissions[key])).filter(
      (each) => each.old !== null || each.new !== null,
    ),
    ...quantitiesRestated(old, now),
    ...cellsRestated(old.tables ?? [], now.tables ?? []),
  ];
  const opening = `The figures for ${theSubject(range)}, approved as version ${restates}, are restated.`;
  const note = [opening, figures.map(sentenceOn).join(' '), ...months.map(paragraphOn)].join('\n\n');
  return {
    restates,
    figures,
    months: months.map((month) => ({ ...month, changes: month.changes.slice(0, 100) })),
    note,
  };
}

const DRAFTED_SENTENCE = /^(.+?) (?:was .+ and is now|is unchanged at) (-?[\d,]+(?:\.(\d+))?) ?([^:.]*)/;

/** A draft can be saved, edited and sent after its figures have changed. Its sentences on them give it away. */
export function requireCurrentNote({ figures, note }: Restatement): void {
  for (const sentence of note.replace(/\s+/g, ' ').split(/(?<=\.) /)) {
    const [, name, written = '', places = '', writtenUnit] = DRAFTED_SENTENCE.exec(sentence) ?? [];
    const outdated = figures.find((each) => {
      const [now, unit] = asNoted(each.new ?? '0', each.unit);
      if (each.name !== name || unit !== writtenUnit) return false;
      // An editor may round it.
      return compare(abs(minus(now, written.replaceAll(',', ''))), `0.${'0'.repeat(places.length)}5`) > 0;
    });
    if (!outdated) continue;
    throw new Refusal(
      'figures-changed',
      `The restatement note is about other figures. It says “${sentence}” In fact: ${sentenceOn(outdated)} Submit it with a note on these figures.`,
    );
  }
}
