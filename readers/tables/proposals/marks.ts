// Columns that no figure is taken from, but that mark some rows as unlike the rest.
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { spanNameIn } from '../contracts/spans.ts';
import { cellOf, type Profiled, shareOf } from './columns.ts';
import { isQuantityName } from './figures.ts';
import { isNo, isYes } from './rows.ts';
import type { Sketch } from './sketch.ts';
import { says, wordsOf } from './words.ts';

const FEW_MARKS = 12;
const INCLUDES = /^(included?|counted|in scope|reportable)( in (the )?(report|total|inventory|footprint|scope)\w*)?$/;
const EXCLUDES = /^(excluded?|ignored?|omit(ted)?|out of scope)( from .*)?$/;
const APART = /^(sub ?meter\w*|sub|check( meter)?|virtual( meter)?|unterzahler|private?|personal)( use)?$/;

/** A column of yes and no in which the table's keeper says which rows count. */
export function sketchInclusion(sketch: Sketch): void {
  for (const column of sketch.free('text', 'number')) {
    const heading = wordsOf(column.name);
    const isOut = INCLUDES.test(heading) ? isNo : EXCLUDES.test(heading) && isYes;
    if (!isOut || sketch.isTicked(column) || shareOf(column, (value) => isYes(value) || isNo(value)) < 1) continue;
    const out = sketch.valuesOf(column).filter(isOut);
    if (out.length === 0) continue;
    sketch.leaveOut(column, 'Leave out the rows that are marked so', isOut);
    sketch.doubt('marked', 'rows', `Rows whose ${quoted(column.name)} is ${listed(out.map(quoted))} do not count.`);
  }
}

function doubtSome(sketch: Sketch, column: Profiled, isMarked: (value: string) => boolean): void {
  const marks = sketch.isTicked(column) ? [] : sketch.valuesOf(column).filter(isMarked);
  if (marks.length === 0) return;
  const counted = sketch.profile.rows.filter((row) => sketch.amountOf([row]) !== 0);
  const marked = counted.filter((row) => marks.includes(cellOf(row, column)));
  if (marked.length > 0 && marked.length < counted.length)
    sketch.doubt(
      'unlike',
      'rows',
      `Rows whose ${quoted(column.name)} is ${listed(marks.map(quoted), 5)} count as our use, on top of the others.`,
    );
}

/** Rows that may be inside others, not ours, made here, or of another year. */
export function doubtMarks(sketch: Sketch): void {
  const { records, spread, profile } = sketch;
  const isOwnPower = (value: string): boolean =>
    !records.direction && !value.includes(' ') && /^(generat(ion|ed)|export|solar|pv|feed)/i.test(value);
  for (const column of sketch.free('text').filter(({ values }) => values.size <= FEW_MARKS)) {
    const isPlace = says(column.name, 'site') || /owner|sector/i.test(column.name);
    if (!isPlace) doubtSome(sketch, column, (value) => APART.test(wordsOf(value)) || isOwnPower(value));
  }
  const years = spread.flatMap(({ name }) => spanNameIn(name).year ?? []);
  const isOtherYear = (value: string): boolean =>
    isQuantityName(value) && years.includes((spanNameIn(value).year ?? 0) + 1);
  const [label] = profile.columns;
  if (label?.kind === 'text' && years.length > 0) doubtSome(sketch, label, isOtherYear);
}
