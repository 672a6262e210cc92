// What a record needs before it can count: a clear unit, days within its meter's, and a method if it spans periods.

import { agreedMethod } from '../emissions/allocation.ts';
import { activityName, traitsOf } from '../meters/activity.ts';
import { lifeOf, type Meter } from '../meters/meter.ts';
import { CHOICES, itemId } from '../review/item.ts';
import { groupsOf, isNonEmpty } from '../shared/collections.ts';
import { contains, crossesPeriods, intersection, intersects } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import { unitNames } from '../shared/units.ts';
import { capitalised, dayName } from '../shared/wording.ts';
import { acceptedAs, type Candidate, type Context, hold, inPlay, setAside } from './candidate.ts';
import { summaryOf } from './summary.ts';

const hasOwnDays = (line: Candidate): boolean => inPlay(line) && line.role !== 'credit';

export function holdUnclearUnits(meter: Meter, lines: readonly Candidate[], context: Context): void {
  const unclear = lines.filter((line) => inPlay(line) && line.record.unit === null);
  for (const same of groupsOf(unclear, ({ record }) => `${record.document}|${nameKey(record.original.unit)}`)) {
    const { unit } = same[0].record.original;
    const fault = unit ? `"${unit}" is not a clear unit of ${activityName(meter.activity)}` : 'no unit is given';
    hold(context, 'unclear-unit', same, {
      message: `${capitalised(summaryOf(same))} for ${meter.meter} cannot count yet: ${fault}.`,
      suggestions: unitNames(traitsOf(meter.activity).units),
    });
  }
}

export function holdOutsideDates(meter: Meter, lines: readonly Candidate[], context: Context): void {
  const life = lifeOf(meter);
  const outside = lines.filter((line) => {
    if (!hasOwnDays(line) || contains(life, line.record)) return false;
    line.only = (acceptedAs(line, 'outside-dates') && intersection(life, line.record)) || undefined;
    if (!line.only && acceptedAs(line, 'outside-dates')) setAside([line], { state: 'rejected', reason: 'decision' });
    return !acceptedAs(line, 'outside-dates');
  });
  for (const same of groupsOf(outside, ({ record }) => `${record.document}|${record.start < meter.from}`)) {
    const edge =
      same[0].record.start < meter.from ? `starts on ${dayName(meter.from)}` : `ends on ${dayName(life.end)}`;
    const message = `${capitalised(summaryOf(same))} has days outside those of ${meter.meter}, which ${edge}.`;
    const straddles = same.some(({ record }) => intersects(life, record));
    const choices = CHOICES['outside-dates'].filter((choice) => straddles || choice !== 'cut');
    hold(context, 'outside-dates', same, { message, choices });
  }
}

export function holdUnallocated(lines: readonly Candidate[], context: Context): void {
  if (context.policies.allocation) return;
  const spanning = lines.filter(
    (line) =>
      hasOwnDays(line) && crossesPeriods(line.record) && !agreedMethod(line.claim.meter, line.record, context.policies),
  );
  if (!isNonEmpty(spanning)) return;
  hold(context, 'allocation', spanning, {
    id: itemId('allocation'),
    message: 'Some records cover days in more than one month. They count once an owner has set the allocation policy.',
  });
}
