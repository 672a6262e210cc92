// One bill can state its energy twice: as a total beside its parts, or as a volume beside the energy.
import { isMetered } from '../../meters/activity.ts';
import { groupsOf, isNonEmpty } from '../../shared/collections.ts';
import { contains, hull, sameSpan } from '../../shared/days.ts';
import { minus } from '../../shared/decimal.ts';
import { capitalised } from '../../shared/wording.ts';
import { Calendar } from '../calendar.ts';
import {
  type Candidate,
  type Claim,
  type Context,
  hold,
  idsOf,
  isUse,
  keptBoth,
  quantityOf,
  recordsOf,
  setAside,
  totalOf,
} from '../candidate.ts';
import { summaryOf } from '../summary.ts';

/** A bill rounds each of its parts, so their sum can miss its total by a little. */
const isNear = (a: string, b: string): boolean => Math.abs(Number(a) - Number(b)) <= Math.abs(Number(a)) / 100;

function settle(line: Candidate, parts: readonly Candidate[], isSure: boolean, context: Context): void {
  if (parts.some((part) => keptBoth(line, part))) return;
  const message = `${capitalised(summaryOf([line]))} for ${line.claim.meter.meter} may be the total of the other lines, ${summaryOf(parts)}, or a further part.`;
  if (isSure) setAside([line], { state: 'superseded', reason: 'total', by: idsOf(parts) });
  else hold(context, 'overlap', [line], { message }, parts);
}

function settleTotals(lines: readonly Candidate[], metered: boolean, context: Context): void {
  const calendar = new Calendar(lines);
  const wholes = lines.filter(({ channel, record }) => !channel && record.quantity !== '0');
  // A total of deliveries may be dated on any one day.
  const daysOf = ({ record }: Candidate): string =>
    metered || record.start < record.end ? record.start + record.end : '';
  for (const same of groupsOf(wholes, daysOf)) {
    const span = same[0].record;
    const near = daysOf(same[0]) ? calendar.during(span).filter(({ record }) => contains(span, record)) : lines;
    const inside = near.filter(isUse);
    const channels = inside.filter(({ channel }) => channel);
    const [all, ofChannels] = [totalOf(inside), totalOf(channels)];
    // Round deliveries often add up by chance, so it takes more of them.
    const enough = inside.length > (daysOf(same[0]) ? 2 : 3);
    for (const line of same.filter(isUse)) {
      const [quantity, named] = [quantityOf(line), Boolean(line.record.channel)];
      const rest = (): Candidate[] => inside.filter((other) => other !== line && isUse(other));
      if (quantity === ofChannels) settle(line, channels, true, context);
      else if (quantity === minus(all, quantity) && (enough || named))
        settle(
          line,
          rest(),
          named || (span.start < span.end && rest().every(({ record }) => !sameSpan(record, span))),
          context,
        );
      else if (channels.length > 1 && isNear(quantity, ofChannels)) settle(line, channels, false, context);
      else if (named && daysOf(line) && rest().some((other) => other.channel || !other.record.channel))
        settle(line, rest(), false, context);
    }
  }
}

/** Natural gas holds 9 to 13 kWh in a cubic metre. */
const isSameGas = (kWh: string, m3: string): boolean => Math.abs(Number(kWh) / Number(m3) - 11) <= 2;

function settleVolumes(lines: readonly Candidate[], context: Context): void {
  const energy = new Calendar(lines.filter(({ record }) => record.unit === 'kWh'));
  const volumes = lines.filter(({ record }) => record.unit === 'm3' && energy.during(record).length > 0);
  if (!isNonEmpty(volumes) || totalOf(volumes) === '0') return;
  const billed = energy.during(hull(recordsOf(volumes)));
  if (billed.some((line) => keptBoth(volumes[0], line))) return;
  const message = `${capitalised(summaryOf(volumes))} for ${volumes[0].claim.meter.meter} shares days with ${summaryOf(billed)}, and may be the same gas.`;
  if (isSameGas(totalOf(billed), totalOf(volumes)))
    setAside(volumes, { state: 'superseded', reason: 'total', by: idsOf(billed) });
  else hold(context, 'overlap', volumes, { message }, billed);
}

export function countOnce(claim: Claim, context: Context): void {
  if (claim.lines.length < 2 || !claim.number) return;
  const metered = isMetered(claim.meter.activity);
  for (const flowing of groupsOf(claim.lines.filter(isUse), ({ record }) => record.direction)) {
    for (const same of groupsOf(flowing, ({ record }) => record.unit)) settleTotals(same, metered, context);
    if (metered) settleVolumes(flowing.filter(isUse), context);
  }
}
