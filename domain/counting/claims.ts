// Identity: which records speak of the same thing, and which of those are repeats.

import { isMetered, traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import { contentOf } from '../records/content.ts';
import { compareRevisions, type LedgerRecord } from '../records/record.ts';
import { channelKey, invoiceKey, partiesAgree, suppliersAgree } from '../records/spellings.ts';
import { type Answers, ofType } from '../review/decision.ts';
import { append, flatMap, groupBy, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { fitTo, type Measure, normalise } from '../shared/units.ts';
import type { Candidate, Claim } from './candidate.ts';
import { copiesOfDecidedRows } from './decided-rows.ts';

/** A stored record, and the same in its meter's unit. */
interface Row {
  source: LedgerRecord;
  record: LedgerRecord;
  number: string;
  repeats: number[];
}

/** The record with this measure in a unit of its meter, or with none if the unit does not fit. */
export function measured(record: LedgerRecord, measure: Measure | null, meter: Meter): LedgerRecord {
  const fitted = measure && fitTo(measure, traitsOf(meter.activity));
  if (fitted && fitted.rule === record.rule && fitted.quantity === record.quantity) return record;
  return { ...record, quantity: fitted?.quantity ?? null, unit: fitted?.unit ?? null, rule: fitted?.rule ?? null };
}

function rowsOf(meter: Meter, records: readonly LedgerRecord[], answers: Answers): Row[] {
  const written = (record: LedgerRecord): string => `${invoiceKey(record.invoice)}|${contentOf(record)}`;
  const decidedUnits = new Map<string, string>();
  for (const record of answers.all('set-unit').length > 0 ? records : []) {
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
    return { source, record: measured(source, measure, meter), number: invoiceKey(source.invoice), repeats: [] };
  });
}

function identitiesOf(meter: Meter, rows: readonly Row[], answers: Answers): Map<string, NonEmpty<Row>> {
  const metered = isMetered(meter.activity);
  const unnumbered = metered ? [] : rows.filter(({ number }) => !number).map(({ record }) => record);
  const originals = copiesOfDecidedRows(unnumbered, answers);
  return groupBy(rows, ({ record, number }) => {
    if (number) return `invoice|${number}`;
    if (metered)
      return `days|${record.basis}|${record.direction}|${channelKey(record.channel)}|${record.start}|${record.end}`;
    const { document, place } = originals.get(record) ?? record;
    return `row|${document}|${JSON.stringify(place)}`;
  });
}

/** One number under two suppliers or accounts in one file is stated twice, unless line numbers show one invoice. */
function partiesOf(rows: NonEmpty<Row>): NonEmpty<Row>[] {
  const lines = unique(rows.map(({ record }) => record.line));
  const numbered = lines.length === rows.length && !lines.includes(undefined);
  const parties: NonEmpty<Row>[] = [];
  const named = (row: Row): number => Number(Boolean(row.record.supplier)) + Number(Boolean(row.record.account));
  const spellings = groupsOf(rows, ({ record }) => `${record.supplier}|${numbered || record.account}`);
  for (const same of spellings.sort((a, b) => named(b[0]) - named(a[0]))) {
    const own = same[0].record;
    const party = parties.find(([{ record }]) =>
      numbered ? suppliersAgree(record.supplier, own.supplier) : partiesAgree(record, own),
    );
    if (party) for (const row of same) party.push(row);
    else parties.push(same);
  }
  return parties.map((party) => party.sort((a, b) => a.record.id - b.record.id));
}

/** A revision column dates either whole issues of an invoice, which then share a line, or each row. */
function issuesOf(rows: NonEmpty<Row>): Row[][] {
  const lineOf = ({ record }: Row): string =>
    record.line ?? [channelKey(record.channel), record.direction, record.start, record.end].join();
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
  if (rows[0].number)
    return groupsOf(rows, ({ record }) => record.reading)
      .flatMap(partiesOf)
      .flatMap(statementsOf);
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
const firstOf = (copy: Map<string, Row>): Row => copy.values().next().value as Row;

/** Numbers and times cannot be compared, so there may be a highest of each. */
const withoutLower = (highest: string[], stamp: string): string[] =>
  highest.some((other) => compareRevisions(other, stamp) > 0)
    ? highest
    : [...highest.filter((other) => compareRevisions(stamp, other) <= 0), stamp];

const laterOf = (a: string | undefined, b: string | undefined): string | undefined =>
  !a || (b && compareRevisions(b, a) > 0) ? b : a;

function candidateOf(claim: Claim, { source, record }: Row, key: string, alike: number[], answers: Answers): Candidate {
  return {
    source,
    record,
    claim,
    key,
    channel: channelKey(record.channel),
    stamp: record.revision,
    repeats: [],
    alike,
    decisions: answers.about(alike),
    verdict: undefined,
    credits: [],
    role: 'use',
    days: [],
    displacedBy: [],
  };
}

/** `live` has the records of each copy that stands. */
function claimOf(meter: Meter, identity: string, first: Row, live: readonly LedgerRecord[][]): Claim {
  const stamps = unique(flatMap(live, (copy) => flatMap(copy, ({ revision }) => (revision ? [revision] : []))));
  return {
    meter,
    identity,
    number: first.number,
    copies: live.map(([record]) => record as LedgerRecord),
    lines: [],
    arrival: first.record.id,
    revisions: stamps.reduce<string[]>(withoutLower, []),
    replaces: [],
    numbered: live.some((copy) => copy.every(({ line }) => line !== undefined)),
  };
}

function claimsOfIdentity(meter: Meter, identity: string, rows: NonEmpty<Row>, answers: Answers): Claim[] {
  // Nearly every record is alone in its identity, and has nothing to be compared with.
  if (rows.length === 1) {
    const [row] = rows;
    const claim = claimOf(meter, identity, row, row.record.retired ? [] : [[row.record]]);
    claim.lines = [candidateOf(claim, row, `${contentOf(row.record)}#1`, [row.record.id], answers)];
    return [claim];
  }
  const copies = copiesOf(rows).map(keyed);
  const alike = new Map<string, number[]>();
  for (const copy of copies) for (const [key, row] of copy) for (const id of idsIn(row)) append(alike, key, id);

  return groupsOf(copies, (copy) => [...copy.keys()].sort().join('\n')).map((same) => {
    const live = same.filter((copy) => !firstOf(copy).record.retired);
    const records = live.map((copy) => Array.from(copy.values(), ({ record }) => record));
    const claim = claimOf(meter, identity, firstOf(same[0]), records);
    claim.lines = Array.from(live[0] ?? same[0], ([key, row]) => {
      const line = candidateOf(claim, row, key, alike.get(key) ?? [], answers);
      line.repeats = flatMap(same, (copy) => idsIn(copy.get(key))).filter((id) => id !== row.record.id);
      line.stamp = live.map((copy) => copy.get(key)?.record.revision).reduce(laterOf, undefined);
      return line;
    });
    return claim;
  });
}

/** A meter's records as distinct claims, grouped by identity. Records must come in order of arrival. */
export function claimsByIdentity(meter: Meter, records: readonly LedgerRecord[], answers: Answers): Claim[][] {
  return Array.from(identitiesOf(meter, rowsOf(meter, records, answers), answers), ([identity, rows]) =>
    claimsOfIdentity(meter, identity, rows, answers),
  );
}
