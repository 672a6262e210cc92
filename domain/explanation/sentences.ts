import type { Reason } from '../counting/candidate.ts';
import type { Line } from '../emissions/meter-month.ts';
import { activityName } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import { recordName } from '../records/record.ts';
import { unique } from '../shared/collections.ts';
import type { Period } from '../shared/days.ts';
import { abs, type Decimal, isNegative } from '../shared/decimal.ts';
import { amount, figure, listed, monthName } from '../shared/wording.ts';
import type { Movement, Mover } from './movements.ts';

/** A change too small for three places is still a change, and must not read as "by 0". */
const size = (difference: Decimal, unit: string): string =>
  figure(abs(difference)) === '0' ? `${abs(difference)} ${unit}` : amount(abs(difference), unit);

export function moved(subject: string, difference: Decimal, unit: string): string {
  if (difference === '0') return `${subject} did not change`;
  return `${subject} ${isNegative(difference) ? 'fell' : 'rose'} by ${size(difference, unit)}`;
}

/** For a comparison from a later view back to an earlier one. `difference` is still the later less the earlier. */
export function wasBefore(subject: string, difference: Decimal, unit: string): string {
  if (difference === '0') return `${subject} did not change`;
  const were = subject.endsWith('emissions') ? 'were' : 'was';
  return `${subject} ${were} ${size(difference, unit)} ${isNegative(difference) ? 'higher' : 'lower'} before this change`;
}

export const subjectOf = (period: Period, meter: Meter): string =>
  `${monthName(period)} ${activityName(meter.activity)}`;

export const placeOf = ({ site, meter }: Meter): string => (site.includes(meter) ? site : `${site} (${meter})`);

const namesOf = (movers: readonly Mover[]): string[] => unique(movers.map(({ record }) => recordName(record)));
const were = (names: readonly string[]): string => (names.length > 1 ? 'were' : 'was');

/** As the subject of a sentence: "line 2 of invoice A for Depot was", where the rest of the invoice stands. */
function partOf(movers: readonly Mover[], place: string): string {
  const [{ record }] = movers as [Mover];
  const name = listed(namesOf(movers));
  if (!record.invoice) return `some of the ${name} for ${place} was`;
  if (movers.length > 1) return `${movers.length} lines of ${name} for ${place} were`;
  return `${record.line ? `line ${record.line}` : 'one line'} of ${name} for ${place} was`;
}

const FATES: Partial<Record<Reason, string>> = {
  reversed: 'reversed in full',
  moved: 'moved to another meter by a later issue',
  total: 'found to be counted already by the other lines',
  repeat: 'found to repeat one that counts',
};

function fateOf({ record, entry, redated }: Mover): string {
  if (redated) return 'moved to another month by a change of its dates';
  if (!entry) return 'taken out of this meter';
  if (entry.state === 'held')
    return entry.reason === 'outside-dates' ? "left outside the meter's dates" : 'held for a decision';
  const reason = entry.record !== record.id && entry.state === 'accepted' ? 'repeat' : entry.reason;
  const fate = reason && FATES[reason];
  if (fate) return fate;
  if (entry.state === 'accepted') return 'moved to other days';
  return entry.state === 'superseded' ? 'replaced' : entry.state;
}

export function storyOf({ cause, lost, gained, partial }: Movement, meter: Meter): string {
  const place = placeOf(meter);
  const [old, fresh] = [namesOf(lost), namesOf(gained)];
  if (cause === 'method') return `${listed(fresh)} for ${place} ${were(fresh)} shared between months by another method`;
  if (cause === 'scope' && lost.length === 0)
    return `${listed(fresh)} ${were(fresh)} moved to ${place} from another meter`;
  const some = (movers: readonly Mover[], names: readonly string[]): string =>
    partial ? partOf(movers, place) : `${listed(names)} for ${place} ${were(names)}`;
  if (gained.length === 0) return `${some(lost, old)} ${fateOf(lost[0] as Mover)}`;
  if (lost.length === 0) {
    if (gained[0]?.redated) return `${some(gained, fresh)} moved here from another month by a change of its dates`;
    const corrected = unique(gained.flatMap(({ record }) => record.corrects ?? []));
    if (corrected.length > 0) return `invoice ${listed(corrected)} was corrected by ${listed(fresh)} for ${place}`;
    if (partial && gained[0]?.record.invoice) return `${some(gained, fresh)} added`;
    return `${listed(fresh)
      .replace(/^the estimate/, 'an estimate')
      .replace(/^the /, 'a ')} for ${place} ${were(fresh)} added`;
  }
  if (cause === 'withdrawn')
    return `${listed(old)} for ${place} ${were(old)} withdrawn, so ${listed(fresh)} counts again`;
  if (old.join() === fresh.join()) return `${listed(old)} for ${place} ${were(old)} corrected`;
  const by = listed(fresh)
    .replace(
      /^the estimate/,
      lost.some(({ record }) => record.quality === 'estimated') ? 'another estimate' : 'an estimate',
    )
    .replace(/^the record/, 'an actual figure');
  return `${listed(old)} for ${place} ${were(old)} replaced by ${by}`;
}

export function factorNames(lines: readonly Pick<Line, 'factor' | 'rate' | 'unit'>[]): string {
  const names = lines.map(({ factor, rate, unit }) =>
    factor && rate ? `${figure(rate, 6)} kg CO2e per ${unit} (${factor.id}, version ${factor.version})` : 'none',
  );
  return listed(unique(names));
}
