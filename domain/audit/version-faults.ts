// Whether an approved version holds: its hashes, its chain, and its figures recomputed from its own records and factors.

import { z } from 'zod';
import { type Hashes, hashesOf, type MeterEvidence, type Snapshot, type Version } from '../close/snapshot.ts';
import { type YearVersion, yearDigest } from '../close/year.ts';
import { Certified } from '../emissions/certificates.ts';
import { type Factor, FactorBook, factorKey, withRate } from '../emissions/factor.ts';
import { marketOf } from '../emissions/market.ts';
import { asCounted, isConsumed, lookupIn, type Summary, summarise } from '../emissions/meter-month.ts';
import { mismatchesOf } from '../emissions/reconciliation.ts';
import { digestOf } from '../emissions/totals.ts';
import { misbounded } from '../inventory/boundary-faults.ts';
import { wholeOf } from '../inventory/part.ts';
import { type LedgerRecord, recordName } from '../records/record.ts';
import { unique } from '../shared/collections.ts';
import type { Period } from '../shared/days.ts';
import { abs, compare, minus, times } from '../shared/decimal.ts';
import { hashOf } from '../shared/hash.ts';
import { normalise } from '../shared/units.ts';
import { periodName } from '../shared/wording.ts';

export const faultSchema = z.object({
  in: z
    .enum([
      'original',
      'quantity',
      'factor',
      'total',
      'sign-off',
      'chain',
      'seal',
      'signature',
      'evidence',
      'enclosure',
      'file',
      'step',
    ])
    .describe('What is at fault.'),
  message: z.string(),
});
export type Fault = z.infer<typeof faultSchema>;

export const fault = (subject: Fault['in'], message: string): Fault => ({ in: subject, message });

const ROUNDING = '0.000001';

/** `name` says whose versions these are, oldest first. */
export function faultsOfChain(name: string, versions: readonly (Version | YearVersion)[]): Fault[] {
  return versions.flatMap(({ seal, ...sealed }, index) => {
    const own = `${name}, version ${sealed.version}`;
    if (hashOf(sealed) !== seal) return fault('sign-off', `${own}: the sign-offs are not those that were sealed.`);
    const follows = sealed.version === index + 1 && sealed.previousSeal === (versions[index - 1]?.seal ?? null);
    return follows ? [] : fault('chain', `${own} does not follow on from the version before it.`);
  });
}

export function faultsOfYear(
  name: string,
  year: YearVersion,
  sealOf: (period: Period, version: number) => string | undefined,
): Fault[] {
  const strangers = year.months.filter(({ period, version, seal }) => sealOf(period, version) !== seal);
  return [
    ...strangers.map(({ period, version }) =>
      fault('chain', `${name} names a version ${version} of ${periodName(period)} that is not the one here.`),
    ),
    ...(yearDigest(year.stretch, year.months, year.disclosure) === year.digest
      ? []
      : [fault('total', `${name}: its digest is not that of its months.`)]),
  ];
}

function faultsOfFactors(factors: readonly Factor[], published: ReadonlyMap<string, Factor>): string[] {
  return factors.flatMap((factor) => {
    const [name, known] = [`factor ${factor.id}, version ${factor.version}`, published.get(factorKey(factor))];
    if (withRate(factor).rate !== factor.rate)
      return `${name}: ${factor.kgCo2e} per ${factor.unit} is not ${factor.rate} per ${factor.per}`;
    const differs = known && (known.rate !== factor.rate || known.renewableShare !== factor.renewableShare);
    return differs ? `${name} is ${factor.kgCo2e}, but the built-in table has ${known.kgCo2e} per ${known.unit}` : [];
  });
}

function isMisconverted({ original, heatContent, quantity }: LedgerRecord): boolean {
  const measure = normalise(original.quantity, original.unit, heatContent);
  return measure !== null && quantity !== null && compare(abs(minus(measure.quantity, quantity)), ROUNDING) > 0;
}

/** A failed file is laid over the state, and the hash is judged apart. */
const figuresIn = ({ state: _, hash: __, ...figures }: Summary): string => hashOf(figures);

function faultsOfMeter(
  evidence: MeterEvidence,
  { basis }: Snapshot,
  rates: Map<string, string>,
  factors: FactorBook,
  certified: Certified,
): Fault[] {
  const { meter, lines, entries, records, summary } = evidence;
  const { period, policies } = basis;
  const at = `${periodName(period)}, ${meter.meter}`;
  const stored = lookupIn(records);
  const misconverted = records.filter(isMisconverted);
  if (misconverted.length > 0) {
    return misconverted.map((record) =>
      fault(
        'quantity',
        `${at}: ${recordName(record)} (record ${record.id}) says ${record.original.quantity} ${record.original.unit}, but is stored as ${record.quantity} ${record.unit}.`,
      ),
    );
  }
  const misrated = lines.find(({ factor, rate }) => (factor ? rates.get(factorKey(factor)) : null) !== rate);
  if (misrated)
    return [
      fault(
        'factor',
        `${at} is calculated at ${misrated.rate}, which is not the rate of factor ${misrated.factor?.id}.`,
      ),
    ];

  const counted = lookupIn(entries.map((entry) => asCounted(stored(entry.record), entry)));
  const market = marketOf(meter, lines.filter(isConsumed), factors, certified.of(meter, period));
  const again = summarise(meter, period, evidence, false, counted, market);
  const month = { meter: meter.meter, period, lines, entries, summary: again };
  const mismatches = mismatchesOf(meter, period, month, [], {
    recordOf: stored,
    factors,
    policies,
    certified,
  });
  const ofQuantity = mismatches.filter((message) => !message.includes('kg CO2e'));
  if (ofQuantity.length > 0) return ofQuantity.map((message) => fault('quantity', message));
  if (lines.some(({ quantity, rate, kgCo2e }) => rate !== null && times(quantity, rate) !== kgCo2e))
    return [fault('total', `${at}: a line's emissions are not its quantity times its factor.`)];
  if (mismatches.length > 0) return mismatches.map((message) => fault('factor', message));
  if (figuresIn(again) !== figuresIn(summary) || ![again.state, 'failed'].includes(summary.state))
    return [
      fault(
        'total',
        `${at}: its total is not what its records and factors come to, which is ${again.kgCo2e ?? 'no'} kg CO2e.`,
      ),
    ];
  return again.hash === summary.hash
    ? []
    : [fault('quantity', `${at}: its records are not those that its figure was made from.`)];
}

const PARTS: Record<keyof Hashes, [Fault['in'], string]> = {
  records: ['quantity', 'records are'],
  factors: ['factor', 'factors are'],
  figures: ['total', 'figures are'],
  scope: ['evidence', 'meters are'],
  policies: ['evidence', 'policies are'],
  decisions: ['evidence', 'decisions are'],
  certificates: ['evidence', 'certificates are'],
  basis: ['evidence', 'explanation and file names are'],
};

/** `claimed` are the hashes of the evidence's parts, where they are at hand. */
export function faultsOfMonth(
  version: Version,
  snapshot: Snapshot,
  published: ReadonlyMap<string, Factor>,
  claimed?: Hashes,
): Fault[] {
  const { basis, meters } = snapshot;
  const name = `${periodName(version.period)}, version ${version.version}`;
  const [book, certified] = [new FactorBook(basis.factors), new Certified(basis.certificates)];
  const rates = new Map(basis.factors.map((factor) => [factorKey(factor), factor.rate]));
  const faults = [
    ...faultsOfFactors(basis.factors, published).map((message) => fault('factor', `${name}: ${message}.`)),
    ...meters.flatMap((evidence) => faultsOfMeter(wholeOf(evidence), snapshot, rates, book, certified)),
    ...misbounded(snapshot, { factors: book, certified }).map((meter) =>
      fault('total', `${name}, ${meter}: our part is not what the whole meter and its terms come to.`),
    ),
  ];
  if (faults.length === 0 && unique([digestOf(version.period, meters), basis.digest, version.digest]).length > 1)
    faults.push(fault('total', `${name}: the figures are not those whose digest was approved.`));

  const found = hashesOf(snapshot);
  if (hashOf(found) === version.evidence) return faults;
  if (!claimed || hashOf(claimed) !== version.evidence)
    return [...faults, fault('evidence', `${name}: the evidence is not that which was sealed.`)];
  const changed = (Object.keys(PARTS) as (keyof Hashes)[]).filter((part) => found[part] !== claimed[part]);
  return [
    ...faults,
    ...changed.map((part) => fault(PARTS[part][0], `${name}: the ${PARTS[part][1]} not those that were sealed.`)),
  ];
}
