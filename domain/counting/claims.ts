// Identity: which records speak of the same thing, and which of those are repeats.

import { coverOf } from '../meter-data/cover.ts';
import { isMetered, traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import { compareRevisions, type LedgerRecord, type ReadRecord } from '../records/record.ts';
import { type Answers, ofType } from '../review/decision.ts';
import { append, groupBy, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { accountKey, invoiceKey, nameKey } from '../shared/names.ts';
import { fitTo, type Measure, normalise } from '../shared/units.ts';
import type { Candidate, Claim } from './candidate.ts';

/** A stored record, and the same in its meter's unit. */
interface Row {
  source: LedgerRecord;
  record: LedgerRecord;
  repeats: number[];
}

/** What a record says, after normalising, without where or how it was written. */
export function contentOf(record: ReadRecord): string {
  const { channel, direction, start, end, quality, incomplete, corrects, original } = record;
  const measure = record.unit ? `${record.quantity} ${record.unit}` : `${original.quantity} ?${nameKey(original.unit)}`;
  return [
    nameKey(channel ?? ''),
    direction,
    start,
    end,
    measure,
    quality,
    incomplete,
    coverOf(record),
    invoiceKey(corrects ?? ''),
  ].join('|');
}

/** The record with this measure in a unit of its meter, or with none if the unit does not fit. */
export function measured(record: LedgerRecord, measure: Measure | null, meter: Meter): LedgerRecord {
  const fitted = measure && fitTo(measure, traitsOf(meter.activity));
  if (fitted && fitted.rule === record.rule && fitted.quantity === record.quantity) return record;
  return { ...record, quantity: fitted?.quantity ?? null, unit: fitted?.unit ?? null, rule: fitted?.rule ?? null };
}

function rowsOf(meter: Meter, records: readonly LedgerRecord[], answers: Answers): Row[] {
  const written = (record: LedgerRecord): string => `${invoiceKey(record.invoice ?? '')}|${contentOf(record)}`;
  const decidedUnits = new Map<string, string>();
  for (const record of records) {
    const decision = answers.about([record.id]).findLast(ofType('set-unit'));
    if (decision) decidedUnits.set(written(record), decision.effect.unit);
  }
  return records.map((source) => {
    const { quantity, unit, rule, original } = source;
    const decided = decidedUnits.size > 0 ? decidedUnits.get(written(source)) : undefined;
    const settled = decided ? normalise(original.quantity, decided, source.heatContent) : null;
    const stored = quantity !== null && unit && rule ? { quantity, unit, rule } : null;
    const measure = settled
      ? { ...settled, rule: `"${original.unit}" decided to mean ${decided}; ${settled.rule}` }
      : stored;
    return { source, record: measured(source, measure, meter), repeats: [] };
  });
}

/** Splits rows by a field, where a row that leaves it out goes with the only value that the others give. */
function splitBy(rows: NonEmpty<Row>, keyOf: (record: LedgerRecord) => string): NonEmpty<Row>[] {
  const stated = unique(rows.map(({ record }) => keyOf(record)).filter(Boolean));
  return stated.length > 1 ? groupsOf(rows, ({ record }) => keyOf(record)) : [rows];
}

function identitiesOf(meter: Meter, rows: readonly Row[]): [string, NonEmpty<Row>][] {
  const metered = isMetered(meter.activity);
  const identityOf = ({ record }: Row): string => {
    if (record.invoice) return `invoice|${invoiceKey(record.invoice)}`;
    if (!metered) return `row|${record.document}|${JSON.stringify(record.place)}`;
    return ['days', record.basis, record.direction, nameKey(record.channel ?? ''), record.start, record.end].join('|');
  };
  return [...groupBy(rows, identityOf)].flatMap(([identity, same]): [string, NonEmpty<Row>][] => {
    if (same.length === 1 || !same[0].record.invoice) return [[identity, same]];
    return splitBy(same, (record) => nameKey(record.supplier ?? ''))
      .flatMap((part) => splitBy(part, (record) => accountKey(record.account ?? '')))
      .map((part, index) => [`${identity}|${index}`, part]);
  });
}

/** A revision column dates either whole issues of an invoice, which then share a line, or each row. */
function issuesOf(rows: NonEmpty<Row>): Row[][] {
  const lineOf = ({ record }: Row): string =>
    record.line ?? [record.channel, record.direction, record.start, record.end].join();
  const revisions = groupsOf(rows, ({ record }) => record.revision);
  if (revisions.length === 1) return revisions;
  const revisionsOf = (same: readonly Row[]): string[] => unique(same.map(({ record }) => record.revision ?? ''));
  if (groupsOf(rows, lineOf).some((same) => revisionsOf(same).length === revisions.length)) return revisions;

  const outdated = new Set(
    groupsOf(rows, (row) => row.record.line ?? row).flatMap((same) => {
      const stamps = revisionsOf(same).filter(Boolean);
      return same.filter(
        ({ record: { revision } }) => revision && stamps.some((stamp) => compareRevisions(stamp, revision) > 0),
      );
    }),
  );
  return groupsOf(rows, (row) => outdated.has(row));
}

/** One document can state an invoice more than once: in two revisions, or with a line given twice. */
function statementsOf(rows: NonEmpty<Row>): Row[][] {
  return issuesOf(rows).flatMap((statement) => {
    const variants = groupsOf(statement, (row) => row.record.line ?? row).map((sameLine) =>
      groupsOf(sameLine, ({ record }) => contentOf(record)).map(([first, ...again]) => ({
        ...first,
        repeats: again.map(({ record }) => record.id),
      })),
    );
    const count = variants.reduce((most, each) => Math.max(most, each.length), 0);
    return Array.from({ length: count }, (_, i) => variants.flatMap((each) => each[i] ?? each.slice(0, 1)));
  });
}

function copiesOf(rows: NonEmpty<Row>): Row[][] {
  if (rows.length === 1) return [rows];
  if (rows[0].record.invoice) return groupsOf(rows, ({ record }) => record.reading).flatMap(statementsOf);
  return groupsOf(rows, ({ record }) => `${record.reading}|${JSON.stringify(record.place)}`);
}

function keyed(copy: readonly Row[]): Map<string, Row> {
  const seen = new Map<string, number>();
  return new Map(
    copy.map((row) => {
      const content = contentOf(row.record);
      seen.set(content, (seen.get(content) ?? 0) + 1);
      return [`${content}#${seen.get(content)}`, row];
    }),
  );
}

const idsIn = (row: Row | undefined): number[] => (row ? [row.record.id, ...row.repeats] : []);
const firstOf = (copy: Map<string, Row>): LedgerRecord => (copy.values().next().value as Row).record;

/** Numbers and times cannot be compared, so there may be a highest of each. */
const withoutLower = (highest: string[], stamp: string): string[] =>
  highest.some((other) => compareRevisions(other, stamp) > 0)
    ? highest
    : [...highest.filter((other) => compareRevisions(stamp, other) <= 0), stamp];

function claimsOfIdentity(meter: Meter, identity: string, rows: NonEmpty<Row>, answers: Answers): Claim[] {
  const copies = copiesOf(rows).map(keyed);
  const alike = new Map<string, number[]>();
  for (const copy of copies) for (const [key, row] of copy) for (const id of idsIn(row)) append(alike, key, id);

  return groupsOf(copies, (copy) => [...copy.keys()].sort().join('\n')).map((same) => {
    const live = same.filter((copy) => !firstOf(copy).retired);
    const shown = live[0] ?? same[0];
    const stamps = unique(live.flatMap((copy) => [...copy.values()].flatMap(({ record }) => record.revision ?? [])));
    const claim: Claim = {
      meter,
      identity,
      lines: [],
      arrival: firstOf(same[0]).id,
      revisions: stamps.reduce<string[]>(withoutLower, []),
      replaces: [],
      numbered: live.some((copy) => [...copy.values()].every(({ record }) => record.line !== undefined)),
    };
    claim.lines = [...shown].map(([key, { source, record }]): Candidate => {
      const ids = alike.get(key) ?? [];
      return {
        source,
        record,
        claim,
        key,
        repeats: same.flatMap((copy) => idsIn(copy.get(key))).filter((id) => id !== record.id),
        alike: ids,
        decisions: answers.about(ids),
        credits: [],
        role: 'use',
        days: [],
        displacedBy: [],
      };
    });
    return claim;
  });
}

/** A meter's records as distinct claims, grouped by identity. Records must come in order of arrival. */
export function claimsByIdentity(meter: Meter, records: readonly LedgerRecord[], answers: Answers): Claim[][] {
  return identitiesOf(meter, rowsOf(meter, records, answers)).map(([identity, rows]) =>
    claimsOfIdentity(meter, identity, rows, answers),
  );
}
