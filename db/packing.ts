// Records and meters' months come by the million, and the names of their fields would be most of their JSON.
// So the usual fields are stored by position, and any others follow by name.
import type { Amount, Detail, Entry, Line, Summary } from '../domain/emissions/meter-month.ts';
import type { LedgerRecord, ReadRecord } from '../domain/records/record.ts';

// biome-ignore lint/suspicious/noExplicitAny: each position has its own type, which the pair of functions keeps
type Packed = any[];

/** Gives the function that puts a value's other fields at the end of its list. */
function withOthersThan<T extends object>(...usual: (keyof T)[]): (value: T, list: unknown[]) => Packed {
  const positioned = new Set(usual);
  return (value, list) => {
    let others: Partial<T> | undefined;
    for (const name in value) {
      if (value[name] === undefined || positioned.has(name)) continue;
      others ??= {};
      others[name] = value[name];
    }
    if (others) list.push(others);
    return list;
  };
}

const joined = <T extends object>(usual: T, others?: Partial<T>): T => (others ? Object.assign(usual, others) : usual);

const finishRecord = withOthersThan<ReadRecord>(
  ...(['meter', 'supplier', 'account', 'invoice', 'line', 'direction', 'basis', 'quality', 'start', 'end'] as const),
  ...(['original', 'quantity', 'unit', 'rule', 'place'] as const),
);

/** Records are facts, so this order is a stored format: it changes only with a migration. */
export const packRecord = (record: ReadRecord): string =>
  JSON.stringify(
    finishRecord(record, [
      record.meter,
      record.supplier,
      record.account,
      record.invoice,
      record.line,
      record.direction,
      record.basis,
      record.quality,
      record.start,
      record.end,
      record.original.quantity,
      record.original.unit,
      record.quantity,
      record.unit,
      record.rule,
      record.place,
    ]),
  );

export function unpackRecord(body: string, id: number, reading: number, document: string): LedgerRecord {
  const at: Packed = JSON.parse(body);
  const record: LedgerRecord = {
    id,
    reading,
    document,
    meter: at[0] ?? undefined,
    supplier: at[1] ?? undefined,
    account: at[2] ?? undefined,
    invoice: at[3] ?? undefined,
    line: at[4] ?? undefined,
    direction: at[5],
    basis: at[6],
    quality: at[7],
    start: at[8],
    end: at[9],
    original: { quantity: at[10], unit: at[11] },
    quantity: at[12],
    unit: at[13],
    rule: at[14],
    place: at[15],
  };
  return joined(record, at[16]);
}

const packAmount = (amount: Amount): Packed => [amount.unit, amount.quantity, amount.estimated, amount.uncalculated];
const unpackAmount = (at: Packed): Amount => ({ unit: at[0], quantity: at[1], estimated: at[2], uncalculated: at[3] });

const finishSummary = withOthersThan<Summary>(
  'state',
  'consumed',
  'fedIn',
  'kgCo2e',
  'provisionalKgCo2e',
  'missingDays',
  'hash',
);

export function packSummary(summary: Summary): string {
  const { state, consumed, fedIn, kgCo2e, provisionalKgCo2e, missingDays, hash } = summary;
  return JSON.stringify(
    finishSummary(summary, [state, consumed.map(packAmount), fedIn, kgCo2e, provisionalKgCo2e, missingDays, hash]),
  );
}

export function unpackSummary(text: string): Summary {
  const [state, consumed, fedIn, kgCo2e, provisionalKgCo2e, missingDays, hash, others]: Packed = JSON.parse(text);
  return joined(
    { state, consumed: consumed.map(unpackAmount), fedIn, kgCo2e, provisionalKgCo2e, missingDays, hash },
    others,
  );
}

const finishLine = withOthersThan<Line>(
  ...(['record', 'direction', 'quality', 'start', 'end', 'quantity', 'unit', 'factor', 'rate', 'kgCo2e'] as const),
);

function packLine(line: Line): Packed {
  const { record, direction, quality, start, end, quantity, unit, factor, rate, kgCo2e } = line;
  return finishLine(line, [
    record,
    direction,
    quality,
    start,
    end,
    quantity,
    unit,
    factor?.id,
    factor?.version,
    rate,
    kgCo2e,
  ]);
}

function unpackLine([
  record,
  direction,
  quality,
  start,
  end,
  quantity,
  unit,
  id,
  version,
  rate,
  kgCo2e,
  others,
]: Packed): Line {
  const factor = id === null ? null : { id, version };
  return joined({ record, direction, quality, start, end, quantity, unit, factor, rate, kgCo2e }, others);
}

const finishEntry = withOthersThan<Entry>('record', 'state');
const packEntry = (entry: Entry): Packed => finishEntry(entry, [entry.record, entry.state]);
const unpackEntry = ([record, state, others]: Packed): Entry => joined({ record, state }, others);

export const packDetail = ({ lines, entries }: Detail): string =>
  JSON.stringify([lines.map(packLine), entries.map(packEntry)]);

export function unpackDetail(text: string): Detail {
  const [lines, entries]: Packed = JSON.parse(text);
  return { lines: lines.map(unpackLine), entries: entries.map(unpackEntry) };
}
