// Downloads often begin and end in the middle of a day. The parts of one day add up, and shared intervals count once.

import { type Candidate, type Claim, idsOf, inPlay, setAside } from '../counting/candidate.ts';
import type { ReadRecord } from '../records/record.ts';
import { byText } from '../shared/collections.ts';
import { divide, sum, times } from '../shared/decimal.ts';
import { minutesIn, type Part, type PartDay } from './intervals.ts';

const intervalsOf = (record: ReadRecord): PartDay['intervals'] => (record as PartDay).intervals;
const partsOf = (line: Candidate): Part[] => intervalsOf(line.record)?.parts ?? [];

// A line that a person has corrected no longer is the sum of its intervals.
const isJoinable = (claim: Claim): boolean =>
  claim.lines.every(
    (line) =>
      inPlay(line) &&
      line.record.unit !== null &&
      partsOf(line).length > 0 &&
      line.record.quantity === line.source.quantity,
  );

function keepOnly(line: Candidate, parts: readonly Part[]): void {
  const { record } = line;
  if (parts.length === partsOf(line).length) return;
  const [kept, all] = [sum(parts.map(([, , quantity]) => quantity)), record.original.quantity];
  line.record = {
    ...record,
    quantity: all === '0' ? '0' : divide(times(record.quantity ?? '0', kept), all),
    rule: `${record.rule}; less the intervals that another file gave`,
  };
}

/** Gathers the parts of one day into one claim. A part that disagrees about an interval is left to be a conflict. */
export function joinPartDays(claims: readonly Claim[]): void {
  const parts = claims.filter(isJoinable);
  if (parts.length < 2) return;
  // The longest first, and never in order of arrival, so that the figures do not depend on it.
  const orderOf = ({ lines }: Claim): string =>
    `${9000 - minutesIn(lines.flatMap(partsOf))} ${lines.map(({ key }) => key).join()}`;
  const agree = (a: Candidate, b: Candidate): boolean =>
    partsOf(a).every(([from, to, quantity]) =>
      partsOf(b).every(
        (other) =>
          other[1] <= from ||
          other[0] >= to ||
          (other.join() === [from, to, quantity].join() &&
            a.record.original.unit === b.record.original.unit &&
            a.record.quality === b.record.quality),
      ),
    );
  const agreeing: Claim[] = [];
  for (const claim of parts.toSorted((a, b) => a.arrival - b.arrival))
    if (agreeing.every(({ lines }) => lines.every((a) => claim.lines.every((b) => agree(a, b))))) agreeing.push(claim);

  const [host, ...guests] = agreeing.sort(byText(orderOf)) as [Claim, ...Claim[]];
  const taken = new Map(host.lines.flatMap(partsOf).map((part) => [part[0], part]));
  for (const guest of guests) {
    for (const line of guest.lines) {
      const fresh = partsOf(line).filter(([from]) => !taken.has(from));
      if (fresh.length === 0) {
        setAside([line], { state: 'superseded', reason: 'repeat', by: idsOf(host.lines) });
        continue;
      }
      keepOnly(line, fresh);
      for (const part of fresh) taken.set(part[0], part);
      line.claim = host;
      host.lines.push(line);
    }
    guest.lines = guest.lines.filter((line) => line.claim === guest);
    host.arrival = Math.min(host.arrival, guest.arrival);
  }
  const dayMinutes = Math.max(...host.lines.map(({ record }) => intervalsOf(record)?.dayMinutes ?? 0));
  if (minutesIn([...taken.values()]) >= dayMinutes)
    for (const line of host.lines) line.record = { ...line.record, incomplete: undefined };
}
