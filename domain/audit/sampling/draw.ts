// Draws a sample from sealed evidence. The same seal, number and size give the same items on any machine.

import type { MeterEvidence, Snapshot, Version } from '../../close/snapshot.ts';
import { asCounted, isConsumed, type Line, lookupIn } from '../../emissions/meter-month.ts';
import { atShare, linesWithin, wholeOf } from '../../inventory/part.ts';
import type { Meter } from '../../meters/meter.ts';
import { type LedgerRecord, recordName } from '../../records/record.ts';
import { inWrittenUnit } from '../../records/written-unit.ts';
import { byText } from '../../shared/collections.ts';
import { compare, type Decimal, divide, isPositive, minus, plus, sum, times } from '../../shared/decimal.ts';
import { sha256 } from '../../shared/hash.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Unit } from '../../shared/units.ts';
import { sampleSize } from './confidence.ts';
import { type Draw, MOST_ITEMS, type Plan, type Sampled } from './sample.ts';

type Month = Snapshot & { version: Version };

interface Member {
  record: LedgerRecord;
  unit: Unit;
  meter: Meter;
  version: Version;
  kgCo2e: Decimal;
}

/** An error in a landlord's bill is ours in full, whatever its tenants used. */
function beforeTenants(evidence: MeterEvidence): Line[] {
  const { part } = evidence.summary;
  if (!part?.takenOff?.length || part.inside) return evidence.lines;
  return part.runs.flatMap((run) => atShare(linesWithin(wholeOf(evidence).lines, run), run));
}

/** Each record once, with its emissions in all of these months. */
function populationOf(months: readonly Month[]): Member[] {
  const members = new Map<number, Member>();
  for (const { version, meters } of months) {
    for (const evidence of meters) {
      const { meter, entries, records } = evidence;
      const stored = lookupIn(records);
      const counted = lookupIn(entries.map((entry) => asCounted(stored(entry.record), entry)));
      for (const { record, unit, kgCo2e } of beforeTenants(evidence).filter(isConsumed)) {
        const member = members.get(record) ?? { record: counted(record), unit, meter, version, kgCo2e: '0' };
        member.kgCo2e = plus(member.kgCo2e, kgCo2e ?? '0');
        members.set(record, member);
      }
    }
  }
  return [...members.values()];
}

function sizeFor({ size, confidence, tolerable, expected }: Plan): number {
  const found =
    size ?? sampleSize(Number(confidence) / 100, Number(tolerable) / 100, Number(expected) / 100, MOST_ITEMS);
  if (found) return found;
  throw new Refusal(
    'invalid',
    `That needs a sample of more than ${MOST_ITEMS.toLocaleString('en')}. Tolerate more error or expect less, or give a size.`,
  );
}

const sampled = ({ record, unit, meter, version, kgCo2e }: Member): Omit<Sampled, 'item' | 'certain'> => {
  const { id, start, end, original, heatContent, document, place } = record;
  return {
    ...{ record: id, name: recordName(record), meter: meter.meter, site: meter.site },
    ...{ period: version.period, version: version.version, start, end },
    ...{ original, book: inWrittenUnit(record), quantity: record.quantity ?? '0', unit, heatContent },
    ...{ kgCo2e, document, place },
  };
};

/** The records are shuffled by the seed and laid end to end. One is taken at each interval, from a start that the seed gives. */
export function drawSample(months: readonly Month[], seal: string, plan: Plan): Draw {
  const [size, seed] = [sizeFor(plan), sha256(`${seal}|${plan.number}`)];
  const population = populationOf(months).filter(({ kgCo2e }) => isPositive(kgCo2e));
  if (population.length === 0) throw new Refusal('invalid', 'No record has emissions, so there is nothing to sample.');
  const book = sum(population.map(({ kgCo2e }) => kgCo2e));
  const shuffled = population
    .map((member) => ({ member, order: sha256(`${seed}|${member.record.id}`) }))
    .sort(byText(({ order }) => order));

  // All is scaled by the size, so that no division rounds a record in or out.
  let next = times(book, divide(BigInt(`0x${seed.slice(0, 12)}`).toString(), 2 ** 48, 20));
  let reached = '0';
  const taken: Member[] = [];
  for (const { member } of shuffled) {
    reached = plus(reached, times(member.kgCo2e, size));
    if (compare(next, reached) < 0) taken.push(member);
    while (compare(next, reached) < 0) next = plus(next, book);
  }
  return {
    seal,
    plan: { ...plan, size },
    records: population.length,
    bookKgCo2e: book,
    deductedKgCo2e: minus(
      book,
      sum(months.flatMap(({ meters }) => meters.map(({ summary }) => summary.kgCo2e ?? '0'))),
    ),
    interval: divide(book, size),
    items: taken
      .sort((a, b) => compare(b.kgCo2e, a.kgCo2e) || a.record.id - b.record.id)
      .map((member, index) => ({
        item: index + 1,
        ...sampled(member),
        certain: compare(times(member.kgCo2e, size), book) >= 0,
      })),
  };
}
